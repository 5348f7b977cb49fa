// A sequence diagram of one request, region or procedure.
#pragma once

#include "gui/model/messages/trace.h"
#include "gui/views/view.h"

namespace regionlab::gui {

class MessagesView final : public View {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area) override;

 private:
  bool has_left_diagram(const Ui& ui, const Workspace& workspace);
  void retrace(const Workspace& workspace, const Subject& subject);
  void work(Ui& ui, const Workspace& workspace);
  void draw_choices(Ui& ui, Workspace& workspace, Rect& row);
  void draw_title(Ui& ui, Workspace& workspace, Rect row);
  void draw_nothing(const Ui& ui, const Rect& area) const;

  std::optional<Subject::Kind> chosen_kind_;  // by the user

  // What the subject was chosen for.
  std::uint64_t history_ = 0;
  std::size_t inputs_ = 0;
  Selection selection_;
  Duration playhead_;

  Subject subject_;
  std::optional<Trace> trace_;
  bool is_tracing_ = false;
  std::optional<std::size_t> news_;  // of the trace, when the diagram was drawn
  float seconds_since_drawn_ = 0;
  Diagram diagram_;  // of the subject, or until that has been traced, of the one before
  bool is_of_request_ = true;
  std::optional<Duration> revealed_at_;
};

}  // namespace regionlab::gui
