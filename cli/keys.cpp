// `regionlab keys`: compares row key patterns. The study is in lab/keys/, and its printing in keys_report.cpp.
#include <fmt/format.h>

#include "base/files.h"
#include "cli/commands.h"
#include "cli/keys_report.h"
#include "cli/outputs.h"
#include "lab/keys/emit.h"
#include "lab/world/cluster.h"

namespace regionlab::cli {
namespace {

struct KeysOptions {
  keys::Request request;
  std::optional<std::string> emit;
  bool json = false;
};

keys::Study study_with_progress(const keys::Request& request) {
  constexpr std::int64_t kKeysWorthWaitingFor = 500'000;
  std::optional<ProgressBar> bar;
  return keys::study_keys(request, [&](std::int64_t made, std::int64_t all) {
    if (all < kKeysWorthWaitingFor) return;
    if (!bar) bar.emplace(static_cast<std::uint64_t>(all));
    bar->show(static_cast<std::uint64_t>(made));
  });
}

int compare_keys(const KeysOptions& options, Language language) {
  const auto& [request, emit, json] = options;
  if (request.data) require_no_input({"--emit", emit}, {*request.data});
  if (emit) require_writable(*emit);
  const keys::Study study = study_with_progress(request);
  if (emit) replace_file(*emit, keys::scenario_of(study, *emit, language));
  const Style style{language, Palette(stdout)};
  fmt::print("{}", json ? json_report(study, language) : keys_report(study, emit, style));
  return kPassed;
}

void add_sample_options(Command command, keys::Request& request) {
  command.add(
      "--field", request.fields, "NAME=EXPR",
      {"Define a field; one that is not defined is guessed from its name", "定义字段；未定义的字段会根据名称推测"});
  command
      .add("--rows", request.rows, "N",
           {"How many records (default: 100000, or the whole file)", "记录数（默认：100000，或整个文件）"})
      .between(1, keys::kMaxRecords);
  command.add("--rate", request.rate, "N/s",
              {"How fast they are written (default: 2000/s)", "写入速率（默认：2000/s）"});
  command.add("--seed", request.seed, "N", {"The random seed of generated records", "生成记录所用的随机种子"})
      .between(0, INT64_MAX);
  command.add("--data", request.data, "FILE",
              {"Take the records from a CSV or TSV file, whose header names the fields",
               "从 CSV 或 TSV 文件读取记录，表头即字段名"});
  command.add("--time", request.time, "COLUMN",
              {"The file's column of times, or none (default: one that looks like it)",
               "文件的时间列，或 none（默认自动识别）"});
  command
      .add("--encoding", request.encoding, "NAME",
           {"The file's encoding (default: UTF-8)", "文件的编码，如 GBK（默认：UTF-8）"})
      .offers({"UTF-8", "GBK", "GB18030", "BIG5", "WINDOWS-1252"});
  command.add("--separator", request.separator, "C",
              {"The file's separator (default: found from its header)", "文件的分隔符（默认自动识别）"});
  command
      .add("--date-order", request.date_order, "dmy|mdy|ymd",
           {"What its dates such as 1/2/27 mean", "1/2/27 这类日期的年月日顺序"})
      .offers({"dmy", "mdy", "ymd"});
  command.add_flag(
      "--no-header", request.no_header,
      {"The file has no header: the fields are column1, column2, …", "文件没有表头，字段依次叫作 column1、column2……"});
}

}  // namespace

void add_keys_command(Command program) {
  const auto options = std::make_shared<KeysOptions>();
  keys::Request& request = options->request;
  const Command command =
      program.add_command("keys", {"Compare row key patterns: hot spots, collisions, reads and split points",
                                   "比较行键设计：热点、冲突、读取代价与预分区"});
  command
      .add("--key", request.patterns, "PATTERN",
           {"A row key pattern; repeat it to compare", "行键模式；可重复给出以作比较"})
      .required();
  command.add("--query", request.queries, "QUERY",
              {"A read to price, written as in a workload (default: likely ones)",
               "要估算代价的查询，写法同负载（默认选取常见的查询）"});
  add_sample_options(command, request);
  command
      .add("--regions", request.regions, "N",
           {"How many regions (default: 4 for each server)", "Region 数（默认每台服务器 4 个）"})
      .between(2, keys::kMaxRegions);
  command.add("--servers", request.servers, "N", {"How many region servers (default: 4)", "RegionServer 数（默认：4）"})
      .between(2, kMaxServers);
  command.add("--splits", request.splits, "A,B,…",
              {"Judge on these split points, or on a SPLITALGO (default: even ones)",
               "按这些分区点或某个 SPLITALGO 评估（默认使用均匀的分区点）"});
  command.add("--emit", options->emit, "FILE.yaml", {"Write a scenario with these keys", "把这些行键写成一个场景文件"});
  command.add_flag("--json", options->json, {"Print one JSON object", "输出一个 JSON 对象"});
  command.add_example(
      "regionlab keys --key '{now}_{user}' --key '{hex(crc32(user), 4)}_{user}_{invert(now)}_{seq}'",
      {"A key that starts with the time, against a hashed one", "对比以时间开头的行键和以散列开头的行键"});
  command.add_example("regionlab keys --key '{seq % 8}_{now}_{seq}' --query 'given: [user], newest: 20'",
                      {"What a salt costs those who read", "加盐会给读取带来多大代价"});
  command.add_example("regionlab keys --data orders.csv --key '{id}' --key '{reverse(id)}' --emit orders.yaml",
                      {"Your own records, and a scenario to run them in", "使用自己的数据，并生成可运行的场景"});
  command.on_run([=] { return compare_keys(*options, program.language()); });
}

}  // namespace regionlab::cli
