// What the pane has open, and what its main button does next.
#include "gui/lesson/lesson_pane.h"

#include "gui/lesson/pane_contents.h"
#include "gui/model/trouble.h"
#include "lab/lesson/shelf.h"
#include "lab/lesson/wording.h"

namespace regionlab::gui {

LessonPane::LessonPane(lesson::Progress& progress) : contents_(std::make_unique<Contents>(progress)) {}
LessonPane::~LessonPane() = default;

void LessonPane::open(const std::string& path_or_name, std::optional<std::size_t> step) {
  const auto lesson = lesson::load_lesson(path_or_name);
  if (step) require_step(*lesson, *step);
  contents_->open({lesson, step.value_or(step_to_resume(*lesson, contents_->progress()))});
  contents_->leave_sitting();
}

void LessonPane::start_interview() { contents_->plan_interview(); }
void LessonPane::close(Workspace& workspace) { contents_->close(workspace); }
bool LessonPane::is_open() const { return contents_->is_open(); }
bool LessonPane::is_moving() const { return contents_->is_moving(); }
void LessonPane::draw(Ui& ui, Workspace& workspace, Rect area) { contents_->draw(ui, workspace, area); }

std::size_t LessonPane::step() const {
  const LessonSession* session = contents_->session();
  return session != nullptr && session->page() ? session->page()->step : 0;
}

bool LessonPane::uses_shell() const {
  const LessonSession* session = contents_->session();
  return session != nullptr && lesson::uses_shell(session->lesson().steps[step()]);
}

void LessonPane::update(Workspace& workspace, double real_seconds, Deadline deadline) {
  contents_->update(workspace, real_seconds, deadline);
}

void LessonPane::Contents::open(const LessonSession::Start& start) {
  session_ = std::make_unique<LessonSession>(start, progress_, threads_);
  sight_.reset();
  drafts_ = drafted_from_ = {};
}

void LessonPane::Contents::attempt(Workspace& workspace, const std::function<void()>& act) {
  if (auto trouble = trouble_in(act)) workspace.notice = std::move(trouble);
}

void LessonPane::Contents::plan_interview() {
  session_.reset();
  sitting_ = lesson::Sitting{sitting_ ? sitting_->plan : lesson::InterviewPlan{}};
}

void LessonPane::Contents::close(Workspace& workspace) {
  session_.reset();
  sitting_.reset();
  workspace.operator_only = false;
  workspace.highlight.clear();
}

void LessonPane::Contents::ask_next_question(Workspace& workspace) {
  session_.reset();
  if (!sitting_->has_more()) return;
  attempt(workspace,
          [&] { open({sitting_->questions[sitting_->scores.size()], 0, sitting_->plan.minutes.has_value()}); });
}

void LessonPane::Contents::update(Workspace& workspace, double real_seconds, Deadline deadline) {
  if (session_ && sitting_ && session_->player().is_finished()) {
    sitting_->scores.push_back(session_->player().score());
    ask_next_question(workspace);
  }
  if (!session_) {
    workspace.operator_only = workspace.operator_only && !sitting_;
    return;
  }
  session_->update(workspace, real_seconds, deadline);
  const std::optional<lesson::Page>& page = session_->page();
  seconds_thinking_ = page && page->phase == lesson::Phase::thinking ? seconds_thinking_ + real_seconds : 0;
  if (page && page->edits != drafted_from_) drafts_ = drafted_from_ = page->edits;
}

LessonPane::Contents::Offer LessonPane::Contents::main_offer(Workspace& workspace) {
  if (!session_ && !sitting_->questions.empty()) return {{"Practise again", "再练一轮"}, [this] { plan_interview(); }};
  if (!session_) {
    if (pick_questions(sitting_->plan, progress_).empty()) return {{"Start", "开始"}};
    return {{"Start", "开始"}, [this, &workspace] {
              sitting_ = begin_sitting(sitting_->plan, progress_);
              ask_next_question(workspace);
            }};
  }
  Offer closing{{"Close", "关闭"}, [this, &workspace] { close(workspace); }};
  if (session_->failure()) return closing;
  if (session_->is_working() || !session_->page()) return {{"Running…", "正在运行……"}};
  if (session_->is_holding_back()) {
    return {{"Skip ahead", "跳过播放"}, [this, &workspace] { session_->skip_playback(workspace); }, false};
  }
  if (!session_->player().is_finished()) return offer_in_step(workspace);
  const auto next = lesson_after(session_->lesson());
  if (!next || sitting_) return closing;
  return {{"On to the next", "继续下一个"}, [this, next] { open({next}); }};
}

LessonPane::Contents::Offer LessonPane::Contents::offer_in_step(Workspace& workspace) {
  const lesson::Page& page = *session_->page();
  const lesson::Step& step = session_->lesson().steps[page.step];
  const auto command = [&](void (lesson::Player::*act)()) {
    return [this, &workspace, act] { (session_->player_after(workspace).*act)(); };
  };
  const bool is_acting = page.phase == lesson::Phase::acting;
  if (is_acting && !page.edits.empty() && (!step.has_fix() || drafts_ != page.edits)) {
    return {step.is_marked() ? Phrase{"Run and mark it", "运行并评分"} : Phrase{"Run this design", "运行这个设计"},
            [this] { session_->player().edit(drafts_); }};
  }
  if (is_acting && !step.has_fix()) return {label_of_solving(step), command(&lesson::Player::solve), only_waits(step)};
  Offer offer{label_of_proceeding(session_->lesson(), page), command(&lesson::Player::proceed)};
  if (page.phase == lesson::Phase::predicting && !page.choice) offer.act = nullptr;
  const bool is_last = page.phase == lesson::Phase::done && page.step + 1 == session_->lesson().steps.size();
  if (is_last && sitting_ && sitting_->scores.size() + 1 < sitting_->questions.size())
    offer.label = {"Next question", "下一题"};
  return offer;
}

}  // namespace regionlab::gui
