#include "lab/shell/printer.h"

#include <utility>

#include "engine/protocol/context.h"
#include "lab/journal/journal.h"

namespace regionlab::shell {

void Printer::write(Context& context, std::string_view output) {
  const std::size_t last_break = output.rfind('\n');
  if (last_break != std::string_view::npos) write_line(context, Text::verbatim(output.substr(0, last_break)));
  open_line_ += output.substr(last_break + 1);
}

void Printer::write_line(Context& context, Text line) {
  if (!open_line_.empty()) line = Text::verbatim(std::exchange(open_line_, {})) + line;
  journal_of(context).append(ShellLine{context.now(), context.self(), ShellLine::Kind::output, std::move(line)});
}

void Printer::end_line(Context& context) {
  if (!open_line_.empty()) write_line(context, {});
}

}  // namespace regionlab::shell
