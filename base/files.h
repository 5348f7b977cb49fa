// The user's files. All of these throw InputError.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/text.h"

namespace regionlab {

std::string read_file(const std::string& path, std::int64_t most_bytes);
// For a path at which there is no file: " Did you mean 'x'?", or nothing if no name in its folder is close.
Text did_you_mean_file(const std::string& path);

// The file is replaced in one step, or left as it was, whatever happens: a full disk, a kill or a power cut.
void replace_file(const std::string& path, std::string_view contents);
// `write` makes a draft at the path that it is given, or throws a std::runtime_error.
void replace_file_by(const std::string& path, const std::function<void(const std::string& draft)>& write);
// Fails now if replacing the file would fail later, as far as that can be known. It leaves the file as it is.
void require_writable(const std::string& path);

// Whether both exist and are one file, so that writing the one would destroy the other.
bool is_same_file(const std::string& first, const std::string& second);

}  // namespace regionlab
