// Tab completion, for the terminal and the window alike.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace regionlab {
class World;
namespace dfs {
class FileSystem;
}
}  // namespace regionlab

namespace regionlab::shell {

struct Completion {
  std::size_t start = 0;                // of the word being typed
  std::vector<std::string> candidates;  // sorted; each begins with that word
  std::string addition;                 // what they all go on with, to insert at the cursor
};

// For suggestions only. The directories of HDFS tell at once, whether or not a master is running.
std::vector<std::string> table_names(const dfs::FileSystem& files);

// `typed` is the line up to the cursor. Outside quotes this offers commands, options and classes; inside, the names of
// tables, families, nodes and filters.
Completion complete(const World& world, std::string_view typed);

}  // namespace regionlab::shell
