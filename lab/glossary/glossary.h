// HBase's words, each explained in a sentence or two. lessons/glossary.yaml holds them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace regionlab {

struct GlossaryEntry {
  std::string key;  // such as "wal" or "store_file"
  Text name;
  Text meaning;
  std::vector<std::string> spellings;  // in lower case, in both languages
};

std::span<const GlossaryEntry> glossary();

// By key or any spelling, in any letter case, singular or plural. Null if there is none.
const GlossaryEntry* find_in_glossary(std::string_view word);
// The same, for a word that a user has asked about. Throws InputError, with the near miss.
const GlossaryEntry& look_up_term(std::string_view word);

struct Mention {
  std::size_t offset = 0, length = 0;  // in bytes
  const GlossaryEntry* entry = nullptr;
};

// The terms in a text of either language, from left to right. The longest wins: "region server" is not "region".
std::vector<Mention> find_mentions(std::string_view text);

}  // namespace regionlab
