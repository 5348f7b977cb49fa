// What the lesson's pane holds. It is apart from lesson_pane.h so that the frame need not know of lessons' insides.
#pragma once

#include <optional>
#include <vector>

#include "gui/lesson/interview_pages.h"
#include "gui/lesson/lesson_pane.h"
#include "gui/model/lesson_session.h"

namespace regionlab::gui {

class LessonPane::Contents {
 public:
  explicit Contents(lesson::Progress& progress) : progress_(progress) {}

  // What is open, in lesson_pane.cpp
  void open(const LessonSession::Start& start);
  void plan_interview();
  void leave_sitting() { sitting_.reset(); }
  void close(Workspace& workspace);
  const lesson::Progress& progress() const { return progress_; }
  bool is_open() const { return session_ || sitting_; }
  void update(Workspace& workspace, double real_seconds, Deadline deadline);
  const LessonSession* session() const { return session_.get(); }
  bool is_moving() const { return session_ && session_->is_moving(); }

  // Drawing it, in pane_drawing.cpp
  void draw(Ui& ui, Workspace& workspace, Rect area);

 private:
  // A button of the footer.
  struct Offer {
    Phrase label;
    std::function<void()> act;  // none: it is disabled
    bool is_primary = true;
  };
  // What a page has shown so far. When this changes, the pane scrolls to what is new.
  struct Sight {
    std::size_t step = 0;
    lesson::Phase phase = lesson::Phase::done;
    std::size_t hints = 0;
    const void* grade = nullptr;

    bool operator==(const Sight&) const = default;
  };

  void ask_next_question(Workspace& workspace);
  // A mistake, as in a file that has changed meanwhile, becomes the notice.
  static void attempt(Workspace& workspace, const std::function<void()>& act);
  Offer main_offer(Workspace& workspace);
  Offer offer_in_step(Workspace& workspace);

  void draw_header(Ui& ui, Rect& area) const;
  void draw_body(Ui& ui, Workspace& workspace, const Rect& area);
  void draw_step(Column& column, Workspace& workspace);
  void draw_ending(Column& column);
  void draw_footer(Ui& ui, Workspace& workspace, Rect row);
  void take_keys(Ui& ui, Workspace& workspace, std::span<const std::string> commands);

  lesson::Progress& progress_;
  LessonThreads threads_;
  std::unique_ptr<LessonSession> session_;
  std::optional<lesson::Sitting> sitting_;  // without questions while it is being planned

  std::vector<lesson::Edit> drafts_, drafted_from_;
  double seconds_thinking_ = 0;
  std::optional<Sight> sight_;
  float scroll_to_ = 0;  // from the top of the page
  int frames_to_scroll_ = 0;
};

}  // namespace regionlab::gui
