#include "gui/frame/source_watch.h"

#include <filesystem>

#include "gui/model/opening.h"
#include "lab/scenario/named_files.h"

namespace regionlab::gui {

std::string file_of(const Choice& choice) {
  std::error_code none;
  const bool has_one = !choice.text && !is_recording(choice) && std::filesystem::is_regular_file(choice.source, none);
  return has_one ? choice.source : "";
}

void SourceWatch::follow(const Choice& choice) {
  path_ = file_of(choice);
  renew();
}

void SourceWatch::renew() {
  if (path_.empty()) return files_.watch({});
  std::vector<std::string> paths{path_};
  if (desk_.in_lesson) paths.push_back(std::filesystem::path(path_).replace_extension(".zh.md").string());
  const ScenarioSource& source = desk_.workspace.run().scenario().source;
  for (const auto& [name, contents] : source.files) {
    if (source.origin == path_) paths.push_back(path_of_named_file(source, name));
  }
  files_.watch(std::move(paths));
}

bool SourceWatch::has_changed(double now) {
  if (std::exchange(times_saved_, desk_.workspace.times_saved()) != desk_.workspace.times_saved()) renew();
  if (now < next_look_at_) return false;
  next_look_at_ = now + kSecondsBetweenLooks / 2;
  return files_.has_changed();
}

}  // namespace regionlab::gui
