#include "gui/frame/sandbox/sandbox_pane.h"

#include <fmt/format.h>

#include "gui/frame/sandbox/form.h"
#include "gui/model/panels/console_model.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kPatternMenu = "key-patterns";

const World& world_of(const Form& form) { return form.workspace().run().world(); }

void offer_patterns(Ui& ui, std::string& key, Rect row) {
  const auto known = std::ranges::find(key_patterns(), key, &KeyPattern::pattern);
  const Phrase name = known != key_patterns().end() ? known->name : Phrase{"Your own", "自定义"};
  if (!drop_down(ui, kPatternMenu, row, {.label = name})) return;
  std::vector<Offer> offers;
  for (const KeyPattern& pattern : key_patterns()) {
    offers.push_back({{Text::of(pattern.name), Text::of(pattern.effect), std::string(pattern.pattern)},
                      [&] { key = pattern.pattern; }});
  }
  draw_menu(ui, kPatternMenu, offers);
}

}  // namespace

void SandboxPane::draw(Ui& ui, Desk& desk, Rect area) {
  ui.panel(area);
  Rect title = area.cut_top(48).inset(0, 9);
  title.cut_left(16);
  title.cut_right(8);
  if (last_button(ui, "close-sandbox", title, {.icon = Icon::cross, .quiet = true}))
    desk.preferences.shows_sandbox = false;
  const Button save{.label = Phrase{"Save…", "保存…"}, .quiet = true, .lead = Icon::save};
  if (last_button(ui, "save-sandbox", title, save)) desk.errand = Errand::save;
  ui.write(title, Phrase{"Sandbox", "沙盒"}, kTitle, ui.colors().text);

  const Words tabs[] = {Phrase{"Cluster", "集群"}, Phrase{"Load", "负载"}, Phrase{"Settings", "配置"},
                        Phrase{"Faults", "故障"}};
  if (const auto tab =
          segments(ui, "sandbox-tab", area.cut_top(30, 10).inset(16, 0), tabs, static_cast<std::size_t>(tab_)))
    tab_ = static_cast<Tab>(*tab);

  area.cut_bottom(8);
  const float top = ui.begin_scrolling(fmt::format("sandbox-{}", static_cast<int>(tab_)), area.inset(2, 0)).y;
  Form form(ui, desk.workspace, {area.x + 16, top + 2, area.width - 32, kEndless});
  switch (tab_) {
    case Tab::cluster: draw_cluster(form); break;
    case Tab::load: draw_load(form); break;
    case Tab::settings:
      for (const Dial& dial : setting_dials(world_of(form))) draw_dial(form, dial);
      break;
    case Tab::faults: draw_faults(form); break;
  }
  ui.end_scrolling(form.bottom());
}

void SandboxPane::draw_cluster(Form& form) {
  Ui& ui = form.ui();
  const World& world = world_of(form);
  const auto draw_count = [&](const Rect& place, std::size_t count) {
    ui.write(place, text("{} now", "现有 {}", count), kSmall, ui.colors().muted, Align::right);
  };
  draw_count(form.heading(Icon::server, Phrase{"Region servers", "RegionServer"}),
             form.workspace().cluster().servers.size());
  const std::vector<Action> actions = actions_for({}, form.workspace().cluster(), world);
  for (const Action& action : std::span(actions).first(2)) {
    Rect row = form.row(30);
    const Button button{.label = action.label, .hint = action.refusal, .enabled = action.enabled()};
    if (ui.button("do-" + action.line, row.cut_left(row.width * 0.58F), button))
      form.workspace().player().type(action.line);
    ui.write(row, action.line, kSmallCode, ui.colors().muted, Align::right);
  }
  form.rule();

  draw_count(form.heading(Icon::table, Phrase{"Tables", "表"}), user_tables(world).size());
  form.field("table-name", Phrase{"Name", "表名"}, table_.name);
  form.field("table-families", Phrase{"Families", "列族"}, table_.families);
  form.slide("table-regions", Phrase{"Regions", "预分区"}, table_.regions, kRegionCounts.size(),
             std::to_string(kRegionCounts[table_.regions]));
  if (form.submit("create-table", table_.action(world))) workload_.table = table_.name;
  if (user_tables(world).empty() || !world.nodes(Role::workload).empty()) return;
  if (ui.button("to-load", form.row(32),
                {.label = Phrase{"Next: give it a load", "下一步：添加负载"}, .icon = Icon::next}))
    tab_ = Tab::load;
}

