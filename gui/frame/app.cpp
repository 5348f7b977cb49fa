#include "gui/frame/app.h"

#include "gui/frame/keyboard.h"
#include "gui/frame/transport.h"
#include "gui/model/actions.h"

namespace regionlab::gui {
namespace {

constexpr float kGap = 8;
constexpr Point kDesignSize{1600, 900};
constexpr Point kSmallestLayout{1060, 590};  // scaling up stops here, where everything still fits

constexpr int kSettlingFrames = 3;  // ImGui takes up focus, scrolling and popups a frame or two late
constexpr double kFrameSeconds = 1.0 / 60;
constexpr double kLongestStep = 0.25;
// The simulation gets as long as drawing takes, within these bounds.
constexpr double kShortestSlice = 0.008, kLongestSlice = 0.04;

float scale_for(WindowSize size, std::optional<float> chosen) {
  const auto fit = [&](Point layout) { return std::min(real(size.width) / layout.x, real(size.height) / layout.y); };
  return std::max(std::min(chosen.value_or(std::max(fit(kDesignSize), 1.0F)), fit(kSmallestLayout)), 0.5F);
}

}  // namespace

App::App(Window& window, Workspace& workspace, const Preferences& preferences)
    : window_(window), workspace_(workspace), preferences_(preferences), frames_owed_(kSettlingFrames) {}

bool App::is_idle() const {
  return frames_owed_ == 0 && !ui_.is_moving() && !workspace_.player().is_moving() && !workspace_.is_opening();
}

void App::frame(double patience) {
  const bool was_idle = is_idle();
  if (window_.wait_for_input(was_idle ? patience : last_frame_at_ + kFrameSeconds - Window::clock())) {
    frames_owed_ = kSettlingFrames;
  }
  if (is_idle()) return;

  const double began = Window::clock();
  const double elapsed = was_idle ? 0 : std::min(began - last_frame_at_, kLongestStep);
  last_frame_at_ = began;
  frames_owed_ =
      workspace_.player().is_moving() || workspace_.is_opening() ? kSettlingFrames : std::max(frames_owed_ - 1, 0);
  workspace_.update(elapsed, {Window::clock, began + std::clamp(draw_seconds_, kShortestSlice, kLongestSlice)});

  const double simulated = Window::clock();
  draw();
  draw_seconds_ = Window::clock() - simulated;
}

void App::draw_still() {
  for (int owed = kSettlingFrames; owed > 0; owed = ui_.is_working() ? kSettlingFrames : owed - 1) {
    workspace_.update(0, {});
    draw();
  }
}

void App::draw() {
  window_.set_title(workspace_.run().scenario().name.in(preferences_.language) + " - regionlab");
  window_.begin_frame();
  const Rect area = ui_.begin_frame({preferences_.theme, preferences_.language,
                                     scale_for(window_.size(), preferences_.scale), preferences_.reduced_motion});
  for (const std::string& path : window_.take_dropped_files()) top_bar_.open(ui_, workspace_, {path});
  if (const auto wish = std::exchange(workspace_.wish, {})) top_bar_.open(ui_, workspace_, *wish);
  draw_panels(area);
  draw_actions_menu();
  draw_help_sheet(ui_);
  ui_.move_focus();
  handle_shortcuts({ui_, workspace_, preferences_, views_});
  ui_.end_frame();
  window_.end_frame(ui_.colors().backdrop);
}

void App::draw_panels(Rect area) {
  top_bar_.draw(ui_, workspace_, preferences_, views_, area.cut_top(area.height > 800 ? 50 : 44));
  area = area.inset(kGap);
  if (preferences_.shows_console) draw_lower_panels(area);
  draw_transport(ui_, workspace_, preferences_, area.cut_bottom(transport_height(workspace_), kGap));
  if (workspace_.notice) draw_notice(area);
  if (preferences_.shows_inspector)
    inspector_.draw(ui_, workspace_, area.cut_right(std::clamp(area.width * 0.225F, 260.0F, 400.0F), kGap));
  views_[index_of_view(views_, workspace_.view)].view->draw(ui_, workspace_, area);
}

// Their upper edge can be dragged.
void App::draw_lower_panels(Rect& area) {
  const Rect whole = area;
  const Rect lower =
      area.cut_bottom(std::clamp(whole.height * lower_share_, 88.0F, std::max(whole.height - 330, 88.0F)));
  const Rect edge = area.cut_bottom(kGap);
  const Touch touch = ui_.touch("divider", edge);
  ui_.fill(Rect::around(edge.center(), 44, 3), touch.hovered || touch.held ? ui_.colors().accent : ui_.colors().line,
           1.5F);
  if (touch.dragged) lower_share_ = share_of(whole.bottom() - ui_.mouse().y - kGap / 2, whole.height);

  Rect log = lower;
  console_.draw(ui_, workspace_, log.cut_left(lower.width * 0.44F, kGap));
  event_log_.draw(ui_, workspace_, preferences_, log);
}

void App::draw_notice(Rect& area) {
  const Status notice = *workspace_.notice;
  const Color color = ui_.colors().of(notice.tone);
  const std::vector<std::string_view> lines = ui_.wrap(notice.text, kBody, area.width - 90);
  const std::size_t shown = std::min<std::size_t>(lines.size(), 6);
  Rect banner = area.cut_top(kBody.line_height() * real(shown) + 18, kGap);
  ui_.fill(banner, color.faded(0.16F), kPanelRadius);
  draw_icon(ui_, Icon::alert, banner.cut_left(42).center(), 15, color);
  if (ui_.button("dismiss", banner.cut_right(40).with_height(30).inset(5, 0), {.icon = Icon::cross, .quiet = true})) {
    workspace_.notice.reset();
  }
  banner.cut_top(9);
  for (const std::string_view line : std::span(lines).first(shown))
    ui_.write(banner.cut_top(kBody.line_height()), line, kBody, ui_.colors().text);
}

void App::draw_actions_menu() {
  if (!ui_.is_open(kActionsMenu)) return;
  const std::vector<Action> actions = actions_for(workspace_.selection, workspace_.cluster(), workspace_.run().world());
  std::vector<MenuItem> items;
  items.reserve(actions.size());
  for (const Action& action : actions) items.push_back({action.label, action.refusal, action.line, action.enabled()});
  if (const auto index = ui_.menu(kActionsMenu, items)) workspace_.player().type(actions[*index].line);
}

}  // namespace regionlab::gui
