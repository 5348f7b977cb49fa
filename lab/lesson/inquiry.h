// What a lesson asks of a run: the values for its text, the values that it notes for later, and whether its claims
// hold.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lab/lesson/lesson.h"
#include "lab/scenario/run.h"

namespace regionlab::lesson {

struct Note {
  Text shown;
  std::string literal;  // what stands for its name in a claim
};
using Notes = std::map<std::string, Note, std::less<>>;

struct Inquiry {
  Notes known;
  std::vector<std::pair<std::string, Written>> notes;
  std::vector<Written> claims;
  std::vector<Written> blanks;

  // Whether it takes an audit or a second run, which a window cannot wait for.
  bool is_costly() const;
};

struct Replies {
  Notes notes;  // the known ones too
  Values values;
  std::vector<Outcome> outcomes;  // one for each claim
  std::vector<Text> mistakes;     // each with its place
};

// What to ask once a step's opening, or its result, has been run.
Inquiry inquiry_of_opening(const Lesson& lesson, const Step& step);
Inquiry inquiry_of_result(const Lesson& lesson, const Step& step);
Replies inquire(const Inquiry& inquiry, const Run& run);

// These three throw InputError.
Term claim_of(const Written& claim, const Scenario& scenario, const Notes& notes);
// A count of "flush_started" or "flush_started(users, size > 1MB)".
Term event_of(const Written& event, const Scenario& scenario, const Notes& notes);
void require_sound_blank(const Written& blank, const Scenario& scenario);

// Without an audit, so that it may be asked many times a second. A mistake is a failure that says so.
Outcome glance_at(const Written& claim, const Run& run, const Notes& notes);
double count_events(const Term& event, const Run& run);

}  // namespace regionlab::lesson
