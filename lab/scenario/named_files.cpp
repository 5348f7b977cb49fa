#include "lab/scenario/named_files.h"

#include <algorithm>
#include <filesystem>

#include "base/errors.h"
#include "base/files.h"
#include "lab/data/csv_table.h"
#include "lab/shell/imported_files.h"
#include "lab/shipped/shipped.h"

namespace regionlab {
namespace {

// Null for a scenario of the user's own, even if it is a copy of a shipped one.
const ShippedFile* shipped_origin(const ScenarioSource& source) {
  if (std::error_code error; std::filesystem::is_regular_file(source.origin, error)) return nullptr;
  const auto found = std::ranges::find_if(shipped_files(), [&](const ShippedFile& file) {
    return file.path == source.origin || (file.name() == source.origin && file.text == source.text);
  });
  return found == shipped_files().end() ? nullptr : &*found;
}

// A scenario that was written on Windows must also run elsewhere.
std::string beside(std::string_view file, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return (std::filesystem::path(file).parent_path() / name).generic_string();
}

const ShippedFile* shipped_beside(const ScenarioSource& source, const std::string& name) {
  const ShippedFile* origin = shipped_origin(source);
  if (origin == nullptr) return nullptr;
  return find_shipped_file(std::filesystem::path(beside(origin->path, name)).lexically_normal().generic_string());
}

// It shares the scenario's copy, and keeps the scenario alive.
std::shared_ptr<const std::string> held_by(const std::shared_ptr<const Scenario>& scenario, const std::string& name) {
  if (scenario == nullptr || !scenario->source.files.contains(name)) return nullptr;
  return {scenario, &scenario->source.files.at(name)};
}

}  // namespace

std::string path_of_named_file(const ScenarioSource& source, const std::string& name) {
  return beside(source.origin, name);
}

const std::string& read_named_file(ScenarioSource& source, const std::string& name, std::int64_t most_bytes) {
  if (const auto held = source.files.find(name); held != source.files.end()) return held->second;
  if (source.sealed) {
    throw InputError(text("An answer cannot read '{:.80}', nor any other file of its own.",
                          "答案不能读取 '{:.80}'，也不能读取其他任何自带的文件。", name));
  }
  const ShippedFile* shipped = shipped_beside(source, name);
  std::string contents =
      shipped != nullptr ? std::string(shipped->text) : read_file(path_of_named_file(source, name), most_bytes);
  return source.files[name] = std::move(contents);
}

std::vector<Attachment> attachments_of(const Script& script, const std::shared_ptr<const Scenario>& scenario) {
  std::vector<Attachment> files;
  for (const std::string& name : shell::imported_files(script.text)) files.push_back({name, held_by(scenario, name)});
  return files;
}

std::vector<Attachment> read_attachments(std::string_view typed, const std::shared_ptr<const Scenario>& scenario) {
  std::vector<Attachment> files;
  for (const std::string& name : shell::imported_files(typed)) {
    Attachment& file = files.emplace_back(name, held_by(scenario, name));
    if (file.contents != nullptr) continue;
    try {
      if (scenario != nullptr && scenario->source.sealed) continue;
      file.contents = std::make_shared<const std::string>(read_file(name, kMaxDataFileSize));
    } catch (const InputError& error) {
      file.problem = error.message();
    }
  }
  return files;
}

}  // namespace regionlab
