// A lesson played from start to end by a learner who knows everything: for printing it, and for checking it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "lab/journal/journal.h"
#include "lab/lesson/page.h"

namespace regionlab::lesson {

struct Rehearsal {
  struct Played {
    Page page;  // as the step ended
    // What the shells read and printed
    std::vector<ShellLine> opening, afterwards;
  };

  std::shared_ptr<const Lesson> lesson;
  std::vector<Played> steps;
};

// Throws InputError.
Rehearsal rehearse(const std::shared_ptr<const Lesson>& lesson, std::optional<std::uint64_t> seed = {});

// The seeds to check it with, which for a drill are several. Nothing stands for the lesson's own.
std::vector<std::optional<std::uint64_t>> seeds_to_check(const Lesson& lesson);
// The seed of a drill that the learner starts: one of those, so that its fix is known to work.
std::optional<std::uint64_t> seed_to_play(const Lesson& lesson);

// Each fault names its place. Besides the solutions it tries doing nothing, and whatever is listed as wrong.
std::vector<Text> check_run(const std::shared_ptr<const Lesson>& lesson, std::optional<std::uint64_t> seed);
std::vector<Text> check_text(const Lesson& lesson);

}  // namespace regionlab::lesson
