#include "lab/shell/ruby/constants.h"

#include <algorithm>

#include "base/strings.h"
#include "engine/store/filter/filter_objects.h"
#include "lab/shell/ruby/java.h"

namespace regionlab::shell {
namespace {

// Each stands for its own name as a string.
constexpr std::string_view kOptions =
    "ALLOW_PARTIAL_RESULTS ALL_METRICS ATTRIBUTES AUTHORIZATIONS BATCH BLOCKCACHE BLOCKSIZE BLOOMFILTER BULK_LOAD "
    "CACHE CACHE_BLOCKS CACHE_BLOOMS_ON_WRITE CACHE_DATA_ON_WRITE CACHE_INDEX_ON_WRITE CLUSTER_KEY COLUMN COLUMNS "
    "COMPACTION_ENABLED COMPRESSION COMPRESSION_COMPACT COMPRESS_TAGS CONFIG CONFIGURATION CONSISTENCY DATA "
    "DATA_BLOCK_ENCODING DATE_ORDER DFS_REPLICATION DURABILITY ENCODING ENCRYPTION ENCRYPTION_KEY ENDPOINT_CLASSNAME "
    "EVICT_BLOCKS_ON_CLOSE FAMILY FILTER FLUSH_POLICY FOREVER FORMATTER FORMATTER_CLASS HBASE_CELL_TTL HBASE_ROW_KEY "
    "HBASE_TS_KEY HEADER INDEX_BLOCK_ENCODING INTERVAL IN_MEMORY IN_MEMORY_COMPACTION ISOLATION_LEVEL IS_MOB "
    "KEEP_DELETED_CELLS KEY LIMIT LOCALITY_THRESHOLD MAXLENGTH MAX_FILESIZE MAX_RESULT_SIZE MEMSTORE_FLUSHSIZE "
    "MERGE_ENABLED METADATA METHOD METRICS MIN_VERSIONS MOB_COMPACT_PARTITION_POLICY MOB_THRESHOLD NAME NAMESPACE "
    "NAMESPACES NEW_VERSION_BEHAVIOR NONE NORMALIZATION_ENABLED NORMALIZER_TARGET_REGION_COUNT "
    "NORMALIZER_TARGET_REGION_SIZE NUMREGIONS OWNER POLICY PREFETCH_BLOCKS_ON_OPEN PRIORITY RAW READONLY READ_TYPE "
    "REGEX REGIONSERVER REGION_MEMSTORE_REPLICATION REGION_REPLICATION REGION_REPLICA_ID REPLICATION_SCOPE "
    "RESTORE_ACL REVERSED ROWPREFIXFILTER SEPARATOR SERIAL SERVER_NAME SKIP_BAD_LINES SKIP_EMPTY_COLUMNS SKIP_FLUSH "
    "SPLITALGO SPLITS SPLITS_FILE SPLIT_ENABLED SPLIT_POLICY STARTROW STATE STOPROW STORAGE_POLICY TABLE TABLE_CFS "
    "TABLE_NAME TABLE_NAMES THROTTLE TIMERANGE TIMESTAMP TTL TYPE USER VALUE VERSIONS VISIBILITY";

constexpr std::pair<std::string_view, std::string_view> kOtherSpellings[] = {
    {"ENDKEY", "STOPROW"}, {"ENDROW", "STOPROW"}, {"STARTKEY", "STARTROW"}};

constexpr std::string_view kClasses =
    "Array ArrayList Arrays BitwiseOp Bytes CompareFilter CompareOp CompareOperator Date Digest Dir Exception File "
    "Fixnum Float HConstants Hash HashMap IO Integer Java Long MD5Hash Math Numeric Object Operator ParseFilter "
    "ParsePosition Process Random Range Regexp SecureRandom SimpleDateFormat String Symbol System Time UUID Zlib";

const std::vector<std::string_view>& options() {
  static const std::vector<std::string_view> kSorted = split(kOptions, ' ');
  return kSorted;
}

std::vector<std::string> class_names() {
  std::vector<std::string> names = store::filter_class_names();
  for (const std::string_view name : split(kClasses, ' ')) names.emplace_back(name);
  return names;
}

}  // namespace

std::optional<Value> builtin_constant(Heap& heap, std::string_view name) {
  if (std::ranges::binary_search(options(), name)) return heap.make_string(std::string(name));
  for (const auto& [spelling, option] : kOtherSpellings) {
    if (name == spelling) return heap.make_string(std::string(option));
  }
  static const std::vector<std::string> kKnown = class_names();
  if (std::ranges::contains(kKnown, name) || std::ranges::contains(kJavaClientClasses, name) ||
      name.ends_with("Error") || name.ends_with("Exception")) {
    return heap.make(Class{std::string(name)});
  }
  return std::nullopt;
}

std::vector<std::string> constant_names() {
  std::vector<std::string> names(options().begin(), options().end());
  for (const auto& [spelling, option] : kOtherSpellings) names.emplace_back(spelling);
  names.append_range(class_names());
  return names;
}

}  // namespace regionlab::shell
