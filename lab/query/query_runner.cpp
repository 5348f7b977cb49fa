#include "lab/query/query_runner.h"

#include <algorithm>

#include "lab/journal/journal.h"
#include "lab/query/wanted_rows.h"

namespace regionlab {
namespace {

constexpr std::int64_t kScansAtOnce = 16;
// How far the check looks beyond what an answer holds.
constexpr std::size_t kExtraRecordsChecked = 64;

std::string name_of(const QueryPlan& plan) {
  if (plan.kind == QueryPlan::Kind::range) return plan.reversed ? "reversed_range" : "range";
  return plan.kind == QueryPlan::Kind::get ? "get" : "full_scan";
}

Scan with_options(Scan range, Scan options) {
  options.start_row = std::move(range.start_row);
  options.stop_row = std::move(range.stop_row);
  options.include_start = range.include_start;
  options.include_stop = range.include_stop;
  options.reversed = range.reversed;
  if (options.limit == 0) options.limit = range.limit;
  if (!options.filter) options.filter = std::move(range.filter);
  if (options.is_get()) options.batch = 0;
  return options;
}

}  // namespace

QueryRunner::QueryRunner(const WorkloadSpec& spec, std::uint64_t seed)
    : queries_(spec.queries),
      only_queries_(std::ranges::max(spec.mix) == 0),
      choices_(seed, spec.name + " queries"),
      imagined_(Random(seed, spec.name + " imagined records")) {
  for (std::size_t query = 0; query < queries_.size(); ++query) {
    if (queries_[query]->is_borrowed) borrow(query, RecordBook(queries_[query]));
  }
}

void QueryRunner::begin(Context& context, Tables tables) {
  tables_ = std::move(tables);
  for (std::size_t query = 0; query < queries_.size(); ++query) {
    for (std::size_t step = 0; step < tables_[query].size(); ++step) {
      const QueryPlan& plan = queries_[query]->steps[step].plan;
      context.record("query_planned", {{"query", queries_[query]->name},
                                       {"table", tables_[query][step].name},
                                       {"plan", name_of(plan)},
                                       {"ranges", plan.ranges},
                                       {"how", explain(plan)}});
    }
  }
}

void QueryRunner::crash() {
  errands_ = {};
  cache_ = {};
}

bool QueryRunner::receive(Context& context, Desk desk, const Message& message) {
  return message.visit<GetsAnswered, PageCame, PageUsed>([&](const auto& own) { on(context, desk, own); });
}

std::optional<std::size_t> QueryRunner::choose() {
  std::optional<std::size_t> chosen;
  double point = queries_.empty() ? 0 : choices_.fraction();
  for (std::size_t query = 0; query < queries_.size() && point >= 0; ++query) {
    if (queries_[query]->share > 0) chosen = query;
    point -= queries_[query]->share;
  }
  return point < 0 || only_queries_ ? chosen : std::nullopt;
}

const RecordBook& QueryRunner::book_of(Desk desk, std::size_t query) const {
  return queries_[query]->is_borrowed ? borrowed_.at(query) : desk.own_books[queries_[query]->book];
}

// Until a record has been acknowledged, it asks about one that might be.
QueryRunner::Ask QueryRunner::draw(const Context& context, const QuerySpec& query, const RecordBook& book) {
  Ask ask;
  if (book.size() == 0) {
    imagined_.draw(query.fields, 0, context.clock());
    ask.given.push_back(values_of(query.steps.front().given, imagined_));
  } else {
    const auto subject = static_cast<RecordBook::Index>(choices_.below(book.size()));
    ask.given.push_back(book.given(subject, 0));
    ask.row = book.placement(subject, query.steps.size() - 1).row;
  }
  ask.group = group_of(ask.given.front());
  return ask;
}

void QueryRunner::ask(Context& context, Desk desk, std::size_t query, std::int64_t count, Time since, Message then) {
  const RecordBook& book = book_of(desk, query);
  Errand errand{query, since, book.present(context.clock()), book.size(), std::move(then)};
  while (count-- > 0) {
    Ask one = draw(context, *queries_[query], book);
    if (!answer_from_cache(context, errand, book, one)) errand.asks.push_back(std::move(one));
  }
  start_step(context, desk, errands_.add(std::move(errand)));
}

bool QueryRunner::answer_from_cache(Context& context, const Errand& errand, const RecordBook& book, const Ask& ask) {
  const auto cached = cache_->find({errand.query, ask.group});
  if (cached == cache_->end() || cached->second.until <= context.now()) return false;
  const Series series = series_of(context, errand.query, {});
  Service& service = journal_of(context).metrics().service(series);
  service.latency.add(context.now() - errand.since);
  service.key_bytes += std::ssize(ask.row);
  if (const auto last = book.last_of(ask.group); last && *last >= cached->second.acknowledged) {
    bad_answers_.push_back({context.now(), context.clock(), series, errand.query});
  }
  return true;
}

void QueryRunner::remember(Time now, const Errand& errand, const RecordBook& book, const Ask& ask) {
  auto& cache = cache_.edit();
  cache[{errand.query, ask.group}] = {now + queries_[errand.query]->cache, book.size()};
  if (cache.size() < sweep_cache_at_) return;
  std::erase_if(cache, [&](const auto& answer) { return answer.second.until <= now; });
  sweep_cache_at_ = 2 * cache.size();
}

void QueryRunner::start_step(Context& context, Desk desk, SlotId id) {
  Errand& errand = *errands_.find(id);
  const QuerySpec& query = *queries_[errand.query];
  const QueryPlan& plan = query.steps[errand.step].plan;
  std::vector<Action> gets;
  errand.ask_of_gets.clear();
  for (std::size_t index = 0; index < errand.asks.size(); ++index) {
    Ask& ask = errand.asks[index];
    std::vector<Scan> ranges;
    for (const std::vector<Bytes>& given : ask.given) ranges.append_range(scans_of(plan, given, errand.clock));
    std::ranges::stable_sort(ranges, {}, &Scan::start_row);
    ranges.erase(std::ranges::unique(ranges, {}, &Scan::start_row).begin(), ranges.end());
    ask.ranges += std::ssize(ranges);
    store::FilterPtr filter;
    const RecordBook& book = book_of(desk, errand.query);
    if (plan.filtered && book.size() == 0 && errand.step == 0) {
      filter = filter_for(ask.given.front());
    } else if (plan.filtered) {
      filter =
          filter_for(book, errand.step, errand.step > 0 ? ask.indexed : matches(book, plan, ask.group, errand.clock));
    }
    for (Scan& scan : ranges) {
      scan.filter = filter;
      if (query.is_last(errand.step)) scan = with_options(std::move(scan), query.options);
      scan.label = query.number;
      if (plan.kind == QueryPlan::Kind::get) {
        gets.push_back({.get = std::make_shared<const Scan>(std::move(scan))});
        errand.ask_of_gets.push_back(index);
      } else {
        errand.unsent.push_back({index, std::move(scan)});
      }
    }
  }
  const TableName& table = tables_[errand.query][errand.step].name;
  if (gets.size() == 1) return desk.client.submit(context, table, std::move(gets.front()), GetsAnswered{id});
  if (gets.size() > 1) return desk.client.batch(context, table, std::move(gets), GetsAnswered{id});
  open_scans(context, desk, id);
}

void QueryRunner::open_scans(Context& context, Desk desk, SlotId id) {
  Errand& errand = *errands_.find(id);
  for (; !errand.unsent.empty() && errand.open_scans < kScansAtOnce; errand.unsent.pop_back(), ++errand.open_scans) {
    Read& read = errand.unsent.back();
    const SlotId scanner = desk.client.open_scanner(tables_[errand.query][errand.step].name, std::move(read.scan));
    desk.client.next(context, scanner, PageCame{id, scanner, read.ask});
  }
  if (errand.open_scans == 0) end_step(context, desk, id);
}

void QueryRunner::on(Context& context, Desk desk, const GetsAnswered& answered) {
  Errand& errand = *errands_.find(answered.errand);
  const auto* batch = context.answer<client::BatchResult>();
  for (std::size_t nth = 0; nth < errand.ask_of_gets.size(); ++nth) {
    const Result* result = batch != nullptr ? &batch->results[nth] : context.answer<Result>();
    Ask& ask = errand.asks[errand.ask_of_gets[nth]];
    ask.failed |= result == nullptr || result->failure;
    if (!ask.failed) ask.seen.add(result->row);
  }
  end_step(context, desk, answered.errand);
}

void QueryRunner::on(Context& context, Desk desk, const PageCame& came) {
  Errand& errand = *errands_.find(came.errand);
  Ask& ask = errand.asks[came.ask];
  const auto* page = context.answer<client::ScanPage>();
  if (page == nullptr) {
    ask.failed = true;
    std::erase_if(errand.unsent, [&](const Read& read) { return read.ask == came.ask; });
  } else {
    for (const Row& row : page->rows) ask.seen.add(row);
    if (!page->finished) return context.after(queries_[errand.query]->pause, PageUsed{came});
  }
  --errand.open_scans;
  open_scans(context, desk, came.errand);
}

void QueryRunner::on(Context& context, Desk desk, const PageUsed& used) {
  desk.client.next(context, used.page.scanner, used.page);
}

void QueryRunner::end_step(Context& context, Desk desk, SlotId id) {
  Errand& errand = *errands_.find(id);
  const QuerySpec& query = *queries_[errand.query];
  const RecordBook& book = book_of(desk, errand.query);
  const std::int64_t most = query.question.newest > 0 ? query.question.newest : INT64_MAX;
  for (Ask& ask : errand.asks) {
    const std::int64_t results = std::min(ask.seen.rows, most);
    const std::size_t depth = query.question.newest > 0 ? SIZE_MAX : kExtraRecordsChecked + 2 * ask.seen.cells.size();
    const auto wanted =
        errand.step > 0 ? ask.indexed : book.select(ask.group, errand.clock, query.question.newest, depth);
    const Asking asking{query, book, errand.step, ask.group, errand.acknowledged, errand.clock};
    ask.indexed = check_answer(asking, wanted, std::exchange(ask.seen, {}), ask.gaps);
    if (query.is_last(errand.step)) {
      count(context, desk, errand, ask, results);
      continue;
    }
    // The book stands for decoding the rows of the index.
    ask.indexed.resize(
        static_cast<std::size_t>(ask.failed ? 0 : std::min<std::int64_t>(std::ssize(ask.indexed), most)));
    ask.given.clear();
    for (const RecordBook::Candidate& hit : ask.indexed) ask.given.push_back(book.given(hit.entry, errand.step + 1));
  }
  if (!query.is_last(errand.step++)) return start_step(context, desk, id);
  context.complete(errands_.take(id).then);
}

Series QueryRunner::series_of(const Context& context, std::size_t query, NodeId server) const {
  return {context.self(), server, tables_[query].back().index, queries_[query]->operation(), queries_[query]->number};
}

void QueryRunner::count(Context& context, Desk desk, const Errand& errand, const Ask& ask, std::int64_t results) {
  const QuerySpec& query = *queries_[errand.query];
  const NodeId server = desk.client.cached_server(tables_[errand.query].back().name, ask.row);
  const Series series = series_of(context, errand.query, server);
  Service& service = journal_of(context).metrics().service(series);
  service.latency.add(context.now() - errand.since);
  service.failed += ask.failed ? 1 : 0;
  service.key_bytes += std::ssize(ask.row);
  service.ranges += ask.ranges;
  service.rows_returned += results;
  if (ask.failed) return;
  if (query.cache > 0_s) remember(context.now(), errand, book_of(desk, errand.query), ask);
  if (ask.gaps.empty() || !query.is_checked()) return;
  BadAnswer bad{.time = context.now(), .clock = context.clock(), .series = series, .query = errand.query};
  for (const Table& table : tables_[errand.query]) bad.tables.push_back(table.index);
  bad.gaps = ask.gaps;
  bad_answers_.push_back(std::move(bad));
}

void QueryRunner::count_failures(Context& context, std::size_t query, std::int64_t count, Time since) const {
  Service& service = journal_of(context).metrics().service(series_of(context, query, {}));
  service.failed += count;
  while (count-- > 0) service.latency.add(context.now() - since);
}

}  // namespace regionlab
