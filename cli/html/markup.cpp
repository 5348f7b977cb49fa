#include "cli/html/markup.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "cli/html/style.h"
#include "cli/terminal.h"
#include "lab/results/result.h"

namespace regionlab::cli::html {
namespace {

std::string in_each_language(const std::string& en, const std::string& zh, std::string_view element) {
  if (en == zh) return en;
  return fmt::format(R"(<{0} class="en" lang="en">{1}</{0}><{0} class="zh" lang="zh-Hans">{2}</{0}>)", element, en, zh);
}

std::string choice(std::string_view group, std::string_view id, std::string_view label, bool is_chosen) {
  return fmt::format(R"(<label><input type="radio" name="{}" id="{}"{}>{}</label>)", group, id,
                     is_chosen ? " checked" : "", label);
}

}  // namespace

std::string escaped(std::string_view words) {
  std::string safe;
  for (const char letter : printable(words)) {
    switch (letter) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += letter;
    }
  }
  return safe;
}

std::string both(const Text& words, std::string_view element) {
  return in_each_language(escaped(words.en), escaped(words.zh), element);
}

std::string prose(const Text& words) {
  const auto with_code = [](const std::string& plain) {
    static const RE2 kCode("`([^`]+)`");
    std::string markup = escaped(plain);
    RE2::GlobalReplace(&markup, kCode, R"(<code>\1</code>)");
    return markup;
  };
  return in_each_language(with_code(words.en), with_code(words.zh), "span");
}

std::string tag(std::string_view element, std::string_view css_class, std::string_view content) {
  if (css_class.empty()) return fmt::format("<{0}>{1}</{0}>", element, content);
  return fmt::format(R"(<{0} class="{1}">{2}</{0}>)", element, css_class, content);
}

std::string verdict_badge(bool passed) {
  return tag("span", passed ? "badge good" : "badge bad", (passed ? "✓ " : "✗ ") + both(wording_of_verdict(passed)));
}

std::string document(const Text& title, std::string_view body, Language language) {
  const bool is_chinese = language == Language::zh;
  const std::string languages =
      choice("language", "en", "English", !is_chinese) + choice("language", "zh", "中文", is_chinese);
  const std::string themes = choice("theme", "auto", both({"Auto", "自动"}), true) +
                             choice("theme", "light", both({"Light", "浅色"}), false) +
                             choice("theme", "dark", both({"Dark", "深色"}), false);
  return fmt::format(R"(<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{} · regionlab</title>
<style>{}</style>
</head>
<body>
<nav><b>regionlab</b><span class="choices">{}</span><span class="choices">{}</span></nav>
<main>
{}
</main>
</body>
</html>
)",
                     is_chinese ? "zh-Hans" : "en", escaped(title.in(language)), kStyle, languages, themes, body);
}

}  // namespace regionlab::cli::html
