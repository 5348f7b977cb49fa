#include "lab/lesson/shelf.h"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/strings.h"
#include "lab/data/text_file.h"
#include "lab/scenario/document.h"
#include "lab/shipped/shipped.h"

namespace regionlab::lesson {
namespace {

struct Translation {
  std::string_view ending;
  Language language;
};
constexpr Translation kTranslations[] = {{".zh.md", Language::zh}, {".en.md", Language::en}};

bool is_lesson(const ShippedFile& file) {
  return file.path.starts_with("lessons/") && file.path.ends_with(".md") && !file.path.ends_with(".zh.md");
}

std::optional<Outline> outline_at(const std::string& path, bool is_shipped) {
  std::optional<std::string> markdown = read_if_present(path, is_shipped);
  if (!markdown) return std::nullopt;
  const std::vector<std::string_view> lines = split(*markdown, '\n');
  if (const auto broken = std::ranges::find_if_not(lines, is_utf8_text); broken != lines.end()) {
    Node{.origin = path, .line = static_cast<std::size_t>(broken - lines.begin()) + 1}.fail(Text::of(kNotUtf8));
  }
  return read_outline(std::move(*markdown), path);
}

std::shared_ptr<const Lesson> read_with_translation(const std::string& path, bool is_shipped) {
  Outline outline = *outline_at(path, is_shipped);
  std::optional<std::vector<Text>> faults;
  for (const auto& [ending, language] : kTranslations) {
    const auto translation = outline_at(std::filesystem::path(path).replace_extension(ending).string(), is_shipped);
    if (translation && !faults) faults = add_translation(outline, *translation, language);
  }
  Lesson lesson = read_lesson(outline);
  lesson.is_shipped = is_shipped;
  lesson.is_translated = faults.has_value();
  lesson.translation_faults = faults.value_or(std::vector<Text>{});
  return std::make_shared<const Lesson>(std::move(lesson));
}

// A translation stands for the lesson that it translates.
std::string original_of(const std::string& path) {
  for (const Translation& translation : kTranslations) {
    if (!path.ends_with(translation.ending)) continue;
    std::string original = path.substr(0, path.size() - translation.ending.size()) + ".md";
    if (std::error_code absent; std::filesystem::exists(original, absent)) return original;
  }
  return path;
}

// Myths and the other kinds have numbers too, but only lessons go by theirs.
std::shared_ptr<const Lesson> lesson_numbered(std::size_t number) {
  std::size_t last = 0;
  for (const auto& lesson : shipped_lessons()) {
    if (lesson->kind != Kind::lesson) continue;
    last = static_cast<std::size_t>(lesson->number);
    if (last == number) return lesson;
  }
  throw InputError(
      text("There is no lesson {}. They go from 1 to {}.", "没有第 {} 课，课程编号是 1 到 {}。", number, last));
}

}  // namespace

std::optional<std::string> read_if_present(const std::string& path, bool is_shipped) {
  if (is_shipped) {
    const ShippedFile* file = find_shipped_file(std::filesystem::path(path).lexically_normal().generic_string());
    return file != nullptr ? std::optional<std::string>(file->text) : std::nullopt;
  }
  std::error_code absent;
  return std::filesystem::exists(path, absent) ? std::optional(read_file(path, kMaxDocumentSize)) : std::nullopt;
}

std::span<const std::shared_ptr<const Lesson>> shipped_lessons() {
  static const auto shelf = [] {
    std::vector<std::shared_ptr<const Lesson>> lessons;
    for (const ShippedFile& file : shipped_files()) {
      if (is_lesson(file)) lessons.push_back(read_with_translation(std::string(file.path), true));
    }
    std::ranges::sort(lessons, {}, [](const auto& lesson) {
      return std::tuple(lesson->kind, lesson->number == 0, lesson->number, lesson->name);
    });
    return lessons;
  }();
  return shelf;
}

std::vector<std::string> shipped_lesson_names() {
  std::vector<std::string> names;
  for (const ShippedFile& file : shipped_files()) {
    if (is_lesson(file)) names.emplace_back(file.name());
  }
  return names;
}

std::shared_ptr<const Lesson> load_lesson(const std::string& path_or_name) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path_or_name, error);
  for (const ShippedFile& file : shipped_files()) {
    if (is_lesson(file) && file.name() == path_or_name && !is_regular_file(status)) {
      return read_with_translation(std::string(file.path), true);
    }
  }
  if (std::size_t number = 0; !is_regular_file(status) && RE2::FullMatch(path_or_name, R"((\d+))", &number)) {
    return lesson_numbered(number);
  }
  if (exists(status)) return read_with_translation(original_of(path_or_name), false);
  if (find_shipped_file("scenarios/" + path_or_name + ".yaml") != nullptr) {
    throw InputError(text("'{0}' is a scenario, not a lesson. Run it with: regionlab run {0}",
                          "'{0}' 是场景而不是课程，请这样运行：regionlab run {0}", path_or_name));
  }
  throw InputError(
      text("There is no file or shipped lesson '{}'.", "没有名为 '{}' 的文件或内置课程。", path_or_name) +
      did_you_mean(path_or_name, shipped_lesson_names()) +
      Text{" `regionlab lesson list` shows those that are shipped.", "可用 `regionlab lesson list` 查看内置课程。"});
}

std::shared_ptr<const Lesson> lesson_after(const Lesson& lesson) {
  if (!lesson.is_shipped) return nullptr;
  const auto shelf = shipped_lessons();
  const auto next = std::ranges::find_if(shelf, [&](const auto& other) { return other->origin == lesson.origin; }) + 1;
  return next < shelf.end() && (*next)->kind == lesson.kind ? *next : nullptr;
}

}  // namespace regionlab::lesson
