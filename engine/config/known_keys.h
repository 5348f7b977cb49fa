// Keys that a real hbase-site.xml may hold and that regionlab does not simulate.
#pragma once

#include <string>
#include <vector>

namespace regionlab {

// An entry that ends in a dot stands for every key that starts with it.
const std::vector<std::string>& keys_not_simulated();

}  // namespace regionlab
