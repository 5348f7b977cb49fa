#include "lab/scenario/read/scan_options.h"

#include "base/strings.h"
#include "engine/store/filter/filter_language.h"

namespace regionlab {
namespace {

constexpr std::size_t kMaxScanColumns = 1000;

void move_to(const Node& place, Node& node) {
  node.origin = place.origin;
  node.line = place.line;
  for (Node& item : node.items) move_to(place, item);
}

// Without quotes, YAML takes each `KEY => VALUE` for a key that has no value.
Node from_shell_spelling(const Node& options) {
  std::string written(trim(options.scalar));
  for (const Node& item : options.items) written += item.key + ", ";
  if (!written.starts_with('{')) written = '{' + written + '}';
  for (std::size_t arrow = written.find("=>"); arrow != std::string::npos; arrow = written.find("=>", arrow)) {
    written.replace(arrow, 2, ": ");
  }
  Node map = parse_document(written, options.place());
  move_to(options, map);
  return map;
}

Column column_named(std::string_view name) {
  const std::size_t colon = name.find(':');
  Column column{.family = Bytes(name.substr(0, colon))};
  if (colon != std::string_view::npos) column.qualifier = to_bytes_binary(name.substr(colon + 1));
  return column;
}

}  // namespace

Scan read_scan_options(const Node& options) {
  const bool has_arrows = (options.items.empty() ? options.scalar : options.items.front().key).contains("=>");
  Node map = has_arrows ? from_shell_spelling(options) : options;
  for (Node& item : map.items) {
    item.key = to_lower(item.key);
    if (item.key == "column") item.key = "columns";
    if (item.key == "cache") item.key = "caching";
  }
  map.allow_only({"columns", "cache_blocks", "caching", "batch", "max_result_size", "versions", "filter", "limit"});
  const auto count = [&](std::string_view key, std::int64_t otherwise) {
    return map.find(key) != nullptr ? map.find(key)->as_integer(1, INT32_MAX) : otherwise;
  };
  Scan scan{.versions = static_cast<std::int32_t>(count("versions", 1)),
            .limit = count("limit", 0),
            .batch = count("batch", 0),
            .caching = count("caching", 0)};
  if (const Node* columns = map.find("columns")) {
    for (const Node& name : columns->as_list(kMaxScanColumns)) scan.columns.push_back(column_named(name.as_string()));
  }
  if (const Node* size = map.find("max_result_size")) scan.max_result_size = size->as_size(kGigabyte);
  if (const Node* cache = map.find("cache_blocks")) scan.cache_blocks = cache->as_flag();
  if (const Node* source = map.find("filter")) {
    const auto filter = store::parse_filter(source->as_string());
    if (!filter) source->fail(text("Incorrect filter string: {}", "过滤器字符串有误：{}", filter.error().message));
    scan.filter = *filter;
    if (scan.batch > 0 && scan.filter->root->has_filter_row()) {
      source->fail({"This filter needs whole rows, so leave out `batch`.", "这个过滤器需要看到整行，请去掉 `batch`。"});
    }
  }
  return scan;
}

}  // namespace regionlab
