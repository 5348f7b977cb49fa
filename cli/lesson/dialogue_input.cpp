// What a line of the learner's means. Empty lines alone get through any lesson.
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <iostream>

#include "base/errors.h"
#include "base/strings.h"
#include "cli/layout.h"
#include "cli/lesson/dialogue.h"
#include "cli/lesson/views.h"
#include "cli/shell_line_editor.h"
#include "lab/glossary/glossary.h"
#include "lab/grading/answer_files.h"
#include "lab/lesson/errand.h"
#include "lab/scenario/saving.h"
#include "lab/shell/command_table.h"
#include "lab/shell/ruby/reader.h"

namespace regionlab::cli {
namespace {

using lesson::Phase;

struct LessonCommand {
  std::string_view name, argument;
  Phrase meaning;
  bool needs_colon = true;  // or else the shell has no such word
};

constexpr LessonCommand kCommands[] = {
    {"next", "", {"Go on, as an empty line does", "继续，与空行相同"}, false},
    {"hint", "", {"The next hint", "下一条提示"}, false},
    {"solve", "", {"See it done", "查看演示"}, false},
    {"back", "", {"Start this step again, or go to the one before", "重做本步，或回到上一步"}, false},
    {"judge",
     "",
     {"Run on and judge your fix, or mark the design as it is", "继续运行并评判修复，或为当前设计评分"},
     false},
    {"edit",
     "[FILE]",
     {"Change the design line by line, or take it from an answer's file", "逐项修改设计，或从答案文件读入"},
     false},
    {"rewind",
     "[TIME]",
     {"Take the run back to 20s, by -5s, or to a mark or an event", "倒回到 20s、-5s 之前，或某个标记、事件"},
     false},
    {"metrics", "", {"Clients and servers over time", "客户端与服务器的指标曲线"}, false},
    {"log", "[WORDS]", {"The latest events, or those that hold the words", "最近的事件，或含有指定文字的事件"}},
    {"heatmap", "[TABLE]", {"Requests by row key and time", "按行键和时间展示请求"}, false},
    {"regions", "", {"Where each region is", "各 Region 所在的位置"}},
    {"term", "WORD", {"Explain a term", "解释术语"}},
    {"help", "", {"This list. Anything else is a line for the shell", "本列表。其他输入都会交给 shell"}},
    {"quit", "", {"Leave", "退出"}, false},
};

std::string help_text(const Style& style) {
  std::vector<TableRow> rows;
  for (const LessonCommand& command : kCommands) {
    rows.push_back({{fmt::format(":{} {}", command.name, command.argument), Ink::bold},
                    {std::string(command.meaning.in(style.language))}});
  }
  return table_of(rows, style.palette);
}

[[noreturn]] void refuse_command(const std::string& name) {
  std::vector<std::string> names;
  for (const LessonCommand& command : kCommands) names.emplace_back(command.name);
  throw InputError(text("There is no command :{:.40}.", "没有 :{:.40} 这条命令。", name) + did_you_mean(name, names) +
                   Text{" :help lists them.", "可用 :help 查看全部命令。"});
}

// As a Chinese input method types them.
std::string with_ascii_marks(std::string line) {
  constexpr std::string_view kDigits[] = {"０", "１", "２", "３", "４", "５", "６", "７", "８", "９"};
  for (std::size_t digit = 0; digit < std::size(kDigits); ++digit) {
    RE2::GlobalReplace(&line, kDigits[digit], std::to_string(digit));
  }
  RE2::GlobalReplace(&line, "[，、]", ",");
  RE2::Replace(&line, "^：", ":");
  return line;
}

// The number of the one choice that has this letter, these words, or these before its colon. Otherwise 0.
std::size_t choice_named(std::string_view line, const lesson::Prediction& prediction) {
  static const RE2 kLetter(R"(([a-i])[).]?)");
  const std::string said = to_lower(line);
  if (char letter = 0; RE2::FullMatch(said, kLetter, &letter)) return static_cast<std::size_t>(letter - 'a') + 1;
  const auto is_said = [&](const std::string& words) {
    const std::string whole = to_lower(with_ascii_marks(words));
    return whole == said || whole.starts_with(said + ':') || whole.starts_with(said + "：") ||
           whole.starts_with(said + ',');
  };
  std::vector<std::size_t> numbers;
  for (std::size_t index = 0; index < prediction.options.size(); ++index) {
    const Text words = plain(prediction.options[index].words);
    if (is_said(words.en) || is_said(words.zh)) numbers.push_back(index + 1);
  }
  return numbers.size() == 1 ? numbers.front() : 0;
}

// It starts with a command, or has Ruby's punctuation.
bool looks_like_shell(std::string_view line) {
  static const RE2 kRuby(R"([=({\[;]|\w\.\w|\w ['"]|^puts )");
  return shell::find_command(line.substr(0, line.find(' '))) != nullptr || RE2::PartialMatch(line, kRuby);
}

void require_edits(const lesson::Page& page) {
  if (page.edits.empty() || page.phase != Phase::acting)
    throw InputError({"There is nothing to edit now.", "现在没有可修改的内容。"});
}

}  // namespace

