#include "lab/shell/commands/descriptors.h"

#include <algorithm>
#include <limits>

#include "base/strings.h"
#include "engine/config/configure.h"
#include "engine/store/policy/presplit.h"

namespace regionlab::shell {
namespace {

// Accepted and shown by `describe`, but with no effect here.
constexpr std::string_view kIdleFamilyAttributes =
    "CACHE_BLOOMS_ON_WRITE CACHE_DATA_ON_WRITE CACHE_INDEX_ON_WRITE COMPRESSION_COMPACT COMPRESS_TAGS DFS_REPLICATION "
    "ENCRYPTION ENCRYPTION_KEY EVICT_BLOCKS_ON_CLOSE INDEX_BLOCK_ENCODING IN_MEMORY_COMPACTION IS_MOB "
    "MOB_COMPACT_PARTITION_POLICY MOB_THRESHOLD NEW_VERSION_BEHAVIOR PREFETCH_BLOCKS_ON_OPEN STORAGE_POLICY";
constexpr std::string_view kIdleTableAttributes =
    "NORMALIZATION_ENABLED NORMALIZER_TARGET_REGION_COUNT NORMALIZER_TARGET_REGION_SIZE OWNER PRIORITY "
    "REGION_MEMSTORE_REPLICATION REGION_REPLICATION coprocessor";

void take_idle(Command& command, Options& options, std::string_view keys, Properties& into) {
  for (const std::string_view key : split(keys, ' ')) {
    const auto value = options.take(key);
    if (!value) continue;
    const std::string& given = into[std::string(key)] = to_text(command.heap(), *value);
    if (to_lower(given) == "false" || given == "NONE") continue;
    command.warn(text("{} is recorded, but not simulated.", "{} 已记录，但不会被模拟。", key));
  }
}

void take_properties(Command& command, Options& options, std::string_view key, Properties& into) {
  for (const auto& [name, value] : Options(command.heap(), options.take(key).value_or(Value{})).to_properties()) {
    // As in HBase, an empty value unsets.
    if (value.empty()) {
      into.erase(name);
      continue;
    }
    into[name] = value;
    if (key == "CONFIGURATION" && status_of_key(name) != KeyStatus::simulated) {
      command.warn(text("the setting {} has no effect here.", "配置项 {} 在这里不起作用。", excerpt(name)));
    }
  }
}

std::int32_t narrow(std::string_view key, std::int64_t number) {
  if (number != static_cast<std::int32_t>(number)) {
    bad_argument(text("{} must be at most {}.", "{} 不能超过 {}。", key, std::numeric_limits<std::int32_t>::max()),
                 key);
  }
  return static_cast<std::int32_t>(number);
}

// A number, or a size as in '64KB' or as `describe` prints it.
std::int64_t read_size(Heap& heap, const Value& value) {
  const auto* string = heap.find<String>(value);
  const auto size = string != nullptr ? parse_size(string->bytes.substr(0, string->bytes.find('('))) : std::nullopt;
  return size ? *size : loose_integer(heap, value);
}

// Seconds, 'FOREVER', or as in '1 DAY 2 HOURS'.
std::int64_t read_ttl(Heap& heap, const Value& value) {
  const auto* string = heap.find<String>(value);
  if (string == nullptr || parse_integer(string->bytes)) return loose_integer(heap, value);
  const std::string words = to_upper(trim(string->bytes.substr(0, string->bytes.find('('))));
  if (words == "FOREVER") return kForever;
  constexpr std::pair<std::string_view, std::int64_t> kUnits[] = {
      {"DAY", 86400}, {"HOUR", 3600}, {"MINUTE", 60}, {"SECOND", 1}};
  std::int64_t seconds = 0;
  std::string_view rest = words;
  for (const auto& [unit, size] : kUnits) {
    const std::size_t at = rest.find(unit);
    const auto count = at == std::string_view::npos ? std::nullopt : parse_integer(rest.substr(0, at));
    if (!count) continue;
    seconds += narrow("TTL", *count) * size;
    rest.remove_prefix(at + unit.size());
    if (rest.starts_with('S')) rest.remove_prefix(1);
  }
  if (!rest.empty())
    wrong_type(heap, value, {"a TTL in seconds, or as in '2 DAYS'", "以秒为单位的 TTL，或 '2 DAYS' 这样的写法"});
  return seconds;
}

// `names` has the simulated codecs first, in the order of their enumeration. `stand_in` does the work of the others.
template <typename Codec>
void take_codec(Command& command, Options& options, const std::string& key, const std::vector<std::string>& names,
                Codec stand_in, Codec& codec, Properties& metadata) {
  constexpr std::size_t kSimulated = 3;
  const auto given = options.take_string(key);
  if (!given) return;
  const std::size_t index = choose(to_upper(*given), key, names);
  codec = index < kSimulated ? static_cast<Codec>(index) : stand_in;
  metadata.erase(key);
  if (index < kSimulated) return;
  metadata[key] = names[index];
  command.warn(text("{} is not simulated; {} stands in for it.", "{} 没有被模拟，改用 {} 代替。", names[index],
                    names[static_cast<std::size_t>(stand_in)]));
}

void read_family(Command& command, Options& options, FamilyDescriptor& family) {
  Heap& heap = command.heap();
  const auto take_number = [&](std::string_view key, std::int32_t& field, auto read) {
    if (const auto value = options.take(key)) field = narrow(key, read(heap, *value));
  };
  take_number("VERSIONS", family.versions, loose_integer);
  take_number("MIN_VERSIONS", family.min_versions, loose_integer);
  take_number("REPLICATION_SCOPE", family.replication_scope, loose_integer);
  take_number("TTL", family.ttl_seconds, read_ttl);
  take_number("BLOCKSIZE", family.block_size, read_size);
  if (family.versions <= 0)
    bad_argument(text("Maximum versions must be positive.", "VERSIONS 必须大于 0。"), "VERSIONS");
  family.block_cache = options.take_loose_boolean("BLOCKCACHE").value_or(family.block_cache);
  family.in_memory = options.take_loose_boolean("IN_MEMORY").value_or(family.in_memory);
  if (const auto keep = options.take("KEEP_DELETED_CELLS")) {
    family.keep_deleted_cells = static_cast<KeepDeletedCells>(
        choose(to_upper(to_text(heap, *keep)), "KEEP_DELETED_CELLS", {"FALSE", "TRUE", "TTL"}));
  }
  if (const auto bloom = options.take_string("BLOOMFILTER")) {
    family.bloom = static_cast<BloomType>(
        choose(to_upper(*bloom), "BLOOMFILTER", {"NONE", "ROW", "ROWCOL", "ROWPREFIX_FIXED_LENGTH"}));
  }
  take_codec(command, options, "COMPRESSION", {"NONE", "SNAPPY", "GZ", "LZ4", "LZO", "ZSTD", "BZIP2", "LZMA", "BROTLI"},
             Compression::snappy, family.compression, family.metadata);
  take_codec(command, options, "DATA_BLOCK_ENCODING", {"NONE", "PREFIX", "FAST_DIFF", "DIFF", "ROW_INDEX_V1"},
             BlockEncoding::fast_diff, family.encoding, family.metadata);
  take_idle(command, options, kIdleFamilyAttributes, family.metadata);
  take_properties(command, options, "METADATA", family.metadata);
  take_properties(command, options, "CONFIGURATION", family.configuration);
  for (const auto& [key, value] : options.left_over()) {
    command.say("Unknown argument ignored for column family " + family.name + ": " + key);
  }
}

// The family of this name, which is added if it is new.
FamilyDescriptor& family_in(TableDescriptor& table, const Bytes& name) {
  if (name.empty()) bad_argument(text("Column Family name can not be empty.", "列族名不能为空。"));
  const auto is_illegal = [](char c) {
    return (c >= 0 && c < ' ') || c == '\x7F' || c == ':' || c == '/' || c == '\\';
  };
  if (name.starts_with('.') || name == "recovered.edits" || std::ranges::any_of(name, is_illegal)) {
    bad_argument(
        text("Illegal family name '{}'. It cannot start with a period, or hold a colon, a slash or a control "
             "character. Qualifiers are not declared: a put makes them.",
             "列族名 '{}' 不合法：不能以句点开头，也不能含冒号、斜杠或控制字符。列名不用声明，put 时会自动产生。",
             excerpt(name)),
        name);
  }
  const auto place = std::ranges::lower_bound(table.families, name, {}, &FamilyDescriptor::name);
  return place != table.families.end() && place->name == name ? *place : *table.families.insert(place, {.name = name});
}

void read_table_attributes(Command& command, Options& options, TableDescriptor& table) {
  for (const char* key : {"MAX_FILESIZE", "MEMSTORE_FLUSHSIZE"}) {
    if (const auto size = options.take(key)) table.values[key] = std::to_string(read_size(command.heap(), *size));
  }
  for (const char* key : {"READONLY", "COMPACTION_ENABLED", "SPLIT_ENABLED", "MERGE_ENABLED"}) {
    if (const auto flag = options.take_loose_boolean(key)) table.values[key] = *flag ? "true" : "false";
  }
  if (const auto durability = options.take_string("DURABILITY")) {
    read_durability(*durability);
    table.values["DURABILITY"] = *durability;
  }
  for (const char* key : {"SPLIT_POLICY", "FLUSH_POLICY"}) {
    if (const auto policy = options.take_string(key)) table.values[key] = *policy;
  }
  take_idle(command, options, kIdleTableAttributes, table.values);
  take_properties(command, options, "METADATA", table.values);
  take_properties(command, options, "CONFIGURATION", table.values);
}

void read_split_keys(Heap& heap, Options& options, std::vector<Bytes>& keys) {
  if (options.has("SPLITS_FILE")) {
    bad_argument(text("this shell cannot read files. List the keys with SPLITS => ['a', 'b'].",
                      "这个 shell 不能读文件。请用 SPLITS => ['a', 'b'] 列出分区点。"),
                 "SPLITS_FILE");
  }
  if (const auto splits = options.take("SPLITS")) {
    keys.clear();
    for (const Value& key : items_of(heap, *splits)) keys.push_back(to_bytes_binary(expect_string(heap, key).bytes));
    std::ranges::sort(keys);
    if (!keys.empty() && keys[0].empty())
      bad_argument(text("a split key must not be empty.", "分区点不能为空。"), "SPLITS");
    if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
      bad_argument(text("All split keys must be unique, found duplicate: {}", "分区点不能重复：{}", excerpt(*twice)),
                   "SPLITS");
    }
  } else if (options.has("NUMREGIONS") || options.has("SPLITALGO")) {
    const auto regions = options.take_integer("NUMREGIONS");
    const auto algorithm = options.take_string("SPLITALGO");
    if (!regions || !algorithm) {
      bad_argument(text("give both, as in NUMREGIONS => 4, SPLITALGO => 'HexStringSplit'.",
                        "两个选项要一起给，如 NUMREGIONS => 4, SPLITALGO => 'HexStringSplit'。"),
                   regions ? "NUMREGIONS" : "SPLITALGO");
    }
    auto computed = store::presplit_keys(*algorithm, *regions);
    if (!computed) bad_argument(computed.error(), *algorithm);
    keys = *std::move(computed);
  }
}

// A family's name alone is short for {NAME => name}.
Options options_of(Heap& heap, const Value& argument) {
  if (heap.find<Hash>(argument) != nullptr) return {heap, argument};
  if (heap.find<String>(argument) == nullptr)
    wrong_type(heap, argument, {"a family's name, or options", "列族名或选项"});
  const Value hash = heap.make(Hash{});
  hash_store(heap, *heap.find<Hash>(hash), heap.make_string("NAME"), argument);
  return {heap, hash};
}

std::vector<Value> after_table_name(const Command& command) {
  std::vector<Value> arguments = flatten(command.heap(), {command.arguments().begin() + 1, command.arguments().end()});
  std::erase_if(arguments, is_nil);
  return arguments;
}

void report_ignored(Command& command, const Options& options, std::string_view wording) {
  for (const auto& [key, value] : options.left_over()) {
    command.say(std::string(wording) + key);
    if (key != "VERSIONS" && key != "TTL" && key != "COMPRESSION" && key != "BLOOMFILTER") continue;
    command.warn(text("{0} belongs to a family, as in {{NAME => 'cf', {0} => ...}}.",
                      "{0} 是列族的属性，要写成 {{NAME => 'cf', {0} => ...}}。", key));
  }
}

void remove_named(Heap& heap, const std::string& method, const std::optional<Value>& names, TableDescriptor& table) {
  choose(method, "METHOD", {"delete", "table_att", "table_att_unset", "table_conf_unset"});
  if (!names) bad_argument(text("NAME parameter missing for {} method.", "METHOD => '{}' 还需要 NAME。", method));
  for (const Value& item : items_of(heap, *names)) {
    const std::string& name = expect_string(heap, item).bytes;
    if (method == "delete") {
      std::erase_if(table.families, [&](const FamilyDescriptor& family) { return family.name == name; });
    } else if (table.values.erase(name) == 0) {
      bad_argument(text("Could not find attribute: {}. `describe` shows those that are set.",
                        "表上没有属性 {}。用 `describe` 查看已设置的属性。", excerpt(name)),
                   name);
    }
  }
}

}  // namespace

