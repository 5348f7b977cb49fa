#include "gui/views/messages/messages_view.h"

#include "gui/model/panels/event_list.h"
#include "gui/toolkit/controls.h"
#include "gui/views/charts/chart_parts.h"
#include "gui/views/messages/diagram_painter.h"

namespace regionlab::gui {
namespace {

// While the run plays, in real seconds.
constexpr float kSecondsOnShow = 4;
constexpr float kSecondsBetweenDrawings = 0.25F;
constexpr double kSecondsToWatch = 8;

constexpr Phrase kKinds[] = {{"Put", "Put"},    {"Get", "Get"},       {"Scan", "Scan"},
                             {"Retry", "重试"}, {"Region", "Region"}, {"Procedure", "Procedure"}};

std::size_t inputs_of(const Workspace& workspace) { return workspace.player().timeline().inputs().size(); }

}  // namespace

void MessagesView::draw(Ui& ui, Workspace& workspace, Rect area) {
  const bool is_other_history = std::exchange(history_, workspace.history()) != workspace.history();
  if (is_other_history) diagram_ = {};
  // A trace knows only the inputs that had been typed when it began.
  const bool is_stale = is_other_history || inputs_ != inputs_of(workspace);
  if (selection_ != workspace.selection || inputs_ != inputs_of(workspace)) chosen_kind_.reset();
  if (is_stale || selection_ != workspace.selection || has_left_diagram(ui, workspace)) {
    retrace(workspace, chosen_kind_ ? choose_subject(workspace, *chosen_kind_) : choose_subject(workspace));
  }
  work(ui, workspace);

  area = begin_panel(ui, area);
  Rect header = area.cut_top(kHeaderHeight, 10);
  draw_choices(ui, workspace, header);
  if (diagram_.rows.empty()) return draw_nothing(ui, area);
  draw_title(ui, workspace, header);

  const bool reveal = std::exchange(revealed_at_, workspace.run().now()) != workspace.run().now();
  const DiagramRow* clicked = DiagramPainter(ui, workspace, diagram_, is_of_request_, area).draw(reveal);
  if (clicked == nullptr) return;
  workspace.player().pause();
  workspace.player().seek(clicked->time.from);
  revealed_at_ = playhead_ = clicked->time.from;
  if (clicked->event != 0) selection_ = workspace.selection = clicked->event;
}

// While the run plays, a diagram stays long enough to be read.
bool MessagesView::has_left_diagram(const Ui& ui, const Workspace& workspace) {
  const Player& player = workspace.player();
  const Duration now = workspace.run().now();
  seconds_since_drawn_ += ui.frame_seconds();
  if (player.is_seeking() || now == playhead_) return false;
  if (!diagram_.rows.empty() && !is_tracing_) {
    const Window time = diagram_.time();
    if (now >= time.from && now <= time.to) {
      playhead_ = now;
      return false;
    }
  }
  if (!player.is_moving()) return true;
  const bool is_under_way = diagram_.outcome.tone == Tone::warning && now > playhead_;
  return !is_tracing_ && seconds_since_drawn_ > (diagram_.rows.empty() ? kSecondsBetweenDrawings
                                                 : is_under_way        ? 3 * kSecondsOnShow
                                                                       : kSecondsOnShow);
}

void MessagesView::retrace(const Workspace& workspace, const Subject& subject) {
  inputs_ = inputs_of(workspace);
  selection_ = workspace.selection;
  playhead_ = workspace.run().now();
  subject_ = subject;
  news_.reset();
  trace_.reset();
  seconds_since_drawn_ = 0;
  if (subject.exists()) {
    trace_.emplace(subject, workspace);
  } else {
    diagram_ = {};
  }
}

void MessagesView::work(Ui& ui, const Workspace& workspace) {
  is_tracing_ = false;
  if (!trace_) return;
  do {
    is_tracing_ = !trace_->work(workspace);
  } while (is_tracing_ && ui.has_time());
  if (is_tracing_) return ui.keep_working();
  if (news_ == trace_->news()) return;
  if (news_ && workspace.player().is_playing() && seconds_since_drawn_ < kSecondsBetweenDrawings) return;
  if (!std::exchange(news_, trace_->news())) revealed_at_.reset();
  diagram_ = trace_->diagram(workspace);
  is_of_request_ = subject_.is_request();
  if (diagram_.kind) subject_.kind = *diagram_.kind;
  seconds_since_drawn_ = 0;
  // The trouble that suggested a retry may have lain elsewhere, such as at ZooKeeper.
  if (diagram_.rows.empty() && !chosen_kind_ && subject_.kind == Subject::Kind::retry) {
    retrace(workspace, choose_subject(workspace, usual_kind(workspace.run()).value_or(Subject::Kind::write)));
    ui.keep_working();
  }
}

void MessagesView::draw_choices(Ui& ui, Workspace& workspace, Rect& row) {
  const auto current = static_cast<std::size_t>(subject_.kind);
  std::optional<std::size_t> picked;
  if (row.width >= 800) {
    const std::vector<Words> labels(std::begin(kKinds), std::end(kKinds));
    picked = segments(ui, "messages-of", row.cut_left(width_of_segments(ui, labels), 12), labels, current);
  } else {
    picked = picker(ui, "messages-of", row, {kKinds[current]}, 140, [&] {
      std::vector<MenuItem> items;
      for (const Phrase& kind : kKinds) items.push_back({.label = Text::of(kind), .selected = items.size() == current});
      return items;
    });
  }
  if (!picked) return;
  chosen_kind_ = static_cast<Subject::Kind>(*picked);
  retrace(workspace, choose_subject(workspace, *chosen_kind_));
  ui.keep_working();
}

void MessagesView::draw_title(Ui& ui, Workspace& workspace, Rect row) {
  const Button watch{
      .label = Phrase{"Watch", "慢放"},
      .hint = Phrase{"Play it from its beginning, slowly enough to follow", "从头播放，慢到可以看清每一步"},
      .lead = Icon::play};
  if (last_button(ui, "messages-watch", row, watch)) {
    const Window time = diagram_.time();
    workspace.player().seek(time.from);
    workspace.player().play_to(time.to, (time.to - time.from).seconds() / kSecondsToWatch);
  }
  const Text& outcome = diagram_.outcome.text;
  const float widest = row.width - (outcome.empty() ? 0 : ui.width_of(outcome, kSmall) + 28);
  if (subject_.kind == Subject::Kind::procedure) {
    const std::vector<const Procedure*> near = procedures_near(workspace, 16);
    const auto items = [&] {
      std::vector<MenuItem> list;
      for (const Procedure* one : near) {
        const Duration began = workspace.run().since_zero(workspace.furthest().journal().event(one->submitted).time);
        list.push_back({Text::verbatim(one->title()), {}, format_clock(began).en, true, one->id == subject_.procedure});
      }
      return list;
    };
    if (const auto index = picker(ui, "messages-procedure", row, {diagram_.title}, widest, items)) {
      workspace.show_event(near[*index]->submitted);
      workspace.selection = SelectedProcedure{near[*index]->id};
    }
  } else {
    const Rect title = row.cut_left(std::min(ui.width_of(diagram_.title, kCode) + 1, widest), 10);
    ui.write(title, diagram_.title, kCode, ui.colors().text);
    ui.name("messages-title", title);
  }
  if (!outcome.empty()) badge(ui, row, outcome, ui.colors().of(diagram_.outcome.tone));
}

void MessagesView::draw_nothing(const Ui& ui, const Rect& area) const {
  if (is_tracing_ || (trace_ && !news_)) {
    return draw_empty_state(ui, area, Icon::working, Phrase{"Tracing", "正在追踪"},
                            Phrase{"Messages are not stored, so this stretch of the run is being played again.",
                                   "消息不会被保存，所以正在重放这一段。"});
  }
  if (subject_.server) {
    return draw_empty_state(
        ui, area, Icon::request,
        text("No such request to {} near the playhead", "此刻附近没有发往 {} 的这类请求", name_of(subject_.server)),
        Phrase{"Only the selected server counts. Press Esc to look at all of them.",
               "现在只看选中的服务器。按 Esc 可查看所有服务器。"});
  }
  constexpr std::pair<Phrase, Phrase> kNothing[] = {
      {{"No put near the playhead", "此刻附近没有 Put"},
       {"Type a put in the console, and its way through the cluster shows here.",
        "在控制台里输入一条 put，这里就会显示它的全过程。"}},
      {{"No get near the playhead", "此刻附近没有 Get"},
       {"Type a get in the console, and its way through the cluster shows here.",
        "在控制台里输入一条 get，这里就会显示它的全过程。"}},
      {{"No scan near the playhead", "此刻附近没有 Scan"},
       {"Type a scan in the console, and its way through the cluster shows here.",
        "在控制台里输入一条 scan，这里就会显示它的全过程。"}},
      {{"No call to a region server has failed", "对 RegionServer 的调用还没有失败过"},
       {"Crash a server or move a region under load, and see how a client finds its way again.",
        "在有负载时让一台服务器崩溃，或移动一个 Region，看看客户端如何重新找到它。"}},
      {{"No message about this region", "没有与此 Region 有关的消息"},
       {"Select a region in any view, or write to one.", "可以在任一视图中选择一个 Region，或向它写入数据。"}},
      {{"The master has run no procedure", "Master 还没有执行过 Procedure"},
       {"A crash, a split, a move or a change to a table starts one.",
        "崩溃、分裂、移动 Region 或修改表都会启动 Procedure。"}},
  };
  const auto& [title, advice] = kNothing[static_cast<std::size_t>(subject_.kind)];
  draw_empty_state(ui, area, Icon::request, title, advice);
}

}  // namespace regionlab::gui
