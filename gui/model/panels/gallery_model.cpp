#include "gui/model/panels/gallery_model.h"

#include <fmt/format.h>

#include "gui/model/geometry.h"
#include "gui/model/panels/search.h"
#include "lab/lesson/shelf.h"
#include "lab/scenario/scenario.h"
#include "lab/shipped/library.h"

namespace regionlab::gui {
namespace {

using lesson::Kind;

constexpr std::string_view kSights[] = {"wal-replay", "region-split", "minor-and-major", "time-first-keys"};

// In the order of Kind.
constexpr Phrase kPurposes[] = {
    {"Predict what will happen, make it happen, and see why. Each takes a few minutes.",
     "先预测，再动手，最后看清原因。每课只需几分钟。"},
    {"Things that are often said about HBase, each put to the test.", "关于 HBase 的常见说法，逐条用实验检验。"},
    {"Answer aloud, compare with a model answer, and watch the proof run.",
     "先口头作答，再对照参考答案，并观看实验验证。"},
    {"Design a table for a workload, and have the design marked.", "为给定的负载设计表结构，由系统评分。"},
    {"Something is wrong, and you see only what an operator would. Find it, and mend it.",
     "集群出了问题，而你只能看到运维人员能看到的信息。找出原因并修复它。"},
};

Exhibit exhibit_of(const lesson::Lesson& lesson, const lesson::Progress& progress) {
  const Phrase kind = lesson::label_of(lesson.kind).one;
  const lesson::Standing standing = progress.standing(lesson);
  const std::size_t steps = lesson.steps.size();
  Exhibit exhibit{lesson.name, true, lesson.number > 0 ? text("{} {}", "{} {}", kind, lesson.number) : Text::of(kind),
                  lesson.title, lesson.summary};
  exhibit.room = lesson::label_of(lesson.kind).name;
  if (standing.finished) {
    exhibit.done = 1;
    exhibit.standing = {standing.best_score ? text("Done · {:.0f}%", "已完成 · {:.0f}%", *standing.best_score * 100)
                                            : Text{"Done", "已完成"},
                        Tone::good};
  } else if (standing.step > 0) {
    exhibit.done = share_of(standing.step, steps + 1);
    exhibit.standing = {text("Step {} of {}", "第 {} / {} 步", standing.step, steps), Tone::busy};
  } else if (steps > 1) {
    exhibit.standing = {text("{} steps", "{} 步", steps), Tone::muted};
  }
  return exhibit;
}

Text topic_of(const lesson::Lesson& lesson) {
  const auto topic = std::ranges::find(lesson::interview_topics(), lesson.topic, &lesson::Label::name);
  return topic == lesson::interview_topics().end() ? Text{} : Text::of(topic->one);
}

Room room_of(Kind kind, const lesson::Progress& progress) {
  const lesson::Label& label = lesson::label_of(kind);
  Room room{std::string(label.name), Text::of(label.many), Text::of(kPurposes[static_cast<std::size_t>(kind)])};
  for (const auto& lesson : lesson::shipped_lessons()) {
    if (lesson->kind != kind) continue;
    const auto row = std::ranges::find(room.rows, topic_of(*lesson), &ExhibitRow::title);
    (row == room.rows.end() ? room.rows.emplace_back(topic_of(*lesson)) : *row)
        .exhibits.push_back(exhibit_of(*lesson, progress));
  }
  return room;
}

Room scenario_room() {
  Room room{"scenario",
            {"Scenarios", "场景"},
            {"Ready-made runs. Watch one, break it, rewind it, or set two of its variants side by side.",
             "现成的运行场景。可以观看、注入故障、倒回重来，或把两个变体并排对比。"}};
  for (const Shelf& shelf : library_shelves()) {
    ExhibitRow& row = room.rows.emplace_back(Text::of(shelf.topic.title));
    for (const auto& scenario : shelf.scenarios) {
      const std::size_t variants = scenario->variants.size();
      row.exhibits.push_back(
          {scenario->source.origin,
           false,
           Text::of(shelf.topic.label),
           scenario->name,
           scenario->description,
           scenario->view,
           {variants == 0 ? Text{} : text("{} variant{}", "{0} 个变体", variants, variants == 1 ? "" : "s"),
            Tone::muted}});
    }
  }
  return room;
}

std::optional<Exhibit> next_in(const Room& lessons) {
  if (lessons.rows.empty()) return std::nullopt;
  const std::vector<Exhibit>& all = lessons.rows.front().exhibits;
  auto next = std::ranges::find_if(all, [](const Exhibit& exhibit) { return exhibit.done > 0 && exhibit.done < 1; });
  if (next == all.end()) next = std::ranges::find(all, 0.0F, &Exhibit::done);
  return next == all.end() ? std::nullopt : std::optional(*next);
}

}  // namespace

std::size_t Room::size() const {
  std::size_t count = 0;
  for (const ExhibitRow& row : rows) count += row.exhibits.size();
  return count;
}

std::size_t Room::finished() const {
  std::size_t count = 0;
  for (const ExhibitRow& row : rows)
    count += static_cast<std::size_t>(std::ranges::count(row.exhibits, 1.0F, &Exhibit::done));
  return count;
}

std::vector<ExhibitRow> GalleryModel::search(std::string_view words) const {
  std::vector<ExhibitRow> found;
  for (const Room& room : rooms) {
    ExhibitRow hits{room.title};
    for (const ExhibitRow& row : room.rows) {
      for (const Exhibit& exhibit : row.exhibits) {
        const Text all =
            text("{} {} {} {}", "{} {} {} {}", exhibit.name, exhibit.heading, exhibit.title, exhibit.summary);
        if (has_each_word(all.en + all.zh, words)) hits.exhibits.push_back(exhibit);
      }
    }
    if (!hits.exhibits.empty()) found.push_back(std::move(hits));
  }
  return found;
}

GalleryModel look_at_gallery(const lesson::Progress& progress) {
  static const Room kScenarios = scenario_room();  // reading them all takes a moment, and they never change
  GalleryModel gallery{{room_of(Kind::lesson, progress), kScenarios}};
  gallery.next_lesson = next_in(gallery.rooms.front());
  for (const Kind kind : {Kind::myth, Kind::challenge, Kind::drill, Kind::interview})
    gallery.rooms.push_back(room_of(kind, progress));
  std::erase_if(gallery.rooms, [](const Room& room) { return room.rows.empty(); });
  for (const std::string_view name : kSights) {
    for (const ExhibitRow& row : kScenarios.rows) {
      const auto found = std::ranges::find(row.exhibits, name, &Exhibit::name);
      if (found != row.exhibits.end()) gallery.sights.push_back(*found);
    }
  }
  return gallery;
}

}  // namespace regionlab::gui
