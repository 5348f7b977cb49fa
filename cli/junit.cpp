#include "cli/junit.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "cli/terminal.h"

namespace regionlab::cli {
namespace {

void set(pugi::xml_node element, const char* attribute, std::string_view value) {
  element.append_attribute(attribute) = printable(value).c_str();
}

void add_text(pugi::xml_node element, std::string_view words) { element.text() = printable(words).c_str(); }

// Viewers group cases at the dots of this, and follow a case from build to build by it and the case's name.
std::string class_of(const RunResult& result) {
  const ScenarioSource& source = result.scenario->source;
  std::string scenario = std::filesystem::path(source.origin).replace_extension().lexically_normal().generic_string();
  std::ranges::replace(scenario, '.', '_');
  return fmt::format("{}.{}.seed-{}", scenario, variant_of(source), result.seed);
}

void add_failure(pugi::xml_node test, const Outcome& outcome, std::string_view kind, const RunResult& result,
                 Language language) {
  const std::string& detail = outcome.detail.in(language);
  const pugi::xml_node failure = test.append_child("failure");
  set(failure, "message", detail.substr(0, detail.find('\n')));
  set(failure, "type", kind);
  std::string story = outcome.name + '\n' + detail + '\n';
  for (const auto& [time, words] : outcome.proof)
    story += fmt::format("{:>9.3f} s  {}\n", time.seconds(), words.in(language));
  add_text(failure, story + window_command(result.scenario->source, result.seed, spot_of(outcome, result)));
}

void add_cases(pugi::xml_node suite, const std::vector<Outcome>& outcomes, std::string_view kind,
               const RunResult& result, Language language) {
  std::map<std::string, int> times_named;
  for (const Outcome& outcome : outcomes) {
    pugi::xml_node test = suite.append_child("testcase");
    const int nth = ++times_named[outcome.name];
    set(test, "name", fmt::format("{}: {}{}", kind, outcome.name, nth > 1 ? fmt::format(" ({})", nth) : ""));
    set(test, "classname", class_of(result));
    set(test, "time", "0");
    if (outcome.status == Outcome::Status::untested) {
      set(test.append_child("skipped"), "message", outcome.detail.in(language));
    } else if (outcome.failed() && !outcome.expected) {
      add_failure(test, outcome, kind, result, language);
    } else {
      add_text(test.append_child("system-out"), detail_of(outcome).in(language));
    }
  }
}

void add_property(pugi::xml_node properties, std::string_view name, std::string_view value) {
  const pugi::xml_node property = properties.append_child("property");
  set(property, "name", name);
  set(property, "value", value);
}

// Each suite becomes text at once, which takes far less memory than its tree.
std::string xml_of(pugi::xml_node suite) {
  std::ostringstream xml;
  suite.print(xml, "  ", pugi::format_default, pugi::encoding_utf8, 1);
  return std::move(xml).str();
}

}  // namespace

void JUnit::add(const RunResult& result, double seconds) {
  const Verdict& verdict = result.verdict;
  const Counts counts{
      verdict.checks.size() + verdict.expectations.size(), result.failures().size(),
      static_cast<std::size_t>(std::ranges::count(verdict.checks, Outcome::Status::untested, &Outcome::status)), 0,
      seconds};
  total_ = {total_.tests + counts.tests, total_.failures + counts.failures, total_.skipped + counts.skipped,
            total_.errors, total_.seconds + seconds};

  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuite");
  set(suite, "name", result.label().en);
  set(suite, "tests", std::to_string(counts.tests));
  set(suite, "failures", std::to_string(counts.failures));
  set(suite, "errors", "0");
  set(suite, "skipped", std::to_string(counts.skipped));
  set(suite, "time", fmt::format("{:.3f}", seconds));
  const pugi::xml_node properties = suite.append_child("properties");
  add_property(properties, "seed", std::to_string(result.seed));
  add_property(properties, "digest", result.digest);
  add_cases(suite, verdict.checks, "check", result, language_);
  add_cases(suite, verdict.expectations, "expect", result, language_);
  Text remarks;
  for (const diagnosis::Finding& finding : result.findings) {
    remarks = remarks + text("{}: {} {}\n", "{}：{}{}\n", finding.title, finding.evidence, finding.cure);
  }
  for (const Text& note : verdict.notes) remarks = remarks + note + Text::verbatim("\n");
  if (!remarks.empty()) add_text(suite.append_child("system-out"), remarks.in(language_));
  suites_ += xml_of(suite);
}

void JUnit::add_error(const Text& message) {
  ++total_.tests;
  ++total_.errors;
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuite");
  for (const auto& [attribute, value] : {std::pair{"name", "input"},
                                         {"tests", "1"},
                                         {"failures", "0"},
                                         {"errors", "1"},
                                         {"skipped", "0"},
                                         {"time", "0"}})
    set(suite, attribute, value);
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "name", "input");
  set(test, "classname", "regionlab");
  set(test, "time", "0");
  const std::string& words = message.in(language_);
  const pugi::xml_node error = test.append_child("error");
  set(error, "message", words.substr(0, words.find('\n')));
  set(error, "type", "input");
  add_text(error, words);
  suites_ += xml_of(suite);
}

bool JUnit::may_replace(const std::string& path) {
  pugi::xml_document document;
  return document.load_file(path.c_str()).status == pugi::status_file_not_found ||
         !document.child("testsuites").empty();
}

std::string JUnit::xml() const {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="regionlab" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">
{}</testsuites>
)",
                     total_.tests, total_.failures, total_.errors, total_.skipped, total_.seconds, suites_);
}

}  // namespace regionlab::cli
