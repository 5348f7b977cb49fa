// Each feature through the shell, at a size `n` and at ten times that. The time for an item should stay about the same.
#include <fmt/format.h>

#include "bench/headless/time_script.h"

namespace regionlab {
namespace {

struct Feature {
  std::string_view name;
  std::int64_t size = 0;  // the smaller one
  std::string_view script;
};

constexpr std::string_view kHelpers = R"ruby(
def key(i) format('r%07d', i) end
def rows(first, count) (first...first + count).map { |i| [key(i), 'f:q', "v#{i}"] } end
def fill(n) 0.step(n - 1, 1000) { |first| put_batch 't', rows(first, 1000) } end
)ruby";

constexpr Feature kFeatures[] = {
    {"columns_one_by_one", 10'000, R"ruby(create 't', 'f'
      n.times { |i| put 't', 'r', "f:c#{i}", i }
      n.times { |i| get_value 't', 'r', "f:c#{i}" })ruby"},
    {"columns_at_once", 10'000, R"ruby(create 't', 'f'
      put_row 't', 'r', (0...n).to_h { |i| ["f:c#{i}", i] }
      get 't', 'r'
      scan 't', {BATCH => 100}
      20.times { |page| get 't', 'r', {FILTER => "ColumnPaginationFilter(10, #{page * n / 20})"} })ruby"},
    {"megabyte_values", 10, R"ruby(create 't', 'f'
      value = 'x' * 1_000_000
      n.times { |i| put 't', key(i), 'f:q', value }
      flush 't'
      scan 't', {MAXLENGTH => 60})ruby"},
    {"versions", 5000, R"ruby(create 't', {NAME => 'f', VERSIONS => n}
      n.times { |i| put 't', 'r', 'f:q', i, i + 1 }
      get 't', 'r', {COLUMN => 'f:q', VERSIONS => n}
      100.times { |i| get 't', 'r', {COLUMN => 'f:q', TIMESTAMP => 1 + i * n / 100} })ruby"},
    {"hot_cell", 10'000, R"ruby(create 't', 'f'
      n.times { |i| put 't', 'r', 'f:q', i; get_value 't', 'r', 'f:q'; incr 't', 'r', 'f:n' })ruby"},
    {"deletes", 10'000, R"ruby(create 't', 'f'
      fill n
      flush 't'
      deleteall 't', {ROWPREFIXFILTER => 'r'}
      20.times { scan 't' }
      scan 't', {RAW => true}
      flush 't'; major_compact 't'; sleep 60)ruby"},
    {"filters", 10'000, R"ruby(create 't', 'f'
      fill n
      flush 't'
      ["ValueFilter(=, 'substring:z')", "RowFilter(=, 'regexstring:9{7}')",
       "SingleColumnValueFilter('f', 'q', =, 'binary:z')"].each do |filter|
        scan 't', {FILTER => filter}
        scan 't', {FILTER => filter, REVERSED => true}
      end
      count 't', {FILTER => (1..50).map { |i| "ValueFilter(!=, 'substring:z#{i}')" }.join(' OR '), LIMIT => n / 10})ruby"},
    {"filtered_gets", 2000, R"ruby(create 't', 'f'
      fill n
      n.times { |i| get 't', key(i), {FILTER => "ValueFilter(=, 'regexstring:^v[0-9]+$')"} })ruby"},
    {"small_caching", 10'000, R"ruby(create 't', 'f'
      fill n
      scan 't', {CACHE => 1})ruby"},
    {"bulk_load_and_codecs", 10'000, R"ruby(
      create 't', {NAME => 'f', COMPRESSION => 'GZ', DATA_BLOCK_ENCODING => 'FAST_DIFF', BLOOMFILTER => 'ROWCOL'}
      4.times { |part| bulk_load 't', rows(part * n / 4, n / 4) }
      major_compact 't'; sleep 60
      0.step(n - 1, 10) { |i| get_value 't', key(i), 'f:q' })ruby"},
    {"families", 50, R"ruby(create 't', *(0...n).map { |i| "f#{i}" }
      (20 * n).times { |i| put 't', key(i % 20), "f#{i / 20}:q", i }
      flush 't'
      10.times { scan 't' })ruby"},
    {"store_files", 100, R"ruby(
      create 't', 'f', {COMPACTION_ENABLED => false, CONFIGURATION => {'hbase.hstore.blockingStoreFiles' => 2 * n}}
      n.times { |i| put 't', key(i), 'f:q', i; put 't', key(n + i), 'f:q', i; flush 't' }
      100.times { |i| get 't', key(i) }
      scan 't')ruby"},
    {"tables_and_snapshots", 100, R"ruby(
      n.times { |i| create "t#{i}", 'f'; put "t#{i}", 'r', 'f:q', i; snapshot "t#{i}", "s#{i}" }
      n.times { |i| disable "t#{i}"; drop "t#{i}" })ruby"},
    {"ruby", 10'000, R"ruby(
      lines = (1..n).map { |i| "user#{i * 7919 % n} #{i}" }
      lines.sort.select { |line| line =~ /7 \d+/ }.group_by { |line| line.split[0] }.each { |user, all| puts user })ruby"},
};

[[maybe_unused]] const bool kRegistered = [] {
  for (const Feature& feature : kFeatures) {
    const auto time_feature = [&feature](benchmark::State& state) {
      time_script(state, fmt::format("n = {}{}{}", state.range(0), kHelpers, feature.script));
      state.SetItemsProcessed(state.iterations() * state.range(0));
    };
    benchmark::RegisterBenchmark(fmt::format("wide/{}", feature.name), time_feature)
        ->Arg(feature.size)
        ->Arg(10 * feature.size)
        ->MinTime(0.2)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace regionlab
