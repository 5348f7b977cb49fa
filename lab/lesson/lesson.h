// A lesson, myth, interview question, challenge or drill, as docs/reference/lessons.md describes it. It never changes
// once it is read. Claims stay text until they are judged, since they may use what the run has noted.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/units.h"
#include "lab/lesson/outline.h"

namespace regionlab::lesson {

enum class Kind : std::uint8_t { lesson, myth, interview, challenge, drill };

struct Label {
  std::string_view name;
  Phrase one, many;
};
// In the order of Kind.
std::span<const Label> kinds();
inline const Label& label_of(Kind kind) { return kinds()[static_cast<std::size_t>(kind)]; }
std::span<const Label> interview_topics();

// Something that is worked out later, and where it was written.
struct Written {
  std::string text;
  std::string place;
};

// A part of the scenario that the learner may change, such as "workloads.orders.key", and its value.
struct Edit {
  std::string path, value;

  bool operator==(const Edit&) const = default;
};

// What a fresh run is made from.
struct Setup {
  std::string scenario;  // a shipped name, or a file beside the lesson; empty: the one inside the lesson
  std::string variant;
  std::vector<Edit> changes;
  std::optional<std::uint64_t> seed;
  std::string place;
};

// Where the window should look.
struct Cue {
  std::string view;
  std::string select;  // a node, or "TABLE/ROW" for that row's region
  std::string point;   // the name of a control

  bool operator==(const Cue&) const = default;
};

// What happens before a text is shown, in this order, and what must then be so.
struct Action {
  std::optional<Setup> setup;
  std::optional<Written> rewind;
  std::optional<Written> script;
  bool may_fail = false;
  std::optional<Written> until;
  Duration after;
  std::optional<double> speed;  // at which the window plays it

  std::vector<std::pair<std::string, Written>> notes;
  std::vector<Written> expect;
  std::vector<Written> shows;

  bool moves() const { return setup || rewind || script || until; }
};

// What a learner might do about a goal.
struct Attempt {
  std::string script;
  std::vector<Edit> edits;
  std::string place;

  bool empty() const { return script.empty() && edits.empty(); }
};

// It is met once all its conditions hold. A fix is judged only after its `trial`, by that action's claims.
struct Goal {
  Rich words;
  Prose prose;
  std::string place;
  Cue cue;

  std::optional<Written> event;
  std::vector<Written> expect;
  std::vector<Written> shows;
  std::optional<Written> typed;
  bool rewound = false;
  std::optional<std::int64_t> marks;
  std::optional<Action> trial;

  Attempt solution;
  std::vector<Attempt> wrong;
};

struct Option {
  Rich words;
  Prose explanation;
  bool right = false;
};

struct Prediction {
  Rich question;
  Prose prose;
  std::vector<Option> options;
};

struct Part {
  Action action;
  Cue cue;
  Prose prose;
};

struct Step {
  Heading heading = Heading::step;
  Rich title;
  std::string place;
  Part opening;
  std::vector<std::string> editable;
  std::vector<Rich> points;  // of a model answer
  std::optional<Prediction> prediction;
  std::vector<Goal> goals;
  std::vector<Prose> hints;
  std::optional<Part> result;

  // Its text is withheld until the learner has answered aloud.
  bool is_question() const { return heading == Heading::answer || heading == Heading::follow_up; }
  bool has_fix() const { return !goals.empty() && goals.front().trial; }
  bool is_marked() const { return !goals.empty() && goals.front().marks; }
};

struct Lesson {
  std::string name;    // the file's, without folder and extension
  std::string origin;  // its path
  bool is_shipped = false;
  Kind kind = Kind::lesson;
  std::int64_t number = 0;  // among its kind; 0: none
  std::string topic;        // of an interview question
  Text title;
  Text summary;
  std::optional<std::string> scenario;  // the text of the one inside it
  std::vector<Step> steps;              // the first has a setup

  bool is_translated = false;
  std::vector<Text> translation_faults;  // what they concern is left in the original's language
};

// Whether its goals only wait for events, and leave the learner nothing to do.
bool only_waits(const Step& step);
// Whether it runs shell commands, or has the learner run some.
bool uses_shell(const Step& step);

// These two throw InputError.
Lesson read_lesson(const Outline& outline);
void require_step(const Lesson& lesson, std::size_t index);

}  // namespace regionlab::lesson