CreateTable read_new_table(Command& command) {
  CreateTable request{{.name = command.table()}};
  TableDescriptor& table = request.table;
  for (const Value& argument : after_table_name(command)) {
    Options options = options_of(command.heap(), argument);
    if (const auto name = options.take_string("NAME")) {
      if (table.family(*name) != nullptr)
        command.say("Family '" + *name + "' already exists, the old one will be replaced");
      FamilyDescriptor& family = family_in(table, *name);
      if (command.heap().find<String>(argument) != nullptr) family = {.name = *name};
      read_family(command, options, family);
      continue;
    }
    if (const auto method = options.take_string("METHOD")) choose(*method, "METHOD", {"table_att"});
    read_split_keys(command.heap(), options, request.split_keys);
    read_table_attributes(command, options, table);
    report_ignored(command, options, "An argument ignored (unknown or overridden): ");
  }
  if (table.families.empty()) {
    bad_argument(text("Table must have at least one column family, as in create '{0}', 'cf'.",
                      "表至少要有一个列族，如 create '{0}', 'cf'。", excerpt(table.name)));
  }
  return request;
}

TableDescriptor read_alterations(Command& command, TableDescriptor table) {
  for (const Value& argument : after_table_name(command)) {
    Options options = options_of(command.heap(), argument);
    const bool deletes = options.has("delete");
    const auto method = deletes ? "delete" : options.take_string("METHOD");
    const auto name = options.take(deletes ? "delete" : "NAME");
    if (!method && name) {
      read_family(command, options, family_in(table, expect_string(command.heap(), *name).bytes));
      continue;
    }
    if (method && method != "table_att") {
      remove_named(command.heap(), *method, name, table);
    } else {
      read_table_attributes(command, options, table);
    }
    report_ignored(command, options, "Unknown argument ignored: ");
  }
  return table;
}

Durability read_durability(const std::string& name) {
  return static_cast<Durability>(
      choose(name, "DURABILITY", {"USE_DEFAULT", "SKIP_WAL", "ASYNC_WAL", "SYNC_WAL", "FSYNC_WAL"}));
}

}  // namespace regionlab::shell
