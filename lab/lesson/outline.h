// A lesson's Markdown, cut at its headings. This is the level at which a translation is matched with its original.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lab/lesson/prose.h"

namespace regionlab::lesson {

// What a heading's level and first words make of its section.
enum class Heading : std::uint8_t {
  title,  // #
  step,   // ##
  answer,
  follow_up,
  wrong_answer,
  predict,  // ###
  goal,
  fix,
  hint,
  result,
};

struct Section {
  Heading heading = Heading::title;
  Rich words;  // of the heading, less its keyword
  std::size_t line = 0;
  Prose prose;
  std::optional<std::string> yaml;
};

// Each piece of YAML starts with enough empty lines for its own to have their numbers in the file.
struct Outline {
  std::string origin;
  std::string front_matter;
  std::optional<std::string> scenario;
  std::vector<Section> sections;  // the first is the title's
};

// The text stands for both languages. Throws InputError.
Outline read_outline(std::string markdown, const std::string& origin);

// Puts a translation's words beside the original's, wherever the two have the same shape. Returns what is amiss.
std::vector<Text> add_translation(Outline& original, const Outline& translation, Language language);

}  // namespace regionlab::lesson
