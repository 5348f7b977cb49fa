// Watches the files that the open scenario or lesson came from, so that the window follows an editor.
#pragma once

#include <string>

#include "gui/frame/desk.h"
#include "gui/model/file_watch.h"

namespace regionlab::gui {

// The path of a scenario's or a lesson's own file, or nothing.
std::string file_of(const Choice& choice);

class SourceWatch {
 public:
  static constexpr double kSecondsBetweenLooks = 0.25;

  explicit SourceWatch(const Desk& desk) : desk_(desk) { follow(desk.workspace.choice()); }

  // What was asked for last, whether or not it has opened.
  void follow(const Choice& choice);
  // Now that it has opened, the files that it names are known.
  void renew();
  const std::string& path() const { return path_; }
  bool is_watching() const { return files_.is_watching(); }
  // True once for each change. `now` is real time.
  bool has_changed(double now);

 private:
  const Desk& desk_;
  std::string path_;
  FileWatch files_;
  std::size_t times_saved_ = 0;  // a file that the window has written itself is no news
  double next_look_at_ = 0;
};

}  // namespace regionlab::gui
