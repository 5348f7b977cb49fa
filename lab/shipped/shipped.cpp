#include "lab/shipped/shipped.h"

#include <algorithm>

namespace regionlab {

std::string_view ShippedFile::name() const {
  const std::string_view file = path.substr(folder().size() + 1);
  return file.substr(0, file.find('.'));
}

std::vector<ShippedFile> shipped_files(std::string_view folder, std::string_view ending) {
  std::vector<ShippedFile> files;
  for (const ShippedFile& file : shipped_files()) {
    if (file.folder() == folder && file.path.ends_with(ending)) files.push_back(file);
  }
  return files;
}

const ShippedFile* find_shipped_file(std::string_view path) {
  const auto found = std::ranges::find(shipped_files(), path, &ShippedFile::path);
  return found == shipped_files().end() ? nullptr : &*found;
}

}  // namespace regionlab
