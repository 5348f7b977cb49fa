// A plan in words.
#include <algorithm>

#include "lab/query/plan.h"

namespace regionlab {
namespace {

using Kind = QueryPlan::Kind;

Phrase name_of(QueryPlan::Obstacle obstacle) {
  switch (obstacle) {
    case QueryPlan::Obstacle::time: return {"a time", "时间"};
    case QueryPlan::Obstacle::counter: return {"a running number", "递增的序号"};
    default: return {"a value", "一个值"};
  }
}

Text why_these_ranges(const QueryPlan& plan) {
  if (plan.kind == Kind::full_scan && plan.obstacle == QueryPlan::Obstacle::none) {
    return {"nothing narrows the query.", "查询没有任何限定条件。"};
  }
  if (plan.kind == Kind::full_scan) {
    return text("the key starts with {} that the query does not know.", "行键以{}开头，而查询并不知道它。",
                name_of(plan.obstacle));
  }
  if (plan.ranges > 1) {
    return text("a part of the key that the query does not know has {} values, and each must be tried.",
                "行键中有一段是查询不知道的，它有 {} 种取值，必须逐一尝试。", plan.ranges);
  }
  if (plan.kind == Kind::get) return {"the query can spell out the whole key.", "查询可以拼出完整的行键。"};
  const auto is_fixed = [](const Expression& part) { return part.function == Expression::Function::constant; };
  if (std::ranges::all_of(plan.prefix.arguments, is_fixed))
    return {"the keys are in order of time.", "行键按时间排序。"};
  return {"the query can spell out how the keys begin.", "查询可以拼出行键的前缀。"};
}

Text how_far(const QueryPlan& plan) {
  if (plan.kind == Kind::get || plan.newest == 0) return {};
  if (!plan.stops_early) {
    return text(" The rows are not in order of time, so all are read to find the newest {}.",
                "这些行不按时间排序，要全部读完才能找出最新的 {} 条。", plan.newest);
  }
  const Phrase scan = plan.ranges > 1 ? Phrase{"each scan", "每个扫描"} : Phrase{"the scan", "扫描"};
  return plan.reversed ? text(" The newest rows come last, so {} runs backwards until it has {}.",
                              "最新的行排在最后，所以{}反向进行，取满 {} 条即止。", scan, plan.newest)
                       : text(" The newest rows come first, so {} stops when it has {}.",
                              "最新的行排在最前，所以{}取满 {} 条即止。", scan, plan.newest);
}

Text what_is_wasted(const QueryPlan& plan) {
  if (plan.lacks_separator) {
    return {" A part of varying length has no separator after it, so the rows of others get in the way: 1 begins 12.",
            "长度不定的部分后面没有分隔符，别人的行也会混进来：1 是 12 的前缀。"};
  }
  if (!plan.filtered) return {};
  return {" The servers read and drop the rows that do not match.", "不匹配的行由服务端读出后丢弃。"};
}

}  // namespace

Text summarize(const QueryPlan& plan) {
  if (plan.kind == Kind::full_scan) return {"a full scan", "全表扫描"};
  if (plan.ranges > 1) {
    return plan.kind == Kind::get ? text("{} gets", "{} 次 Get", plan.ranges)
                                  : text("{} ranges", "{} 个扫描范围", plan.ranges);
  }
  if (plan.kind == Kind::get) return {"one get", "一次 Get"};
  return plan.reversed ? Text{"one reversed range", "一个反向扫描范围"} : Text{"one range", "一个扫描范围"};
}

Text explain(const QueryPlan& plan) {
  const Text bound = plan.bounded_by_time
                         ? Text{" The time in the key leaves out what is too old.", "行键中的时间可以排除过旧的行。"}
                         : Text{};
  return text("It takes {}: {}", "需要{}：{}", summarize(plan), why_these_ranges(plan)) + bound + how_far(plan) +
         what_is_wasted(plan);
}

}  // namespace regionlab
