// Writing for a terminal, or for whatever stands in its place.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

#include "base/text.h"

namespace regionlab::cli {

// Spells as \xNN what would command a terminal, and what XML and HTML cannot hold: control characters other than tabs
// and line feeds, and bytes that are not UTF-8.
std::string printable(std::string_view words);

enum class Ink : std::uint8_t { plain, bold, dim, red, green, yellow };

class Palette {
 public:
  // Colours only a terminal, and not if NO_COLOR is set.
  explicit Palette(std::FILE* stream);

  // Also makes the words printable, since they may come from a stranger's scenario.
  std::string operator()(Ink ink, std::string_view words) const;

  bool is_coloured() const { return coloured_; }
  // One cell, filled with 0xRRGGBB or the nearest that the terminal has.
  static std::string block(std::uint32_t color);

 private:
  bool coloured_;
};

// How a command speaks.
struct Style {
  Language language;
  Palette palette;

  std::string operator()(Ink ink, const Text& words) const { return palette(ink, words.in(language)); }
};

// A line on standard error.
void warn(const Text& words, Language language);

// On standard error, if that is a terminal.
class ProgressBar {
 public:
  explicit ProgressBar(std::uint64_t total);
  ~ProgressBar() { clear(); }

  void show(std::uint64_t done);
  // Before anything else is printed.
  void clear();

 private:
  std::uint64_t total_;
  bool visible_;
  std::int64_t began_;  // these two in milliseconds
  std::int64_t next_drawing_ = 0;
};

}  // namespace regionlab::cli