std::optional<std::string> Dialogue::read_line(const std::string& prompt) {
  report_trouble(progress_, style_);
  std::fflush(stdout);
  std::optional<std::string> line;
  if (editor_) {
    line = editor_->read(prompt);
    if (line) editor_->remember(*line);
  } else if (std::getline(std::cin, line.emplace())) {
    if (line->starts_with("\xEF\xBB\xBF")) line->erase(0, 3);
    fmt::println("{}",
                 trim(prompt + style_.palette(Ink::plain, trim(*line))));  // so that the output reads as a dialogue
  } else {
    line.reset();
  }
  has_left_ = has_left_ || !line;
  return line.transform([](const std::string& read) { return std::string(trim(read)); });
}

void Dialogue::take(std::string line) {
  if (line.empty()) return take_empty_line();
  was_nudged_ = false;
  try {
    const std::string ascii = with_ascii_marks(line);
    // An answer may well start with "edit" or "back".
    const bool is_answer = player_.page().phase == Phase::thinking && !ascii.starts_with(':') && ascii.contains(' ');
    if (is_answer || take_command(ascii) || player_.page().phase == Phase::thinking) return;
    if (take_points(ascii) || take_number(ascii)) return;
    if (take_change(line)) return;
    if (player_.page().phase == Phase::predicting && !looks_like_shell(line)) {
      return say(Ink::yellow, text("Type the number of a choice, from 1 to {}. :help lists what else you can do.",
                                   "请输入选项的编号，即 1 到 {}。:help 可查看其他操作。",
                                   player_.step().prediction->options.size()));
    }
    take_shell_line(std::move(line));
  } catch (const InputError& error) {
    say(Ink::red, error.message());
  }
}

void Dialogue::take_empty_line() {
  const lesson::Page& page = player_.page();
  if (page.phase != Phase::predicting && page.phase != Phase::acting) return player_.proceed();
  if (page.phase == Phase::acting && only_waits(player_.step())) return player_.solve();
  if (page.phase == Phase::acting && page.hints < player_.step().hints.size()) return player_.ask_for_hint();
  was_nudged_ = !was_nudged_;
  if (!was_nudged_) return player_.solve();
  say(Ink::dim, page.phase == Phase::predicting
                    ? Text{"Press Enter again to go on without choosing.", "再按一次回车，可以不作选择直接继续。"}
                    : Text{"Press Enter again to see it done.", "再按一次回车，可以查看演示。"});
}

bool Dialogue::take_number(std::string_view line) {
  static const RE2 kNumber(R"(\[?(\d{1,4})[\]).]?)");
  const bool is_choosing = player_.page().phase == Phase::predicting;
  const std::size_t count = is_choosing ? player_.step().prediction->options.size() : commands_.size();
  std::size_t number = is_choosing ? choice_named(line, *player_.step().prediction) : 0;
  if (number == 0 && !RE2::FullMatch(line, kNumber, &number)) return false;
  if (count == 0) {
    take_empty_line();
  } else if (number < 1 || number > count) {
    say(Ink::red, text("The numbers here go from 1 to {}.", "这里的编号是 1 到 {}。", count));
  } else if (is_choosing) {
    player_.choose(number - 1);
    player_.proceed();
  } else {
    player_.type(commands_[number - 1]);
  }
  return true;
}

bool Dialogue::take_points(std::string_view line) {
  static const RE2 kTicks(R"((?i)[\d\s,]+|all|a|none|全部)");
  static const RE2 kNumber(R"((\d))");
  const std::size_t count = player_.page().points.size();
  if (count == 0 || !RE2::FullMatch(line, kTicks)) return false;
  std::vector<bool> ticks(count, to_lower(line).starts_with('a') || line == "全部");
  for (std::size_t number = 0; RE2::FindAndConsume(&line, kNumber, &number);) {
    if (number > count) throw InputError(text("The points go from 1 to {}.", "要点的编号是 1 到 {}。", count));
    if (number > 0) ticks[number - 1] = true;
  }
  for (std::size_t point = 0; point < count; ++point) {
    if (player_.page().points[point] != ticks[point]) player_.toggle_point(point);
  }
  player_.proceed();
  return true;
}

