#include "cli/terminal.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>
#include <chrono>

#include "platform/platform.h"

namespace regionlab::cli {
namespace {

using platform::environment_variable;

bool takes_escapes(std::FILE* stream) {
  return platform::is_terminal(stream) && environment_variable("TERM") != "dumb";
}

std::int64_t clock_millis() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

}  // namespace

std::string printable(std::string_view words) {
  static const RE2 kPrintable(R"(([\t\n\x20-\x7E\x{A0}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}]+))");
  std::string safe;
  while (!words.empty()) {
    if (std::string_view run; RE2::Consume(&words, kPrintable, &run)) {
      safe += run;
    } else {
      safe += fmt::format("\\x{:02X}", static_cast<unsigned char>(words.front()));
      words.remove_prefix(1);
    }
  }
  return safe;
}

Palette::Palette(std::FILE* stream) : coloured_(takes_escapes(stream) && environment_variable("NO_COLOR").empty()) {}

std::string Palette::operator()(Ink ink, std::string_view words) const {
  const std::string safe = printable(words);
  constexpr std::array kCodes{0, 1, 2, 31, 32, 33};
  return coloured_ && ink != Ink::plain ? fmt::format("\x1B[{}m{}\x1B[0m", kCodes[static_cast<std::size_t>(ink)], safe)
                                        : safe;
}

std::string Palette::block(std::uint32_t color) {
  const std::array<std::uint32_t, 3> rgb{color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF};
  if (environment_variable("COLORTERM") == "truecolor" || environment_variable("COLORTERM") == "24bit") {
    return fmt::format("\x1B[48;2;{};{};{}m \x1B[0m", rgb[0], rgb[1], rgb[2]);
  }
  // The 256 colours have a cube from 16 on, whose six steps are 0, 95, 135, 175, 215 and 255.
  const auto step = [](std::uint32_t channel) { return channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40; };
  return fmt::format("\x1B[48;5;{}m \x1B[0m", 16 + 36 * step(rgb[0]) + 6 * step(rgb[1]) + step(rgb[2]));
}

void warn(const Text& words, Language language) {
  fmt::println(stderr, "{}", Palette(stderr)(Ink::yellow, words.in(language)));
}

ProgressBar::ProgressBar(std::uint64_t total)
    : total_(total), visible_(takes_escapes(stderr)), began_(clock_millis()) {}

void ProgressBar::show(std::uint64_t done) {
  if (!visible_ || done == 0) return;
  constexpr int kWidth = 30;
  constexpr std::int64_t kMillisBetweenDrawings = 100;
  const std::int64_t now = clock_millis();
  if (now < next_drawing_) return;
  next_drawing_ = now + kMillisBetweenDrawings;
  const double share = static_cast<double>(done) / static_cast<double>(total_);
  const double seconds = static_cast<double>(now - began_) / 1000;
  const int filled = static_cast<int>(share * kWidth);
  // At the first drawing, no time has passed to tell a pace by.
  const std::string pace =
      now - began_ < kMillisBetweenDrawings
          ? ""
          : fmt::format("  {:.0f}/s  {:.0f} s", static_cast<double>(done) / seconds, seconds / share - seconds);
  fmt::print(stderr, "\r{:█<{}}{:░<{}} {}/{}{}\x1B[K", "", filled, "", kWidth - filled, done, total_, pace);
}

void ProgressBar::clear() {
  if (next_drawing_ > 0) fmt::print(stderr, "\r\x1B[K");
  next_drawing_ = 0;
}

}  // namespace regionlab::cli
