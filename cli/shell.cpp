#include "cli/shell.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <memory>
#include <utility>

#include "base/files.h"
#include "cli/shell_line_editor.h"
#include "cli/terminal.h"
#include "lab/data/text_file.h"
#include "lab/scenario/document.h"
#include "lab/scenario/named_files.h"
#include "lab/scenario/run.h"
#include "lab/scenario/saving.h"
#include "lab/shell/line_ends.h"
#include "lab/shell/ruby/limits.h"
#include "lab/shell/ruby/reader.h"
#include "lab/shell/session.h"
#include "lab/world/world.h"
#include "platform/platform.h"

namespace regionlab::cli {
namespace {

// A shell left open overnight should not keep its user waiting in the morning.
constexpr Duration kLongestIdle = 60_min;

constexpr std::size_t kReadSize = 1 << 16;

constexpr Phrase kBanner{
    "regionlab: an HBase shell on a simulated cluster. Nothing is kept when you leave.\n"
    "Type help for the commands and exit to leave. Tab completes; Ctrl-C interrupts.",
    "regionlab：运行在模拟集群上的 HBase shell。退出后数据不会保留。\n"
    "输入 help 查看命令，输入 exit 退出。Tab 键补全，Ctrl-C 中断。"};

// A cluster, and the ways to move it on: by itself, or as part of a scenario's run.
struct Stage {
  World& world;
  const Journal& journal;
  std::function<void()> step;
  std::function<void(Duration)> wait;
  std::function<std::vector<Attachment>(const std::string& typed)> read_files;
  std::function<void()> forget_lines;  // empty: the run still needs them
};

class Console {
 public:
  Console(const Stage& stage, const ShellOptions& options, bool interactive)
      : stage_(stage),
        options_(options),
        node_(shell::add_session(stage.world, {.prints_times = true, .interactive = interactive})),
        lines_shown_(stage.journal.shell_lines().size()) {}

  int read_stream(std::FILE* stream) {
    std::string pending;
    std::size_t unfinished = 0;  // of `pending`, when it was last parsed
    std::vector<char> buffer(kReadSize);
    while (!status_) {
      const std::optional<std::size_t> count = platform::read_some(stream, buffer);
      if (!count) refuse_script({"It cannot be read. Is it a file?", "无法读取，它是一个文件吗？"});
      if (*count == 0) {
        run(pending);
        break;
      }
      // Every line of UTF-16 would be an error of its own.
      if (std::string_view(buffer.data(), *count).contains('\0')) refuse_script(Text::of(kNotUtf8));
      pending.append(buffer.data(), *count);
      const char last = pending.back();  // a line feed may follow it in the next read
      pending = shell::with_line_feeds(std::move(pending));
      pending.back() = last;
      // A long statement is parsed again only when it has doubled, or when its writer may be waiting for an answer.
      if (unfinished > kReadSize && pending.size() < 2 * unfinished && last != '\n') continue;
      const std::size_t length = shell::complete_length(std::string_view(pending).substr(0, pending.rfind('\n') + 1));
      run(pending.substr(0, length));
      pending.erase(0, length);
      unfinished = pending.size();
      if (unfinished > 2 * shell::kMaxStatementBytes) {
        refuse_script(
            text("A statement is longer than {}.", "有一条语句超过了 {}。", format_size(shell::kMaxStatementBytes)));
      }
      buffer.resize(std::max(kReadSize, unfinished));
    }
    return status_.value_or(0);
  }

  int read_terminal() {
    fmt::println("{}", kBanner.in(options_.language));
    platform::catch_interrupts();
    LineEditor editor(stage_.world);
    std::string pending;
    for (int number = 1; !status_;) {
      const std::string prompt = fmt::format("hbase:{:03}:0{} ", number, pending.empty() ? '>' : '*');
      const auto asked = std::chrono::steady_clock::now();
      const auto line = editor.read(session().awaits_answer() ? "" : prompt);
      if (!line) {
        fmt::println("");
        if (!platform::take_interrupt()) break;
        pending.clear();
        continue;
      }
      // The cluster lives on while its user thinks, so TTLs run out and compactions finish as on a real one.
      const Duration idle{std::chrono::nanoseconds(std::chrono::steady_clock::now() - asked).count()};
      stage_.wait(std::min(idle, kLongestIdle));
      pending += *line;
      if (shell::is_incomplete(pending)) continue;
      editor.remember(pending);
      next_line_ = 1;
      run(std::exchange(pending, {}));
      ++number;
    }
    return status_.value_or(0);
  }

 private:
  const shell::Session& session() const { return stage_.world.process<shell::Session>(node_); }

  [[noreturn]] void refuse_script(const Text& why) const {
    Node{.origin = options_.script.value_or("stdin"), .line = next_line_}.fail(why);
  }

  // What a script prints into a pipe is its data, byte for byte.
  void print(const Text& words, bool is_data) const {
    const std::string& line = words.in(options_.language);
    if (is_data && !is_terminal_) return fmt::println("{}", line);
    fmt::println("{}", printable(line));
  }

