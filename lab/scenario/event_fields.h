// The fields of events, as a scenario names them: in a timeline's `where`, and in the conditions and statistics of an
// expectation. Beside its own, every event has `time` and `node`, and one about a region has `table`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lab/scenario/expectation.h"

namespace regionlab {

struct Amount {
  double value = 0;  // in seconds or bytes, if it has such a unit
  Unit unit = Unit::plain;
};

// Empty unless the field is a name.
std::string name_in(const Event& event, std::string_view field);
// Nothing unless the field is a number. `time` counts from the run's time zero.
std::optional<Amount> amount_in(const Event& event, std::string_view field, const Run& run);

// Throws InputError for the near miss of a field's name, or of a reason. What else is wrong shows only in a run.
void require_well_spelt(std::string_view field, std::string_view value);

// Whether the sign, such as "<=", holds between the two.
bool compare(double left, std::string_view sign, double right);
bool meets(const Event& event, const Term::Condition& condition, const Run& run);

// Says what is wrong if the term names a field or a reason that these events, all of its kind, cannot have. Without
// this, a misspelt condition would count no events, and a claim that there are none would pass.
std::optional<Text> misfit(const Term& term, std::span<const Event* const> events, const Run& run);

// Of the term's field. The sum of no events is zero; any other statistic of them is nothing.
std::optional<Amount> statistic_of(const Term& term, std::span<const Event* const> events, const Run& run);

}  // namespace regionlab
