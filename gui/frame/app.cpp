#include "gui/frame/app.h"

#include <functional>
#include <future>

#include "gui/frame/help_sheet.h"
#include "gui/frame/shortcuts.h"
#include "gui/model/opening.h"
#include "gui/model/trouble.h"
#include "lab/glossary/glossary.h"

namespace regionlab::gui {
namespace {

constexpr Point kDesignSize{1600, 900};
constexpr Point kSnugLayout{1280, 720};
constexpr Point kSmallestLayout{1100, 600};  // scaling up stops here, where everything still fits
constexpr float kPictureWidth = 2400;        // in pixels

constexpr int kSettlingFrames = 3;  // ImGui takes up focus, scrolling and popups a frame or two late
constexpr double kFrameSeconds = 1.0 / 60;
constexpr double kLongestStep = 0.25;
// The simulation gets as long as drawing takes, within these bounds.
constexpr double kShortestSlice = 0.008, kLongestSlice = 0.04;

// Unless the user has chosen one, it grows with the window, and with the monitor's density while that leaves room.
float scale_for(const Window& window, std::optional<float> chosen) {
  const WindowSize size = window.size();
  const auto fit = [&](Point layout) { return std::min(real(size.width) / layout.x, real(size.height) / layout.y); };
  const float usual = std::max({fit(kDesignSize), std::min(window.magnification(), fit(kSnugLayout)), 1.0F});
  return std::min(chosen.value_or(usual), fit(kSmallestLayout));
}

// The picture stands still meanwhile, but the system's events are taken, so that it does not offer to end the program.
void do_while_answering(Window& window, const std::function<void()>& work) {
  std::future<void> done = std::async(std::launch::async, work);
  while (done.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) window.wait_for_input(0);
  done.get();
}

}  // namespace

App::App(Window& window, Workspace& workspace, const Preferences& preferences, std::string progress_path)
    : window_(window),
      desk_{workspace, preferences},
      progress_(std::move(progress_path)),
      frames_owed_(kSettlingFrames) {}

bool App::is_busy() const {
  const bool is_asked = desk_.departure || desk_.errand || desk_.workspace.wish || desk_.workspace.wish_beside;
  return is_asked || desk_.workspace.is_busy() || desk_.side_by_side.is_busy() || lesson_.is_moving();
}

bool App::is_idle() const { return frames_owed_ == 0 && !ui_.is_moving() && !is_busy(); }

void App::frame(double patience) {
  const bool was_idle = is_idle();
  if (watch_.is_watching()) patience = std::min(patience, SourceWatch::kSecondsBetweenLooks);
  if (window_.wait_for_input(was_idle ? patience : last_frame_at_ + kFrameSeconds - Window::clock()))
    frames_owed_ = kSettlingFrames;
  const double began = Window::clock();
  if (watch_.has_changed(began)) reload();
  if (is_idle()) return;

  const double elapsed = was_idle ? 0 : std::min(began - last_frame_at_, kLongestStep);
  last_frame_at_ = began;
  frames_owed_ = is_busy() ? kSettlingFrames : std::max(frames_owed_ - 1, 0);
  const Deadline deadline{Window::clock, began + std::clamp(draw_seconds_, kShortestSlice, kLongestSlice)};
  if (const std::optional<Progress> progress = desk_.workspace.progress(); progress && progress->holds_up_frames) {
    do_while_answering(window_, [&] { update(elapsed, deadline); });
  } else {
    update(elapsed, deadline);
  }

  const double simulated = Window::clock();
  draw();
  draw_seconds_ = Window::clock() - simulated;
  if (const std::optional<std::string> path = doorman_.take_picture_path()) export_picture(*path);
}

void App::draw_still() {
  for (int owed = kSettlingFrames; owed > 0; owed = ui_.is_working() || is_busy() ? kSettlingFrames : owed - 1) {
    desk_.workspace.player().pause();
    update(0, {});
    draw();
  }
}

void App::update(double seconds, Deadline deadline) {
  Workspace& workspace = desk_.workspace;
  if (desk_.page != Page::run && workspace.player().is_playing()) workspace.player().pause();
  lesson_.update(workspace, seconds, deadline);
  workspace.update(desk_.side_by_side.is_behind() ? 0 : seconds, deadline);
  note_arrival();
  if (!deadline.is_never()) deadline.at = Window::clock() + kShortestSlice;
  desk_.side_by_side.update(deadline);
  if (workspace.wish) desk_.departure = *std::exchange(workspace.wish, {});
  if (workspace.wish_beside) desk_.side_by_side.open(*std::exchange(workspace.wish_beside, {}));
}

void App::go(const Departure& departure) {
  if (const auto* choice = std::get_if<Choice>(&departure)) {
    left_history_ = desk_.workspace.history();
    desk_.workspace.open(*choice);
    watch_.follow(*choice);
  } else if (std::holds_alternative<Quit>(departure)) {
    closed_ = true;
  } else {
    enter_lesson(departure);
  }
}

void App::enter_lesson(const Departure& departure) {
  desk_.workspace.notice = trouble_in([&] {
    const auto* lesson = std::get_if<ToLesson>(&departure);
    if (lesson == nullptr) return lesson_.start_interview();
    lesson_.open(lesson->path_or_name, lesson->step > 0 ? std::optional(lesson->step - 1) : std::nullopt);
  });
  if (desk_.workspace.notice) return;
  desk_.workspace.cancel();
  desk_.side_by_side.close();
  desk_.page = Page::run;
  desk_.has_run = desk_.in_lesson = true;
  left_history_.reset();
  const auto* lesson = std::get_if<ToLesson>(&departure);
  watch_.follow({.source = lesson != nullptr ? lesson->path_or_name : ""});
}

void App::leave_lesson() {
  desk_.page = Page::gallery;
  watch_.follow({});
}

// Only once the new run has opened is the old one left, with its lesson and its second run.
void App::note_arrival() {
  Workspace& workspace = desk_.workspace;
  if (auto outdated = std::exchange(workspace.outdated_recording, {})) {
    workspace.notice = trouble_in([&] { history_page_.emplace(outdated->first, outdated->second); });
    desk_.page = history_page_ ? Page::history : desk_.has_run ? Page::run : Page::gallery;
  }
  if (!left_history_ || workspace.is_opening() || std::exchange(left_history_, {}) == workspace.history()) return;
  desk_.side_by_side.close();
  lesson_.close(workspace);
  desk_.in_lesson = false;
  desk_.page = Page::run;
  desk_.has_run = true;
  if (workspace.choice().source == kSandbox) {
    desk_.preferences.shows_sandbox = true;
    workspace.player().pause();
  }
  watch_.renew();
}

void App::reload() {
  Workspace& workspace = desk_.workspace;
  notice_.forget_excerpt();
  if (desk_.in_lesson) {
    desk_.departure = ToLesson{watch_.path(), lesson_.step() + 1};
  } else if (file_of(workspace.choice()) == watch_.path()) {
    workspace.reload();
  } else {
    desk_.departure = Choice{.source = watch_.path()};  // it failed to open, or has been saved over and then edited
  }
  frames_owed_ = kSettlingFrames;
}

void App::draw() {
  const Preferences& preferences = desk_.preferences;
  const bool names_run = desk_.page == Page::run && !desk_.workspace.operator_only;
  window_.set_title(names_run ? desk_.workspace.run().scenario().name.in(preferences.language) + " - regionlab"
                              : "regionlab");
  window_.set_full_screen(preferences.full_screen);
  window_.begin_frame();
  const std::optional<Departure> departure = build_frame();
  window_.end_frame(ui_.colors().backdrop);
  if (departure) go(*departure);
}

std::optional<Departure> App::build_frame() {
  const Preferences& preferences = desk_.preferences;
  Rect area = ui_.begin_frame(
      {preferences.theme, preferences.language, scale_for(window_, preferences.scale), preferences.reduced_motion});
  for (const std::string& path : window_.take_dropped_files()) desk_.departure = departure_to_file(path);
  if (window_.take_close_request()) desk_.departure = Quit{};

  ui_.point_at(desk_.page == Page::run ? std::string_view(desk_.workspace.highlight) : "");
  top_bar_.draw(ui_, desk_, area.cut_top(area.height > 800 ? 50 : 44));
  draw_page(area.inset(kGap));
  toast_.draw(ui_, desk_, area);
  explain_term();
  draw_help_sheet(ui_);
  palette_.draw(ui_, desk_, progress_);
  std::optional<Departure> departure = doorman_.draw(ui_, desk_);
  ui_.move_focus();
  handle_shortcuts(ui_, desk_);
  ui_.end_frame();
  return departure;
}

void App::draw_page(Rect area) {
  if (desk_.page != Page::gallery) gallery_.forget();
  if (desk_.page == Page::run) {
    desk_.lesson_uses_shell = lesson_.uses_shell();
    lesson_.draw(ui_, desk_.workspace, run_page_.draw(ui_, desk_, notice_, area));
    if (std::exchange(desk_.in_lesson, lesson_.is_open()) && !desk_.in_lesson) leave_lesson();
    return;
  }
  notice_.draw(ui_, desk_.workspace, area);
  desk_.page == Page::gallery ? gallery_.draw(ui_, desk_, progress_, area) : history_page_->draw(ui_, desk_, area);
}

// The one on which the mouse rests.
void App::explain_term() {
  const PointedText* text = ui_.unexplained_text();
  if (text == nullptr) return;
  for (const Mention& mention : find_mentions(text->line)) {
    if (mention.offset <= text->offset && text->offset < mention.offset + mention.length)
      ui_.tooltip({.rested = true}, mention.entry->name, mention.entry->meaning);
  }
}

// The whole window is drawn again off screen, finer, and the view is cut out of it.
void App::export_picture(const std::string& path) {
  const auto draw_frames = [&] {
    for (int frame = 0; frame < kSettlingFrames; ++frame) draw();
  };
  desk_.workspace.notice.reset();
  draw_frames();
  const Rect view = ui_.find("view").value_or(Rect{}).inset(-kGap / 2);
  const float scale = ui_.scale();
  const std::optional<Status> trouble = trouble_in([&] {
    window_.save_part(path, {view.x * scale, view.y * scale, view.width * scale, view.height * scale},
                      std::max(kPictureWidth / (view.width * scale), 1.0F), draw_frames);
  });
  desk_.workspace.notice = trouble.value_or(Status{text("Exported {}", "已导出 {}", path), Tone::good});
  frames_owed_ = kSettlingFrames;
}

}  // namespace regionlab::gui
