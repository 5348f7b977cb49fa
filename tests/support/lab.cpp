#include "tests/support/lab.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "lab/journal/catalog.h"
#include "lab/scenario/named_files.h"

namespace regionlab::test {
namespace {

constexpr Duration kPatience = 1_min * 60 * 24 * 30;

Settings settings_from(const LabOptions& options) {
  Settings settings = settings_of(options.profile);
  for (const auto& [key, value] : options.settings) {
    if (const auto done = configure(settings, key, value); !done) throw InputError(done.error());
  }
  return settings;
}

}  // namespace

Lab::Lab(const LabOptions& options) : world(options.seed, settings_from(options), kDefaultStartClock) {
  start_cluster(world, journal, options.shape);
  shell = shell::add_session(world);
}

Lab::~Lab() {
  try {
    for (const Event& event : journal.events()) {
      for (const Language language : {Language::en, Language::zh}) describe(event, language);
    }
  } catch (const std::exception& error) {
    FAIL_CHECK(std::string(error.what()));
  }
}

std::string Lab::run(std::string_view text) {
  std::string output = try_run(text);
  if (session().last_error()) FAIL(std::string(text), "\n", output);
  return output;
}

std::string Lab::try_run(std::string_view text) {
  start(text);
  return finish();
}

void Lab::start(std::string_view text) {
  world.post(shell, shell::ShellInput{
                        .text = std::string(text), .stops_at_error = false, .files = read_attachments(text, nullptr)});
  ++inputs_given_;
}

std::string Lab::finish() {
  const Time deadline = world.now() + kPatience;
  while (session().inputs_done() < inputs_given_ || session().busy()) {
    if (world.next_time() > deadline) FAIL("the shell never finished");
    world.step(journal);
  }
  std::string output;
  for (; lines_seen_ < journal.shell_lines().size(); ++lines_seen_) {
    const ShellLine& line = journal.shell_lines()[lines_seen_];
    if (line.session != shell || line.kind == ShellLine::Kind::input) continue;
    std::ranges::unique_copy(line.text.en + '\n', std::back_inserter(output),
                             [](char a, char b) { return a == ' ' && b == ' '; });
  }
  return output;
}

}  // namespace regionlab::test
