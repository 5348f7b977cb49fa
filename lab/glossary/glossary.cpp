#include "lab/glossary/glossary.h"

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/strings.h"
#include "lab/scenario/document.h"
#include "lab/shipped/shipped.h"

namespace regionlab {
namespace {

constexpr std::string_view kPath = "lessons/glossary.yaml";
constexpr std::size_t kMostSpellings = 12;

std::vector<GlossaryEntry> read_glossary() {
  const Node root = parse_document(std::string(find_shipped_file(kPath)->text), std::string(kPath));
  std::vector<GlossaryEntry> entries;
  for (const Node& node : root.as_map()) {
    node.allow_only({"name", "also", "en", "zh"});
    GlossaryEntry entry{
        node.key, node.find("name")->as_text(), {node.find("en")->as_string(), node.find("zh")->as_string()}};
    entry.spellings = {to_lower(entry.name.en), to_lower(entry.name.zh)};
    if (const Node* also = node.find("also")) {
      for (const Node& spelling : also->as_list(kMostSpellings)) entry.spellings.push_back(to_lower(spelling.scalar));
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

struct Spelling {
  std::string_view letters;
  const GlossaryEntry* entry = nullptr;
};

// By first byte, and longest first. The window looks for terms in every frame.
const std::vector<Spelling>& spellings_starting_with(char first) {
  static const auto index = [] {
    std::array<std::vector<Spelling>, 256> lists;
    for (const GlossaryEntry& entry : glossary()) {
      for (const std::string& letters : entry.spellings)
        lists[static_cast<unsigned char>(letters.front())].push_back({letters, &entry});
    }
    for (auto& list : lists)
      std::ranges::stable_sort(list, std::greater{}, [](const Spelling& each) { return each.letters.size(); });
    return lists;
  }();
  return index[static_cast<unsigned char>(first)];
}

// Chinese has no spaces between words, so only Latin letters and digits can continue one.
bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
}

// The term that `text`, in lower case, starts with.
Mention leading_term(std::string_view text) {
  for (const auto& [letters, entry] : spellings_starting_with(text.front())) {
    if (!text.starts_with(letters)) continue;
    if (!is_word_letter(letters.back())) return {0, letters.size(), entry};
    for (const std::string_view plural : {"", "s", "es"}) {
      const std::size_t end = letters.size() + plural.size();
      if (text.substr(letters.size()).starts_with(plural) && (end == text.size() || !is_word_letter(text[end])))
        return {0, end, entry};
    }
  }
  return {};
}

}  // namespace

std::span<const GlossaryEntry> glossary() {
  static const std::vector<GlossaryEntry> entries = read_glossary();
  return entries;
}

const GlossaryEntry* find_in_glossary(std::string_view word) {
  const std::string lower = to_lower(trim(word));
  if (lower.empty()) return nullptr;
  const auto by_key = std::ranges::find(glossary(), lower, &GlossaryEntry::key);
  if (by_key != glossary().end()) return &*by_key;
  const Mention mention = leading_term(lower);
  return mention.length == lower.size() ? mention.entry : nullptr;
}

const GlossaryEntry& look_up_term(std::string_view word) {
  if (const GlossaryEntry* entry = find_in_glossary(word)) return *entry;
  std::vector<std::string> spellings;
  for (const GlossaryEntry& entry : glossary()) spellings.append_range(entry.spellings);
  throw InputError(text("The glossary has no '{}'.", "术语表中没有 '{}'。", word) + did_you_mean(word, spellings) +
                   Text{" `regionlab glossary` lists every term.", "可用 `regionlab glossary` 列出全部术语。"});
}

std::vector<Mention> find_mentions(std::string_view text) {
  const std::string lower = to_lower(text);
  std::vector<Mention> mentions;
  for (std::size_t offset = 0; offset < lower.size();) {
    const bool within_word = offset > 0 && is_word_letter(lower[offset - 1]) && is_word_letter(lower[offset]);
    const Mention mention = within_word ? Mention{} : leading_term(std::string_view(lower).substr(offset));
    if (mention.entry != nullptr) mentions.push_back({offset, mention.length, mention.entry});
    offset += std::max<std::size_t>(mention.length, 1);
  }
  return mentions;
}

}  // namespace regionlab
