#include "cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace regionlab::cli {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

Palette::Palette(std::FILE* stream)
    : coloured_(isatty(fileno(stream)) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb") {}

std::string Palette::operator()(Ink ink, std::string_view words) const {
  std::string safe;
  for (const char letter : words) {
    const bool is_control = (letter >= 0 && letter < ' ' && letter != '\n' && letter != '\t') || letter == '\x7F';
    safe += is_control ? fmt::format("\\x{:02X}", letter) : std::string(1, letter);
  }
  constexpr std::array kCodes{0, 1, 2, 31, 32, 33};
  return coloured_ && ink != Ink::plain ? fmt::format("\x1B[{}m{}\x1B[0m", kCodes[static_cast<std::size_t>(ink)], safe)
                                        : safe;
}

}  // namespace regionlab::cli
