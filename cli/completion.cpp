// `regionlab completion`. The scripts that it prints ask the programs in turn; see base/usage/completions.cpp.
#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/completion_scripts.h"

namespace regionlab::cli {

void add_completion_command(Command program) {
  const auto chosen = std::make_shared<std::string>();
  const Command command = program.add_command(
      "completion", {"Print the script by which Tab completes both programs", "输出让 Tab 键补全命令的脚本"});
  std::vector<std::string> shells;
  for (const auto& [shell, script] : kCompletionScripts) shells.emplace_back(shell);
  command.add("SHELL", *chosen, "", {"bash, zsh, fish or powershell", "bash、zsh、fish 或 powershell"})
      .one_of(shells)
      .required();
  command.add_example(R"-(eval "$(regionlab completion bash)")-", {"In ~/.bashrc", "写在 ~/.bashrc 中"});
  command.add_example(R"-(eval "$(regionlab completion zsh)")-",
                      {"In ~/.zshrc, after compinit", "写在 ~/.zshrc 中，compinit 之后"});
  command.add_example("regionlab completion fish | source",
                      {"In ~/.config/fish/config.fish", "写在 ~/.config/fish/config.fish 中"});
  command.add_example("regionlab completion powershell | Out-String | Invoke-Expression",
                      {"In $PROFILE", "写在 $PROFILE 中"});
  command.on_run([=] {
    for (const auto& [shell, script] : kCompletionScripts) {
      if (shell == *chosen) fmt::print("{}", script);
    }
    return kPassed;
  });
}

}  // namespace regionlab::cli
