#include "lab/keys/study.h"

#include <algorithm>

#include "lab/scenario/read_queries.h"

namespace regionlab::keys {
namespace {

constexpr std::int64_t kUsualRegions = 16;
constexpr std::int64_t kUsualServers = 4;
constexpr std::size_t kMaxQueries = 20;
constexpr std::int64_t kKeysBetweenReports = 8192;

// A small sample says nothing about many regions.
std::int64_t regions_for(const Request& request, const Sample& sample) {
  const std::int64_t servers = request.servers.value_or(kUsualServers);
  const std::int64_t each = std::clamp<std::int64_t>(sample.size() / (100 * servers), 1, kUsualRegions / kUsualServers);
  return request.regions.value_or(servers * each);
}

Study prepare(const Request& request) {
  if (request.patterns.size() > kMaxPatterns || request.queries.size() > kMaxQueries) {
    throw InputError(text("There may be {} patterns and {} queries.", "最多只能有 {} 个模式和 {} 个查询。",
                          kMaxPatterns, kMaxQueries));
  }
  Sample sample(request);
  std::int64_t regions = regions_for(request, sample);
  std::optional<Presplit> splits;
  if (request.splits) {
    splits = blame_option("--splits", *request.splits, [&] { return parse_splits(*request.splits, regions); });
    regions = std::ssize(splits->splits) + 1;
    if (request.regions.value_or(regions) != regions) {
      throw InputError(text("--splits makes {} regions, and --regions says {}. Leave --regions out.",
                            "--splits 分出了 {} 个 Region，而 --regions 是 {}。请去掉 --regions。", regions,
                            *request.regions));
    }
  }
  const Yardstick yardstick(static_cast<std::size_t>(sample.size()), static_cast<std::size_t>(regions),
                            static_cast<std::size_t>(request.servers.value_or(std::min(regions, kUsualServers))));
  Study study{request, std::move(sample), std::move(splits), yardstick};
  for (const std::string& written : request.queries) {
    Node query = parse_query(written, study.queries.size() + 1);
    if (std::ranges::contains(study.queries, query.key, &Node::key)) {
      query.fail(text("Two queries are called '{}'.", "有两个查询都叫 '{}'。", query.key));
    }
    study.queries.push_back(std::move(query));
  }
  return study;
}

void count_keys(const SortedKeys& keys, Design& design) {
  design.example = keys.by_record()[keys.size() / 2];
  design.mean_bytes = static_cast<double>(keys.by_record().bytes()) / static_cast<double>(keys.size());
  design.collisions = static_cast<std::int64_t>(keys.size() - keys.rows().size());
  std::int64_t writes = 0;
  for (std::size_t position = 0; position < keys.size(); ++position) {
    design.longest = std::max(design.longest, keys.by_record()[position].size());
    writes = keys.starts_row(position) ? 1 : writes + 1;
    if (writes <= design.busiest_key_writes) continue;
    design.busiest_key_writes = writes;
    design.busiest_key = keys.key_at(position);
  }
}

KeyList make_keys(const Sample& sample, const Expression& pattern, const std::function<void(std::int64_t)>& report) {
  KeyList keys;
  Bytes key;
  for (std::int64_t index = 0; index < sample.size(); ++index) {
    Record record = sample.record(index);
    try {
      key.clear();
      record.append(pattern, key);
      require_row_key(key);
    } catch (const InputError& error) {
      throw InputError(sample.blame(index, error.message()));
    }
    keys.add(key);
    if (index % kKeysBetweenReports == 0) report(index);
  }
  return keys;
}

// A minute's sample of {date(now, 'yyyyMMdd')}_{user} spreads well over regions that will all be idle tomorrow.
std::vector<Bytes> keys_much_later(const Study& study, const Expression& pattern) {
  std::vector<Bytes> keys;
  if (!study.sample.fields().never_repeats(pattern)) return keys;
  const std::int64_t end = study.sample.size();
  for (auto index = end - static_cast<std::int64_t>(study.yardstick.records_per_window); index < end; ++index) {
    keys.push_back(study.sample.record_much_later(index).text(pattern));
  }
  return keys;
}

void measure(const Study& study, const Expression& pattern, const SortedKeys& keys, Design& design) {
  count_keys(keys, design);
  const std::vector<Bytes> later = keys_much_later(study, pattern);
  design.proposed = propose_splits(keys, later, study.yardstick);
  design.spread = design.spread_as_proposed = measure_spread(keys, later, design.proposed.splits, study.yardstick);
  if (study.given_splits) design.spread = measure_spread(keys, later, study.given_splits->splits, study.yardstick);
  design.rating = design.spread.rating(study.yardstick);
}

}  // namespace

Study study_keys(const Request& request, const std::function<void(std::int64_t, std::int64_t)>& progress) {
  Study study = prepare(request);
  std::vector<Expression> patterns;
  std::vector<Question> questions;
  const auto compile = [&](Fields& fields) {
    patterns.clear();
    questions.clear();
    for (const std::string& pattern : request.patterns) {
      patterns.push_back(blame_option("--key", pattern, [&] { return fields.pattern(pattern); }));
    }
    for (const Node& query : study.queries) {
      // Asked for first by name, so that a field that only a query has is guessed too.
      if (const Node* given = query.find("given")) {
        for (const Node& name : given->as_list(SIZE_MAX))
          blame_option("--query", query.key, [&] { return fields.field(name.as_string()); });
      }
      questions.push_back(read_question(query, fields));
      if (questions.back().last > 0_s && questions.back().by.function != Expression::Function::now) {
        query.fail({"Here `last` goes by the records' own time. Leave `by` out, or name that column with --time.",
                    "这里的 `last` 只能按记录自身的时间计算。请去掉 `by`，或用 --time 指定该列。"});
      }
    }
  };
  study.sample.compile(compile);
  if (study.queries.empty()) {
    study.queries = likely_queries(study.sample, patterns);
    study.sample.compile(compile);
  }
  std::vector<ReadTrial> trials;
  trials.reserve(questions.size());
  for (Question& question : questions) trials.emplace_back(study.sample, std::move(question));

  const std::int64_t size = study.sample.size();
  for (std::size_t nth = 0; nth < patterns.size(); ++nth) {
    const auto report = [&](std::int64_t made) {
      if (progress) progress(static_cast<std::int64_t>(nth) * size + made, std::ssize(patterns) * size);
    };
    Design design{.letter = static_cast<char>('A' + nth), .pattern = request.patterns[nth]};
    blame_option("--key", design.pattern, [&] {
      const SortedKeys keys(make_keys(study.sample, patterns[nth], report));
      measure(study, patterns[nth], keys, design);
      for (const ReadTrial& trial : trials) design.reads.push_back(trial.cost(patterns[nth], keys));
    });
    study.designs.push_back(std::move(design));
  }
  return study;
}

}  // namespace regionlab::keys
