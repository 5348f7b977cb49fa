// Where lessons come from: the files below lessons/, which are built in, or a teacher's own.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "lab/lesson/lesson.h"

namespace regionlab::lesson {

// By kind, then number, then name.
std::span<const std::shared_ptr<const Lesson>> shipped_lessons();
std::vector<std::string> shipped_lesson_names();

// Reads NAME.zh.md or NAME.en.md with it, if one is beside it. Throws InputError.
std::shared_ptr<const Lesson> load_lesson(const std::string& path_or_name);

// A file at a path as the lesson's origin is: built in, or on disk. Throws InputError if it cannot be read.
std::optional<std::string> read_if_present(const std::string& path, bool is_shipped);

// The next of its kind on the shelf, or null.
std::shared_ptr<const Lesson> lesson_after(const Lesson& lesson);

}  // namespace regionlab::lesson
