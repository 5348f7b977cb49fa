// Builds a cluster, tunes it and breaks it by mouse. Each action shows the shell line that it types.
#pragma once

#include <cstdint>
#include <string>

#include "gui/frame/desk.h"
#include "gui/model/panels/sandbox_forms.h"

namespace regionlab::gui {

class Form;

class SandboxPane {
 public:
  void draw(Ui& ui, Desk& desk, Rect area);

 private:
  enum class Tab : std::uint8_t { cluster, load, settings, faults };

  void draw_cluster(Form& form);
  void draw_load(Form& form);
  void draw_dial(Form& form, const Dial& dial);
  void draw_faults(Form& form);

  Tab tab_ = Tab::cluster;
  TableForm table_;
  WorkloadForm workload_;
  FaultForm fault_;
  // The slider that is held, or whose line has yet to take effect.
  std::string held_path_;
  std::size_t held_stop_ = 0;
};

}  // namespace regionlab::gui
