#include <doctest/doctest.h>

#include <filesystem>

#include "base/files.h"
#include "base/units.h"
#include "gui/frame/preference_file.h"
#include "tests/support/scratch_folder.h"

namespace regionlab::gui {
namespace {

Preferences recalled(const std::string& path, Preferences preferences = {}) {
  recall_preferences(path, preferences);
  return preferences;
}

TEST_CASE("what is changed in the window is remembered, and what a flag or the locale chose is not") {
  const test::ScratchFolder folder;
  const std::string path = folder.file("regionlab/window.ini");
  Preferences first{.language = Language::zh};
  Preferences second;
  PreferenceKeeper first_window(path, first), second_window(path, second);
  first_window.keep(first);
  CHECK(!std::filesystem::exists(path));

  first.switch_theme();
  first_window.keep(first);
  second.scale = 1.21F;
  second.reduced_motion = true;
  second_window.keep(second);
  CHECK(read_file(path, kKilobyte) == "reduced_motion = true\nscale = 1.21\ntheme = light\n");
  CHECK(recalled(path).theme == Theme::light);
  CHECK(recalled(path).language == Language::en);
  CHECK(recalled(path).scale == 1.21F);
  CHECK(recalled(path).reduced_motion);

  first.switch_language();
  first_window.keep(first);
  second.scale.reset();
  second_window.keep(second);
  CHECK(recalled(path, {.language = Language::zh}).language == Language::en);
  CHECK(!recalled(path).scale);
}

TEST_CASE("a preference file that is edited, damaged or out of reach does no harm") {
  const test::ScratchFolder folder;
  const Preferences edited = recalled(folder.write("edited.ini", "\xEF\xBB\xBFTheme=Light\r\n\r\n language = ZH \r\n"));
  CHECK(edited.theme == Theme::light);
  CHECK(edited.language == Language::zh);

  for (const std::string& contents : {std::string("theme = pink\nscale = nan\n=\n"), std::string("scale = 1e9"),
                                      std::string(100, '\0'), std::string(100'000, '=')}) {
    const std::string path = folder.write("damaged.ini", contents);
    Preferences preferences = recalled(path);
    CHECK(preferences.theme == Theme::dark);
    CHECK(!preferences.scale);
    PreferenceKeeper keeper(path, preferences);
    preferences.switch_theme();
    keeper.keep(preferences);
    CHECK(recalled(path).theme == Theme::light);
  }
  PreferenceKeeper blocked(folder.file("edited.ini/window.ini"), {});
  CHECK_NOTHROW(blocked.keep(edited));
}

}  // namespace
}  // namespace regionlab::gui