  void run(std::string_view lines) {
    for (std::optional<SaveLine> line; !status_ && (line = find_save_line(lines)); lines.remove_prefix(line->end)) {
      perform(std::string(lines.substr(0, line->start)));
      if (!status_) save(line->path);
    }
    if (!status_) perform(std::string(lines));
  }

  void save(const std::string& path) {
    ++next_line_;
    try {
      print(save_session(*options_.scenario, typed_, stage_.world.now() - began_, path), false);
    } catch (const InputError& error) {
      print(Text::verbatim("ERROR: ") + error.message(), false);
      if (options_.stops_at_error) status_ = 1;
    }
    std::fflush(stdout);
  }

  void perform(std::string lines) {
    if (lines.empty()) return;
    typed_.push_back({stage_.world.now() - began_, Script{lines}, !options_.stops_at_error});
    const std::size_t first_line = next_line_;
    next_line_ += static_cast<std::size_t>(std::ranges::count(lines, '\n'));
    const std::int64_t done_before = session().inputs_done();
    std::vector<Attachment> files = stage_.read_files(lines);
    stage_.world.post(node_,
                      shell::ShellInput{std::move(lines), options_.stops_at_error, first_line, std::move(files)});
    while (session().inputs_done() == done_before) {
      if (platform::take_interrupt()) {
        fmt::println("");
        typed_.push_back({stage_.world.now() - began_});
        stage_.world.post(node_, shell::Interrupt{});
      }
      stage_.step();
      show_progress();
      show_new_lines();
    }
    std::fflush(stdout);
    status_ = session().exit_status();
    if (options_.stops_at_error && session().last_error()) status_ = 1;
  }

  void show_progress() {
    const auto [sent, rows] = session().import_progress();
    if (rows == 0) return progress_.reset();
    if (!progress_) progress_.emplace(static_cast<std::uint64_t>(rows));
    progress_->show(static_cast<std::uint64_t>(sent));
  }

  // Errors go to standard output with the rest, as in HBase's shell.
  void show_new_lines() {
    for (; lines_shown_ < stage_.journal.shell_lines().size(); ++lines_shown_) {
      const ShellLine& line = stage_.journal.shell_lines()[lines_shown_];
      if (line.session == node_ && line.kind != ShellLine::Kind::input) {
        print(line.text, line.kind == ShellLine::Kind::output);
      }
    }
    if (lines_shown_ == 0 || !stage_.forget_lines) return;
    stage_.forget_lines();
    lines_shown_ = 0;
  }

  const Stage& stage_;
  const ShellOptions& options_;
  bool is_terminal_ = platform::is_terminal(stdout);  // of the output
  NodeId node_;
  std::size_t lines_shown_;
  std::size_t next_line_ = 1;
  Time began_ = stage_.world.now();
  std::vector<TypedEntry> typed_;
  std::optional<int> status_;
  std::optional<ProgressBar> progress_;  // of an import
};

int run_on(const Stage& stage, const ShellOptions& options) {
  if (!options.script) {
    const bool interactive = platform::is_terminal(stdin) && !options.stops_at_error;
    Console console(stage, options, interactive);
    return interactive ? console.read_terminal() : console.read_stream(stdin);
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> script(std::fopen(options.script->c_str(), "rb"), std::fclose);
  if (!script)
    throw InputError(text("The script '{}' cannot be opened.", "无法打开脚本 '{}'。", *options.script) +
                     did_you_mean_file(*options.script));
  return Console(stage, options, false).read_stream(script.get());
}

}  // namespace

int run_shell(World& world, Journal& journal, const ShellOptions& options) {
  // A run weighs all that it holds. Here it is enough to weigh the files, since every write ends up in one.
  const auto step = [&, limit = options.scenario->memory_limit] {
    world.step(journal);
    if (std::as_const(world).files().bytes_held() <= limit) return;
    throw InputError(text(
        "The cluster's files outgrew the memory limit of {}, since it really stores what is written. "
        "Write less, or raise the limit, as with --set memory_limit=8GB.",
        "集群的文件超过了内存上限 {}（写入的数据都会真实存储）。请减少写入量，或调高上限，如 --set memory_limit=8GB。",
        format_size(limit)));
  };
  return run_on({world, journal, step, [&](Duration idle) { world.run_until(world.now() + idle, journal); },
                 [](const std::string& typed) { return read_attachments(typed, nullptr); },
                 [&] { journal.forget_shell_lines(); }},
                options);
}

int run_shell(Run& run, const ShellOptions& options) {
  return run_on(
      {run.edit_world(), run.journal(), [&] { run.step(); }, [&](Duration idle) { run.advance_to({run.now() + idle}); },
       [&](const std::string& typed) { return run.input_of(typed).files; }},
      options);
}

}  // namespace regionlab::cli
