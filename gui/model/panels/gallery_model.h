// What the start page offers: lessons of each kind with the learner's progress, and the scenarios by topic.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gui/model/tone.h"
#include "lab/lesson/progress.h"

namespace regionlab::gui {

struct Exhibit {
  std::string name;  // for --lesson, or a scenario's
  bool is_lesson = false;
  Text heading;  // "Lesson 3", or a scenario's topic
  Text title, summary;
  std::string view;  // that a scenario opens with
  Status standing;   // "Step 2 of 6", or "3 variants"
  float done = 0;
  std::string room;  // of a lesson
};

struct ExhibitRow {
  Text title;
  std::vector<Exhibit> exhibits;
};

struct Room {
  std::string name;  // "scenario", or a kind of lesson
  Text title, purpose;
  std::vector<ExhibitRow> rows;

  std::size_t size() const;
  std::size_t finished() const;
};

struct GalleryModel {
  std::vector<Room> rooms;             // none is empty
  std::optional<Exhibit> next_lesson;  // one that was begun, or else the first that was not
  std::vector<Exhibit> sights;         // the four things that people come to see

  // Those in which each word occurs, in either language.
  std::vector<ExhibitRow> search(std::string_view words) const;
};

GalleryModel look_at_gallery(const lesson::Progress& progress);

}  // namespace regionlab::gui
