// The small pieces from which reports are made. A page holds both languages, and its style shows one. It has no script.
#pragma once

#include <string>
#include <string_view>

#include "base/text.h"

namespace regionlab::cli::html {

// Safe as an element's text, and between an attribute's double quotes.
std::string escaped(std::string_view words);
// Escaped, in an element for each language; in SVG, pass "tspan".
std::string both(const Text& words, std::string_view element = "span");
// The same, with what is `in backticks` as code.
std::string prose(const Text& words);

// `content` is markup already.
std::string tag(std::string_view element, std::string_view css_class, std::string_view content);
std::string verdict_badge(bool passed);

// The whole page, which opens in this language.
std::string document(const Text& title, std::string_view body, Language language);

}  // namespace regionlab::cli::html
