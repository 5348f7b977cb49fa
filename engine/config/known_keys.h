// Keys that a real hbase-site.xml may hold and that regionlab does not simulate.
#pragma once

#include <span>
#include <string_view>

namespace regionlab {

// An entry that ends in a dot stands for every key that starts with it.
std::span<const std::string_view> keys_not_simulated();

}  // namespace regionlab
