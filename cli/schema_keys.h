// Every key of the scenario language, described for editors. A test holds this table to what the parser takes.
#pragma once

#include <span>
#include <string_view>

#include "base/text.h"

namespace regionlab::cli {

struct SchemaKey {
  std::string_view name;
  // The name of a section or of one of schema.cpp's own definitions; "a|b" for a choice of words; "1..9" for a whole
  // number. Before any of them, "[]" makes it a list of those, and "{}" a map with keys of the user's own.
  std::string_view shape;
  Phrase meaning;
};

struct SchemaSection {
  std::string_view name;
  std::span<const SchemaKey> keys;
  std::string_view required;  // one of them, or empty
};

// The first is the scenario itself.
std::span<const SchemaSection> schema_sections();

}  // namespace regionlab::cli
