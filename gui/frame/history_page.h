// A recording that this release no longer replays: all that it holds, as it was stored, and an offer to run it afresh.
#pragma once

#include <string>
#include <vector>

#include "gui/frame/desk.h"
#include "lab/results/history.h"

namespace regionlab::gui {

class HistoryPage {
 public:
  // Throws InputError.
  HistoryPage(std::string path, Text why);

  void draw(Ui& ui, Desk& desk, Rect area);
  const History& history() const { return history_; }

 private:
  enum class Tab : std::uint8_t { events, shell, scenario };
  struct Line {
    std::optional<Duration> time;
    Text words;
    Tone tone = Tone::plain;
    const History::Event* event = nullptr;
  };

  void draw_banner(Ui& ui, Desk& desk, Rect& area) const;
  void draw_chart(Ui& ui, Rect area);
  void draw_lines(Ui& ui, Rect area);
  void draw_summary(Ui& ui, const Rect& area);
  void draw_selected(const Ui& ui, Rect& area) const;
  void choose_lines();

  std::string path_;
  Text why_;
  History history_;
  Tab tab_ = Tab::events;
  std::string words_;
  std::vector<Line> lines_;
  std::optional<std::size_t> reveal_;
  const History::Event* selected_ = nullptr;
};

}  // namespace regionlab::gui
