// "PATH=V1,V2,...": a part of a scenario, and the values to try for it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace regionlab {

struct Sweep {
  std::string path;
  std::vector<std::string> values;  // each as --set would take it
};

// A comma within brackets or quotes is part of its value. Throws InputError.
Sweep parse_sweep(std::string_view written);

}  // namespace regionlab
