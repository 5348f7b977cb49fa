#include <set>

#include "base/strings.h"
#include "tests/lesson/lessons.h"

namespace regionlab::lesson {
namespace {

TEST_CASE("a lesson has its steps, goals and choices, and its translation lies beside them") {
  const Classroom classroom;
  classroom.write("own.zh.md", kTranslation);
  const auto lesson = classroom.load(kLesson);
  CHECK(lesson->title == Text{"Flushing", "刷写"});
  CHECK(lesson->translation_faults.empty());
  REQUIRE(lesson->steps.size() == 2);
  CHECK(lesson->steps[0].goals.at(0).solution.script == "put 't', 'a', 'f:c', 'v'\n");
  CHECK(plain(lesson->steps[0].hints.at(0).at(0).cells.at(0)) == Text{"Use put.", "请用 put。"});
  CHECK(lesson->steps[1].prediction->options.at(1).right);
  CHECK(plain(lesson->steps[1].result->prose.at(0).cells.at(0).zh) == "写出了文件 {{flush_finished.size}}。");
  CHECK(load_lesson(classroom.file("own.zh.md"))->origin == lesson->origin);
}

TEST_CASE("a file as Notepad saves it reads the same, and its mistakes keep their lines") {
  const auto as_notepad = [](std::string_view text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const std::string_view line : split(text, '\n')) saved.append(line).append("\r\n");
    return saved;
  };
  const Classroom classroom;
  classroom.write("own.zh.md", as_notepad(kTranslation));
  const std::string lesson = "---\nnumber: 3\n---\n" + std::string(kLesson);
  CHECK(classroom.faults_of(as_notepad(lesson)).empty());
  CHECK(classroom.load(as_notepad(lesson))->number == 3);
  CHECK(said(classroom.faults_of(as_notepad(changed(lesson, "wrong:", "rong:")))) == says("own.md:28: "));
  CHECK(classroom.faults_of(changed(lesson, "## Flush", "##\u00A0Flush")).empty());
  CHECK(said(classroom.faults_of("# \xB1\xED\n## x\n")) == says("Save the file as UTF-8"));
}

TEST_CASE("a mistake is named with its file, its line and what was probably meant") {
  const struct {
    const char *from, *to, *place, *advice;
  } mistakes[] = {
      {"### Hint", "### Hnit", "own.md:28: ", "Did you mean 'Hint'?"},
      {"do: flush", "doo: flush", "own.md:47: ", "Did you mean 'do'?"},
      {"do: flush 't'", "do: flush 't", "own.md:47: ", "line 47"},
      {"put 't', 'a',", "put 't',, 'a',", "own.md:19: ", "line 20"},
      {"do: flush 't'", "until: flush_startd", "own.md:47: ", "Did you mean 'flush_started'?"},
      {"do: flush 't'", "until: tenn", "own.md:47: ", "Did you mean 'ten'?"},
      {"do: flush 't'", "variant: fiev", "own.md:47: ", "Did you mean 'five'?"},
      {"do: flush 't'", "view: stroe", "own.md:47: ", "Did you mean 'store'?"},
      {"{{regions(t)}}", "{{regoins(t)}}", "own.md:15: ", "Did you mean 'regions'?"},
      {"{{regions(t)}}", "{{regions(tt)}}", "own.md:15: ", "no table, workload or query 'tt'"},
      {"{{flush_finished.size}}", "{{flush_finished.sise}}", "own.md:51: ", "Did you mean 'size'?"},
      {"duration: 20s", "duratoin: 20s", "own.md:6: ", "Did you mean 'duration'?"},
      {"- [ ] None", "- [x] None", "own.md:38: ", "the one right choice"},
      {"  > There are {{store_files(t)}}.\n", "", "own.md:38: ", "needs its explanation"},
      {"expect: store_files(t) == before + 1\n", "", "own.md:32: ", "must prove the right choice"},
      {"expect: memstore_bytes(t) > 0\n", "", "own.md:17: ", "Nothing ticks this goal off"},
      {"# Flushing", "---\nkind: mith\n---\n# Flushing", "own.md:2: ", "Did you mean 'myth'?"},
      {"# Flushing", "---\nkind: drill\n---\n# Flushing", "own.md: ", "needs a `### Fix:`"},
      {"# Flushing", "Flushing", "own.md:1: ", "starts with its title"},
  };
  const Classroom classroom;
  for (const auto& mistake : mistakes) {
    CAPTURE(said(mistake.to));
    const std::string faults = classroom.faults_of(changed(kLesson, mistake.from, mistake.to));
    CHECK(said(faults) == says(mistake.place));
    CHECK(said(faults) == says(mistake.advice));
  }
}

TEST_CASE("deep nesting and endless headings are refused") {
  const Classroom classroom;
  CHECK(said(classroom.faults_of("# a\n## b\n" + std::string(100'000, '>') + " c")) == says("nested more than"));
  std::string many = "# a\n";
  for (int step = 0; step < 2000; ++step) many += "## b\n";
  CHECK(said(classroom.faults_of(many)) == says("at most 1000 headings"));
}

TEST_CASE("a lesson cannot write a file") {
  const Classroom classroom;
  const std::string saving = "do: save '" + classroom.file("saved.yaml") + "'";
  CHECK(said(classroom.faults_of(changed(kLesson, "do: flush 't'", saving))) == says("a lesson cannot use it"));
  CHECK_FALSE(std::filesystem::exists(classroom.file("saved.yaml")));
}

TEST_CASE("shipped lessons have names of their own and whole translations, and begin with the first crash") {
  std::set<std::string> names;
  for (const auto& lesson : shipped_lessons()) {
    CAPTURE(lesson->origin);
    CHECK(names.insert(lesson->name).second);
    CHECK(check_text(*lesson).empty());
  }
  CHECK(shipped_lessons().front()->name == "first-crash");
}

}  // namespace
}  // namespace regionlab::lesson
