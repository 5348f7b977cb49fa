#include "gui/model/opening.h"
#include "gui/model/panels/gallery_model.h"
#include "gui/model/panels/sandbox_forms.h"
#include "lab/lesson/shelf.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {
namespace {

TEST_CASE("the sandbox's forms build a loaded cluster from an empty one") {
  Sandbox box;
  box.workspace.open({.source = std::string(kSandbox), .plays = false});
  box.settle();
  const auto world = [&]() -> const World& { return box.workspace.run().world(); };
  CHECK(WorkloadForm{}.action(world()).refusal.en == "Create a table first.");
  CHECK(!TableForm{.families = " , "}.action(world()).enabled());

  box.type("add_server");
  box.type(TableForm{.name = " t ", .families = "a, b"}.action(world()).line);
  CHECK(user_tables(world()) == std::vector<std::string>{"t"});
  CHECK(!TableForm{.name = "t"}.action(world()).enabled());
  for (const KeyPattern& key : key_patterns())
    box.type(WorkloadForm{.key = std::string(key.pattern), .rate = 2}.action(world()).line);
  box.type(WorkloadForm{.key = "{choice('it', 'is')}_{seq}", .rate = 2, .reads = 0}.action(world()).line);
  box.seek(box.workspace.run().now() + 3_s);
  CHECK(box.errors() == "");
  CHECK(box.cluster().clients.members.size() == key_patterns().size() + 1);
  CHECK(box.workspace.run().verdict().operations > 200);
}

TEST_CASE("every slider can be set to both of its ends, and then stands there") {
  Sandbox box;
  box.seek(1_s);
  const auto dials = [&] {
    std::vector<Dial> all = setting_dials(box.workspace.run().world());
    all.append_range(rate_dials(box.workspace.run().world()));
    return all;
  };
  for (std::size_t index = 0; index < dials().size(); ++index) {
    for (const std::size_t stop : {std::size_t{0}, dials()[index].stops.size() - 1}) {
      CAPTURE(dials()[index].line(stop));
      box.type(dials()[index].line(stop));
      box.seek(box.workspace.run().now() + 1100_ms);
      CHECK(dials()[index].nearest == stop);
    }
  }
  CHECK(box.errors() == "");
}

TEST_CASE("the shell accepts every kind of fault that the sandbox offers") {
  Sandbox box;
  box.seek(2_s);
  for (std::size_t kind = 0; kind < fault_kinds().size(); ++kind) {
    box.player().switch_to(0, 1_s);
    box.settle();
    const Action action = FaultForm{.kind = kind}.action(box.cluster(), box.workspace.run().world());
    CAPTURE(action.line);
    CHECK(action.enabled() == (action.line != "heal"));
    CHECK(!fault_kinds()[kind].meaning().zh.empty());
    box.type(action.line);
    CHECK(box.errors() == "");
  }
}

TEST_CASE("the gallery leads with the first lesson, then with the one that was begun, and searches both languages") {
  lesson::Progress progress;
  const lesson::Lesson& first = *lesson::shipped_lessons().front();
  CHECK(look_at_gallery(progress).next_lesson->name == first.name);
  CHECK(look_at_gallery(progress).sights.size() == 4);
  progress.reach(first, 2);
  CHECK(look_at_gallery(progress).next_lesson->standing.text.en.starts_with("Step 2 of"));
  progress.finish(first, std::nullopt);
  const GalleryModel gallery = look_at_gallery(progress);
  CHECK(gallery.rooms.front().finished() == 1);
  CHECK(gallery.next_lesson.value_or(Exhibit{}).name != first.name);

  const auto finds_replay = [&](std::string_view words) {
    return std::ranges::any_of(gallery.search(words), [](const ExhibitRow& row) {
      return std::ranges::contains(row.exhibits, "wal-replay", &Exhibit::name);
    });
  };
  CHECK(finds_replay("CRASH wal"));
  CHECK(finds_replay("回放"));
  CHECK(!finds_replay("wal zebra"));
}

}  // namespace
}  // namespace regionlab::gui
