#include "lab/keys/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/calendar.h"
#include "base/ratio.h"

namespace regionlab::keys {
namespace {

constexpr std::int64_t kSmallSample = 2000;
// Losing fewer records than this is mended by a suffix, which changes nothing else about a key.
constexpr double kFewCollisions = 0.01;
constexpr double kLongKey = 100;
constexpr double kSteadyCrowd = 0.2;

constexpr Phrase kLeadWithSpread{
    "Start the key with something that many writers differ in, such as {hex(crc32(user), 4)}, or with a salt.",
    "让行键以各个写入方互不相同的内容开头，如 {hex(crc32(user), 4)}，或者加盐。"};

double share_of_sample(std::int64_t records, const Study& study) {
  return static_cast<double>(records) / static_cast<double>(study.sample.size());
}

// The share of the writes that goes to regions which are nearly always written. A key that starts with the time has
// none, whereas the rows of one busy user fill region after region amid everyone else's.
double steady_share(const Spread& spread) {
  double share = 0;
  for (std::size_t region = 0; region < spread.overall.size(); ++region) {
    if (3 * spread.windows_written[region] > 2 * spread.windows.size()) share += spread.overall[region];
  }
  return share;
}

Remark why_not_even(const Design& design, const Study& study) {
  // The best split points tell what is wrong with the key itself.
  const Spread& spread = design.spread_as_proposed;
  const std::string worst = format_fine_percent(spread.worst_window.server);
  if (spread.rating(study.yardstick) == Rating::even) {
    const Spread& given = design.spread;
    return {"splits_do_not_fit",
            text("The split points do not fit these keys: one server takes {} of the writes, and {} of {} regions stay "
                 "empty.",
                 "分区点与这些行键不匹配：一台服务器承担了 {0} 的写入，{2} 个 Region 中有 {1} 个是空的。",
                 format_fine_percent(given.worst_server_share()), given.empty_regions, given.overall.size()),
            {"The key itself can spread. Split the table as below.", "行键本身可以分散写入，请按下面的语句预分区。"}};
  }
  if (!design.pattern.contains('{')) {
    return {"hot_row",
            {"The pattern has no field in it, so every record goes to the same row.",
             "模式中没有任何字段，所有记录都写入同一行。"},
            {"Put a field between braces, as in {user}_{seq}.", "字段要写在花括号里，如 {user}_{seq}。"}};
  }
  if (const double row = share_of_sample(design.busiest_key_writes, study);
      design.collisions > 0 && row > study.yardstick.fair_share / 2) {
    return {"hot_row",
            text("The row '{:.60}' alone takes {} of the writes, and a row is never split.",
                 "仅 '{:.60}' 这一行就承担了 {} 的写入，而一行是无法分裂的。", readable_key(design.busiest_key),
                 format_fine_percent(row)),
            {"Give each record a key of its own, or spread the row over several with a salt.",
             "让每条记录有自己的行键，或者加盐把这一行分成多行。"}};
  }
  if (!spread.follows_time && study.yardstick.rate(spread.worst_window.server) == Rating::even) {
    return {"hot_later",
            text("It spreads within the sample only. A year on, its keys have left these split points behind, and one "
                 "server takes {} of the writes.",
                 "它只在样本范围内是分散的。一年之后，行键已越过这些分区点，一台服务器要承担 {} 的写入。",
                 format_fine_percent(spread.worst_server_share())),
            Text::of(kLeadWithSpread)};
  }
  const double largest = spread.whole_sample.region;
  const double by_chance = study.yardstick.by_chance(largest, spread.overall.size());
  const bool heat_moves = spread.worst_window.region > std::max(1.5 * largest, by_chance);
  if (spread.follows_time || (heat_moves && steady_share(spread) < kSteadyCrowd)) {
    return {
        "moving_hot_spot",
        text("The hot spot moves. No region holds more than {} of the whole sample, yet at times one server takes {} "
             "of the writes. Records of one moment sort together, so no split points can help.",
             "热点在移动。就整个样本而言，最大的 Region 只占 {}，但有些时候一台服务器要承担 {} 的写入。"
             "同一时刻的记录排在一起，任何预分区都无济于事。",
             format_fine_percent(largest), worst),
        Text::of(kLeadWithSpread)};
  }
  return {"few_prefixes",
          text("The key starts with too few values, or one of them is too common: one server takes {} of the writes.",
               "行键开头的取值太少，或某个取值过于集中：一台服务器承担了 {} 的写入。", worst),
          {"Start with a part that has more values. No hash spreads one busy id; a salt such as {seq % 16} does. Give "
           "a salt as many values as there are regions.",
           "换一个取值更多的部分放在开头。哈希无法分散单个热点 ID，加盐（如 {seq % 16}）才可以；盐的个数应与 Region "
           "数相同。"}};
}

// Few applications ask for everyone's recent records, so where that query is only a guess it counts for less.
double weight_of_full_reads(const Design& design, const Study& study) {
  double weight = 0;
  for (std::size_t nth = 0; nth < design.reads.size(); ++nth) {
    const bool is_unlikely = study.request.queries.empty() && study.queries[nth].find("given") == nullptr;
    if (design.reads[nth].reads_most_of_table) weight += is_unlikely ? 0.5 : 1;
  }
  return weight;
}

// Starting a scan costs about as much as reading some tens of rows. Each query counts by its factor, not its size.
double effort_of(std::span<const ReadCost> reads) {
  constexpr double kRowsPerRange = 30;
  double effort = 0;
  for (const ReadCost& read : reads)
    effort += std::log(read.rows_read + kRowsPerRange * static_cast<double>(read.plan.ranges));
  return effort;
}

Text clause_on_reads(const Design& design, const Study& study) {
  Text scanned;
  std::int64_t most_ranges = 0;
  for (std::size_t nth = 0; nth < design.reads.size(); ++nth) {
    most_ranges = std::max(most_ranges, design.reads[nth].plan.ranges);
    if (!design.reads[nth].reads_most_of_table) continue;
    scanned = scanned + (scanned.empty() ? Text{} : Text{" or ", "”、“"}) + describe_query(study.queries[nth]);
  }
  if (!scanned.empty()) return text(", and reads most of the table to find {}", "，查询“{}”要读遍大半张表", scanned);
  if (share_of_sample(design.collisions, study) > kFewCollisions) return {};  // what is gone is cheap to read
  if (most_ranges > 1) return text(", and reads take up to {} ranges", "，读取最多需要 {} 个扫描范围", most_ranges);
  return design.reads.empty() ? Text{}
                              : Text{", and each read takes one range or get", "，每种读取都只需一次扫描或 Get"};
}

Text premise_on_records(const Sample& sample) {
  const std::string count = format_count(sample.size());
  const std::string rate =
      sample.rate() >= 10 ? format_count(std::llround(sample.rate())) : fmt::format("{:.3g}", sample.rate());
  if (sample.data() == nullptr) {
    return text("{} generated records, {} a second.", "生成 {} 条记录，每秒 {} 条。", count, rate);
  }
  const CsvTable& table = sample.data()->table();
  if (!sample.has_own_times()) {
    return text("{} records of {}, in the file's order, {} a second. --time names a column of times.",
                "{1} 中的 {0} 条记录，按文件中的顺序写入，每秒 {2} 条。可用 --time 指定时间列。", count, table.file(),
                rate);
  }
  return text("{} records of {}, in the order of '{}': {} to {} UTC.",
              "{1} 中的 {0} 条记录，按 '{2}' 排序：{3} 至 {4}（UTC）。", count, table.file(),
              table.names()[*sample.data()->time_column()], format_time(sample.now(0), "%F %T"),
              format_time(sample.now(sample.size() - 1), "%F %T"));
}

}  // namespace

std::vector<Remark> remarks_on(const Design& design, const Study& study) {
  std::vector<Remark> remarks;
  if (design.rating != Rating::even) remarks.push_back(why_not_even(design, study));
  if (design.collisions > 0) {
    remarks.push_back(
        {"collisions",
         text("{} record(s), or {}, overwrite an earlier one. '{:.60}' is written {} times.",
              "有 {} 条记录（{}）覆盖了先前的记录。'{:.60}' 被写了 {} 次。", format_count(design.collisions),
              format_fine_percent(share_of_sample(design.collisions, study)), readable_key(design.busiest_key),
              format_count(design.busiest_key_writes)),
         {"Unless they are meant as updates, end the key with something unique, such as an id or {seq}.",
          "如果本意不是更新，请在行键末尾加上唯一的内容，如 ID 或 {seq}。"}});
  }
  if (design.mean_bytes > kLongKey) {
    remarks.push_back(
        {"long_key",
         text("A key has {:.0f} bytes on average, and is stored again with every cell.",
              "行键平均长 {:.0f} 字节，而每个单元格都要重复存一份。", design.mean_bytes),
         {"Cut hashes short with hex(), and store numbers with long().", "用 hex() 截短哈希值，用 long() 存放数字。"}});
  }
  return remarks;
}

const Design& best_design(const Study& study) {
  return *std::ranges::min_element(study.designs, {}, [&](const Design& design) {
    // Rounding makes a tie of what only chance sets apart.
    return std::tuple(share_of_sample(design.collisions, study) > kFewCollisions, design.rating,
                      weight_of_full_reads(design, study), std::round(effort_of(design.reads) * 2),
                      design.collisions > 0,
                      std::round(design.spread.worst_region_share() * static_cast<double>(study.yardstick.regions)),
                      design.mean_bytes);
  });
}

Text summary_of(const Design& design, const Study& study) {
  const Text writes = design.rating == Rating::even
                          ? Text{"spreads its writes", "写入分布均匀"}
                          : text("puts up to {} of the writes on one server", "最多有 {} 的写入落在一台服务器上",
                                 format_fine_percent(design.spread.worst_server_share()));
  const Text losses = design.collisions == 0
                          ? Text{}
                          : text(", overwrites {} record(s)", "，覆盖了 {} 条记录", format_count(design.collisions));
  return writes + losses + clause_on_reads(design, study) + Text{".", "。"};
}

Text verdict_of(const Study& study) {
  if (study.sample.size() < static_cast<std::int64_t>(kFewestRecordsToTell)) {
    return {"So few records tell nothing of hot spots. Give a larger sample.",
            "记录太少，看不出有没有热点。请提供更大的样本。"};
  }
  const Design& best = best_design(study);
  const bool is_alone = study.designs.size() == 1;
  if (best.rating == Rating::hot || share_of_sample(best.collisions, study) > kFewCollisions) {
    const Text start = is_alone ? Text{"Do not use this key as it is.", "这个行键不能直接使用。"}
                                : text("None of these is fit for use. {} comes nearest.",
                                       "这些行键都不能直接使用，{} 相对最好。", best.letter);
    const std::vector<Remark> remarks = remarks_on(best, study);
    const bool is_hot = best.rating == Rating::hot;
    return text("{} {}", "{}{}", start,
                is_hot ? remarks[0].cure : std::ranges::find(remarks, "collisions", &Remark::kind)->cure);
  }
  Text verdict = is_alone ? Text{"This key will do for writing", "这个行键适合写入"}
                          : text("Take {}, {}", "建议选 {}，即 {}", best.letter, best.pattern);
  if (best.collisions > 0) {
    verdict = verdict + Text{", once it ends with something unique", "，但末尾要加上唯一的内容"};
  } else if (best.rating == Rating::uneven) {
    verdict = verdict + Text{", though some servers will work harder than others", "，不过各服务器的负载会有高低"};
  }
  verdict = verdict + Text{".", "。"};
  if (weight_of_full_reads(best, study) < 1) return verdict;
  return verdict + Text{" If the application needs a read that takes most of the table, give that an index table.",
                        "如果应用确实需要那些读遍大半张表的查询，请为它们建索引表。"};
}

std::vector<Text> premises_of(const Study& study) {
  std::vector<Text> premises{premise_on_records(study.sample)};
  for (const SampleField& field : study.sample.definitions()) {
    premises.push_back(field.is_guessed
                           ? text("{0} = {1}, as a guess; --field '{0}=…' sets it.",
                                  "{0} = {1}（这是假设，可用 --field '{0}=…' 指定）。", field.name, field.source)
                           : text("{} = {}", "{} = {}", field.name, field.source));
  }
  if (study.request.queries.empty() && !study.queries.empty()) {
    premises.push_back({"The reads are guesses; --query names the application's own.",
                        "下面的查询是推测的，可用 --query 指定应用实际的查询。"});
  }
  const Yardstick& yardstick = study.yardstick;
  premises.push_back(text("{} regions on {} servers, so a fair share is {}. A window is {} records.",
                          "{} 个 Region 分布在 {} 台服务器上，均分时每台占 {}。每个窗口 {} 条记录。", yardstick.regions,
                          yardstick.servers, format_fine_percent(yardstick.fair_share),
                          format_count(static_cast<std::int64_t>(yardstick.records_per_window))));
  if (yardstick.servers > yardstick.regions) {
    premises.push_back(text("{} of the servers have no region, whatever the key.",
                            "无论行键如何，都有 {} 台服务器分不到 Region。", yardstick.servers - yardstick.regions));
  }
  if (study.sample.size() < kSmallSample) {
    premises.push_back(text("The sample is small: chance alone may give one server {} of a window.",
                            "样本较小：仅凭偶然，一台服务器就可能在某个窗口里占到 {}。",
                            format_fine_percent(yardstick.by_chance(yardstick.fair_share, yardstick.servers))));
  }
  return premises;
}

std::string_view name_of(Rating rating) { return wording_of(rating).en; }

Phrase wording_of(Rating rating) {
  constexpr std::array<Phrase, 3> kWords{{{"even", "均匀"}, {"uneven", "不均"}, {"hot", "热点"}}};
  return kWords[static_cast<std::size_t>(rating)];
}

}  // namespace regionlab::keys
