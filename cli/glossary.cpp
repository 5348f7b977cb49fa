// `regionlab glossary`.
#include "lab/glossary/glossary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.h"
#include "cli/terminal.h"

namespace regionlab::cli {
namespace {

void print_entry(const GlossaryEntry& entry, Language language) {
  const Palette palette(stdout);
  const std::string& other_name = entry.name.in(language == Language::en ? Language::zh : Language::en);
  fmt::println("{}{}\n  {}", palette(Ink::bold, entry.name.in(language)),
               entry.name.en == entry.name.zh ? "" : palette(Ink::dim, "  " + other_name), entry.meaning.in(language));
}

int explain_term(const std::string& term, Language language) {
  if (term.empty()) {
    for (const GlossaryEntry& entry : glossary()) print_entry(entry, language);
  } else {
    print_entry(look_up_term(term), language);
  }
  return kPassed;
}

std::vector<OfferedWord> offer_terms(const std::string&) {
  std::vector<OfferedWord> terms;
  for (const GlossaryEntry& entry : glossary()) terms.push_back({entry.key, entry.name});
  return terms;
}

}  // namespace

void add_glossary_command(Command program) {
  const auto words = std::make_shared<std::vector<std::string>>();
  const Command command = program.add_command("glossary", {"Explain HBase's terms", "解释 HBase 术语"});
  command.add("TERM", *words, "", {"In English or Chinese (default: all of them)", "中文或英文均可（默认列出全部）"})
      .offers(offer_terms);
  command.add_example("regionlab glossary memstore", {"One term", "解释一个术语"});
  command.add_example("regionlab glossary major compaction --lang zh",
                      {"A term of two words, explained in Chinese", "用中文解释由两个词组成的术语"});
  command.on_run([=] { return explain_term(fmt::format("{}", fmt::join(*words, " ")), program.language()); });
}

}  // namespace regionlab::cli
