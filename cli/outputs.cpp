#include "cli/outputs.h"

#include <filesystem>

#include "base/errors.h"
#include "base/files.h"
#include "base/strings.h"
#include "lab/scenario/named_files.h"

namespace regionlab::cli {
namespace {

// Unlike is_same_file(), it also knows two paths at which there is no file yet.
bool lead_to_one_file(const std::string& first, const std::string& second) {
  const auto resolved = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  return is_same_file(first, second) || resolved(first) == resolved(second);
}

void require_no_yaml(const Output& output) {
  const std::string& path = *output.path;
  // In `--csv answers/*.yaml`, the first answer takes the place of the name that was forgotten.
  const std::string name = to_lower(path);
  if (name.ends_with(".yaml") || name.ends_with(".yml")) {
    throw InputError(text(
        "{0} takes the name of a file to write, and '{1}' is named like a scenario. Put another after {0}.",
        "{0} 之后应是要写入的文件名，而 '{1}' 看起来是场景文件。请在 {0} 后另写一个文件名。", output.option, path));
  }
}

}  // namespace

void require_no_input(const Output& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (!output.path || !is_same_file(*output.path, input)) continue;
    throw InputError(text("{} would overwrite '{}', which this command reads. Name another file.",
                          "{} 会覆盖本命令要读取的 '{}'，请换一个文件名。", output.option, input));
  }
}

void require_safe_outputs(const std::vector<Output>& outputs, const std::vector<std::string>& inputs) {
  std::vector<const Output*> earlier;
  for (const Output& output : outputs) {
    if (!output.path) continue;
    require_no_input(output, inputs);
    require_no_yaml(output);
    require_writable(*output.path);
    for (const Output* other : earlier) {
      if (!lead_to_one_file(*other->path, *output.path)) continue;
      throw InputError(text("{} and {} would both write '{}'. Give each a file of its own.",
                            "{} 和 {} 都要写入 '{}'，请分别指定不同的文件。", other->option, output.option,
                            *output.path));
    }
    earlier.push_back(&output);
  }
}

std::vector<std::string> inputs_of(const ScenarioSource& source) {
  std::vector<std::string> paths{source.origin};
  if (source.answer) paths.push_back(source.answer->origin);
  for (const auto& [name, contents] : source.files) paths.push_back(path_of_named_file(source, name));
  return paths;
}

}  // namespace regionlab::cli