// PATH = VALUE, where the end of a path will do. A `create` line stands for a setup that is just one such line.
bool Dialogue::take_change(std::string_view line) {
  const std::size_t equals = line.find('=');
  const std::string name = equals == std::string_view::npos ? "" : fmt::format(".{}", trim(line.substr(0, equals)));
  std::vector<lesson::Edit> meant;
  for (const lesson::Edit& edit : player_.page().edits) {
    if (!name.empty() && ('.' + edit.path).ends_with(name)) {
      meant.push_back({edit.path, std::string(trim(line.substr(equals + 1)))});
    } else if (edit.path == "setup" && player_.page().phase == Phase::acting && line.starts_with("create ") &&
               !shell::is_incomplete(line) && lesson::statements_of(edit.value).size() == 1) {
      meant.push_back({edit.path, std::string(line)});
    }
  }
  if (meant.empty()) return false;
  require_edits(player_.page());
  if (meant.size() > 1) {
    throw InputError(text("That could be {} or {}. Write the whole path.", "这可能是 {} 或 {}，请写出完整的路径。",
                          meant[0].path, meant[1].path));
  }
  player_.edit(meant);
  return true;
}

bool Dialogue::take_command(std::string_view line) {
  const bool has_colon = line.starts_with(':');
  line.remove_prefix(has_colon ? 1 : 0);
  std::string name = to_lower(line.substr(0, line.find(' ')));
  const std::string argument(trim(line.substr(name.size())));
  if (name == "q" || name == "exit") name = "quit";
  const auto* command = std::ranges::find(kCommands, name, &LessonCommand::name);
  const bool is_known = command != std::end(kCommands);
  if (!has_colon && (!is_known || command->needs_colon || (command->argument.empty() && !argument.empty())))
    return false;
  if (!is_known && !name.empty()) refuse_command(name);
  if (name == "quit") {
    has_left_ = true;
  } else if (name == "next") {
    take_empty_line();
  } else if (name == "hint") {
    if (player_.page().hints == player_.step().hints.size())
      say(Ink::dim, {"There is no further hint. :solve shows it done.", "没有更多提示了。:solve 可查看演示。"});
    player_.ask_for_hint();
  } else if (name == "solve") {
    player_.solve();
  } else if (name == "back") {
    player_.back();
    shown_.reset();
  } else if (name == "judge") {
    player_.step().is_marked() ? player_.edit(player_.page().edits) : player_.proceed();
  } else if (name == "edit") {
    take_edit(argument);
  } else if (name == "rewind") {
    player_.rewind(argument.empty() ? "0s" : argument);
  } else if (name == "term") {
    say(Ink::plain, look_up_term(argument).meaning);
  } else {
    fmt::print("{}", name == "metrics"   ? viewer().metrics()
                     : name == "log"     ? viewer().log(argument)
                     : name == "heatmap" ? viewer().heatmap(argument)
                     : name == "regions" ? viewer().regions()
                                         : help_text(style_));
  }
  return true;
}

void Dialogue::take_shell_line(std::string line) {
  while (shell::is_incomplete(line)) {
    const std::optional<std::string> more = read_line("hbase* ");
    if (!more) return;
    line += '\n' + *more;
  }
  if (const auto save = find_save_line(line)) {
    const Run& run = player_.timeline().run();
    return say(Ink::plain, save_run(run, run.inputs(), save->path));
  }
  echoes_input_ = false;
  shown_->refusal.reset();
  player_.type(line);
}

void Dialogue::take_edit(std::string_view argument) {
  std::vector<lesson::Edit> edits = player_.page().edits;
  require_edits(player_.page());
  if (!argument.empty()) return player_.edit(player_.edits_of(grading::read_answer(std::string(argument))));
  say(Ink::dim, {"Type each new value, or an empty line to keep it. Join shell lines with `;`.",
                 "请逐项输入新值，空行表示保持不变。多条 shell 命令用 `;` 连接。"});
  for (lesson::Edit& edit : edits) {
    const std::optional<std::string> value = read_line(edit.path + " = ");
    if (!value) return;
    if (!value->empty()) edit.value = *value;
  }
  player_.edit(edits);
}

}  // namespace regionlab::cli
