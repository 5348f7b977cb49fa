// Writing for a terminal, or for whatever stands in its place.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace regionlab::cli {

enum class Ink : std::uint8_t { plain, bold, dim, red, green, yellow };

class Palette {
 public:
  // Colours only a terminal, and not if NO_COLOR is set.
  explicit Palette(std::FILE* stream);

  // Also escapes control characters but the line break, so that a scenario's text cannot command the terminal.
  std::string operator()(Ink ink, std::string_view words) const;

  bool is_coloured() const { return coloured_; }
  // One cell, filled with 0xRRGGBB or the nearest that the terminal has.
  static std::string block(std::uint32_t color);

 private:
  bool coloured_;
};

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
