#include "tests/window/user.h"

namespace regionlab::gui {
namespace {

TEST_CASE("a large import is announced before it holds the picture up, and a small one is not") {
  User user;
  const auto import_rows = [&](const std::string& name, int rows) {
    std::string lines;
    for (int row = 0; row < rows; ++row) lines += fmt::format("row{},{}\n", row, std::string(1000, 'x'));
    user.player().type(
        fmt::format("import_csv 'events', '{}', COLUMNS => 'HBASE_ROW_KEY,cf:v'", user.folder.write(name, lines)));
  };
  user.wait_until_idle();
  import_rows("small.csv", 3);
  CHECK_FALSE(user.workspace.progress());
  user.wait_until_idle();
  CHECK(user.console_shows("Imported 3 row(s)"));

  import_rows("large.csv", 4500);
  REQUIRE(user.workspace.progress());
  CHECK(user.workspace.progress()->holds_up_frames);
  user.wait_until_idle();
  CHECK(user.console_shows("Imported 4,500 row(s)"));
  CHECK_FALSE(user.workspace.progress());
}

}  // namespace
}  // namespace regionlab::gui
