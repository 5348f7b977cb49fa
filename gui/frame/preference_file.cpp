#include "gui/frame/preference_file.h"

#include <fmt/format.h>

#include <filesystem>

#include "base/files.h"
#include "base/strings.h"
#include "base/units.h"
#include "gui/model/trouble.h"
#include "lab/data/text_file.h"
#include "lab/lesson/progress.h"

namespace regionlab::gui {
namespace {

using Entries = std::map<std::string, std::string>;

Entries entries_of(const Preferences& preferences) {
  return {{"theme", preferences.theme == Theme::light ? "light" : "dark"},
          {"language", preferences.language == Language::zh ? "zh" : "en"},
          {"scale", preferences.scale ? fmt::format("{:.3g}", *preferences.scale) : "auto"},
          {"reduced_motion", preferences.reduced_motion ? "true" : "false"}};
}

Entries read_entries(const std::string& path) {
  std::string contents;
  if (trouble_in([&] { contents = to_lower(as_plain_lines(read_file(path, 64 * kKilobyte))); })) return {};
  Entries entries;
  for (const std::string_view line : split(contents, '\n')) {
    if (const auto sides = split(line, '='); sides.size() == 2) entries[std::string(trim(sides[0]))] = trim(sides[1]);
  }
  return entries;
}

void write_entries(const std::string& path, const Entries& entries) {
  std::string contents;
  for (const auto& [name, value] : entries) contents += fmt::format("{} = {}\n", name, value);
  trouble_in([&] {
    std::filesystem::create_directories(std::filesystem::path(path).parent_path());
    replace_file(path, contents);
  });
}

}  // namespace

std::string default_preference_path() {
  std::filesystem::path path = lesson::default_progress_path();
  return path.empty() ? "" : path.replace_filename("window.ini").string();
}

void recall_preferences(const std::string& path, Preferences& preferences) {
  Entries entries = read_entries(path);
  if (entries["theme"] == "dark") preferences.theme = Theme::dark;
  if (entries["theme"] == "light") preferences.theme = Theme::light;
  if (entries["language"] == "en") preferences.language = Language::en;
  if (entries["language"] == "zh") preferences.language = Language::zh;
  const double scale = parse_number(entries["scale"]).value_or(0);
  if (scale >= kSmallestScale && scale <= kLargestScale) preferences.scale = static_cast<float>(scale);
  preferences.reduced_motion = parse_boolean(entries["reduced_motion"]).value_or(preferences.reduced_motion);
}

PreferenceKeeper::PreferenceKeeper(std::string path, const Preferences& at_start)
    : path_(std::move(path)), seen_(entries_of(at_start)) {}

void PreferenceKeeper::keep(const Preferences& preferences) {
  Entries now = entries_of(preferences);
  if (now == seen_ || path_.empty()) return;
  Entries stored = read_entries(path_);  // another window may have written it meanwhile
  for (const auto& [name, value] : now) {
    if (value != seen_[name]) stored[name] = value;
  }
  write_entries(path_, stored);
  seen_ = std::move(now);
}

}  // namespace regionlab::gui
