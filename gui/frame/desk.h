// What the frame's panels share beside the Workspace: which page is up, and what the user has asked the App to do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gui/frame/preferences.h"
#include "gui/model/side_by_side.h"
#include "gui/views/view.h"

namespace regionlab::gui {

enum class Page : std::uint8_t { gallery, run, history };

struct ToLesson {
  std::string path_or_name;
  std::size_t step = 0;
};
struct ToInterview {};
struct Quit {};
// Each leaves the present run behind, so the user is first asked about unsaved work.
using Departure = std::variant<Choice, ToLesson, ToInterview, Quit>;

// Each needs a file's name.
enum class Errand : std::uint8_t { open, save, export_picture };

struct Desk {
  Workspace& workspace;
  Preferences preferences;
  std::vector<ViewTab> views = make_views();
  SideBySide side_by_side{workspace};

  Page page = Page::run;
  bool has_run = true;  // false while the workspace holds only a stand-in
  bool in_lesson = false;
  bool lesson_uses_shell = false;
  std::optional<Departure> departure;
  std::optional<Errand> errand;

  // In a drill, only those that an operator would have.
  bool offers(const ViewTab& tab) const { return !workspace.operator_only || tab.is_for_operators; }
};

// The names of menus, sheets and fields that one panel draws and others open.
inline constexpr std::string_view kHelpSheet = "help-sheet";
inline constexpr std::string_view kPaletteSheet = "palette";
inline constexpr std::string_view kScenarioMenu = "scenario";
inline constexpr std::string_view kVariantMenu = "variant";
inline constexpr std::string_view kCompareMenu = "compare";
inline constexpr std::string_view kUntilMenu = "until";
inline constexpr std::string_view kConsoleField = "console";
inline constexpr std::string_view kFilterField = "filter";
inline constexpr std::string_view kSearchField = "search";

}  // namespace regionlab::gui