void SandboxPane::draw_load(Form& form) {
  const World& world = world_of(form);
  const std::vector<Dial> running = rate_dials(world);
  if (!running.empty()) {
    form.heading(Icon::clients, Phrase{"Rates", "速率"});
    for (const Dial& dial : running) draw_dial(form, dial);
    form.rule();
  }
  form.heading(Icon::plus, Phrase{"A new workload", "新负载"});
  if (!form.workspace().player().is_moving() || workload_.table.empty())
    workload_.table = workload_.chosen_table(world);
  form.choose("load-table", Phrase{"Table", "表"}, workload_.table, user_tables(world));
  offer_patterns(form.ui(), workload_.key, form.labelled(Phrase{"Row key", "行键"}));
  form.field("load-key", {}, workload_.key);
  form.slide("load-rate", Phrase{"Rate", "速率"}, workload_.rate, kRates.size(),
             format_count(kRates[workload_.rate]) + "/s");
  form.slide("load-reads", Phrase{"Reads", "读请求"}, workload_.reads, kReadPercents.size(),
             fmt::format("{}%", kReadPercents[workload_.reads]));
  form.slide("load-size", Phrase{"Value size", "值大小"}, workload_.value_size, kValueSizes.size(),
             format_count(kValueSizes[workload_.value_size]) + " B");
  if (form.submit("start-workload", workload_.action(world))) form.workspace().player().play();
}

void SandboxPane::draw_dial(Form& form, const Dial& dial) {
  Ui& ui = form.ui();
  Workspace& workspace = form.workspace();
  const bool is_held = held_path_ == dial.path;
  std::size_t stop = is_held ? held_stop_ : dial.nearest;

  Rect block = form.row(62);
  Rect title = block.cut_top(20);
  ui.explain(title, dial.path, dial.meaning);
  ui.write_last(title, is_held ? Text::verbatim(dial.stops[stop]) : dial.value, kStrong, ui.colors().text);
  ui.write(title, dial.label, kProse, ui.colors().text);
  const Slide slide = slider(ui, "dial-" + dial.path, block.cut_top(22), stop, dial.stops.size());
  ui.write(block.cut_top(16), is_held ? dial.line(stop) : dial.path, {Face::mono, 11},
           is_held ? ui.colors().accent : ui.colors().faint);

  if (slide.finished) workspace.player().type(dial.line(stop));
  if (slide.moving || slide.finished) {
    held_path_ = dial.path;
    held_stop_ = stop;
  } else if (is_held && (stop == dial.nearest || !is_console_busy(workspace.run()))) {
    held_path_.clear();
  }
}

void SandboxPane::draw_faults(Form& form) {
  Ui& ui = form.ui();
  const std::span<const FaultKind> kinds = fault_kinds();
  Rect pair;
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    if (index % 2 == 0) pair = form.row();
    const Rect place = pair.column(index % 2, 2, 5);
    if (ui.button(std::string("fault/").append(kinds[index].command), place, {.label = kinds[index].name}))
      fault_.kind = index;
    if (index == fault_.kind) ui.outline(place, ui.colors().accent, kControlRadius, 2);
  }
  form.rule();

  const FaultKind& kind = kinds[fault_.kind];
  const ClusterModel& cluster = form.workspace().cluster();
  std::vector<std::string> names;
  for (const NodeCard* card : cluster.nodes()) {
    names.push_back(card->name);
    if (form.workspace().selection == Selection(card->node)) fault_.nodes[0] = card->name;
  }
  form.remark(kind.meaning());
  const std::string target = fault_.nodes[0];
  if (kind.nodes > 0)
    form.choose("fault-node", kind.nodes == 1 ? Phrase{"Node", "节点"} : Phrase{"From", "从"}, fault_.nodes[0], names);
  if (fault_.nodes[0] != target)
    form.workspace().selection =
        cluster.nodes()[static_cast<std::size_t>(std::ranges::find(names, fault_.nodes[0]) - names.begin())]->node;
  if (kind.nodes > 1) form.choose("fault-peer", Phrase{"To", "到"}, fault_.nodes[1], names);
  if (kind.amount != FaultKind::Amount::none) {
    const bool is_factor = kind.amount == FaultKind::Amount::factor;
    form.slide("fault-amount", is_factor ? Phrase{"Slower by", "倍数"} : Phrase{"Length", "时长"}, fault_.amount,
               kind.stops().size(), std::string(kind.stops()[fault_.amount]) + (is_factor ? "×" : ""));
  }
  form.submit("inject", fault_.action(cluster, world_of(form)));
}

}  // namespace regionlab::gui
