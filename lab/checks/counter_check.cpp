#include "lab/checks/counter_check.h"

#include <algorithm>

namespace regionlab {
namespace {

// Past these limits the check only grows more lenient.
constexpr std::size_t kMostCounters = 1024;
constexpr std::size_t kMostUnanswered = 512;
constexpr std::int64_t kLargestAmount = std::int64_t{1} << 32;

bool is_countable(const Mutation& mutation) {
  return mutation.kind == MutationKind::increment && !mutation.condition &&
         std::ranges::all_of(mutation.cells, [](const Cell& cell) {
           const std::int64_t amount = bytes_to_long(cell.value);
           return amount >= 0 && amount <= kLargestAmount && cell.ttl_millis == 0;
         });
}

}  // namespace

CounterCheck::Counter* CounterCheck::find(TableIndex table, const Mutation& mutation, const Cell& cell) {
  const Key key{table, mutation.row, cell.family, cell.qualifier};
  return counters_->contains(key) ? &counters_.edit().at(key) : nullptr;
}

bool CounterCheck::would_follow(TableIndex table, const Mutation& mutation) const {
  return is_countable(mutation) && counters_->size() < kMostCounters &&
         std::ranges::any_of(
             mutation.cells,
             [&](const Cell& cell) {
               return !counters_->contains({table, mutation.row, cell.family, cell.qualifier});
             });
}

void CounterCheck::forget_touched(TableIndex table, const Mutation& mutation) {
  if (counters_->empty()) return;
  const bool removes = mutation.kind == MutationKind::remove || mutation.kind == MutationKind::row_mutations;
  std::vector<Key> touched;
  for (auto at = counters_->lower_bound({table, mutation.row, {}, {}}); at != counters_->end(); ++at) {
    const auto& [its_table, row, family, qualifier] = at->first;
    if (its_table != table || row != mutation.row) break;
    const auto is_it = [&](const Cell& cell) { return cell.family == family && cell.qualifier == qualifier; };
    if (removes || std::ranges::any_of(mutation.cells, is_it)) touched.push_back(at->first);
  }
  for (const Key& key : touched) counters_.edit().erase(key);
}

void CounterCheck::hear(TableIndex table, const Delivery& delivery, bool row_is_new, Time now) {
  const Mutation& mutation = *delivery.mutation;
  if (!is_countable(mutation)) return forget_touched(table, mutation);
  for (const Cell& cell : mutation.cells) {
    if (row_is_new)
      counters_.edit().try_emplace({table, mutation.row, cell.family, cell.qualifier}, Counter{.last_sound = now});
    Counter* counter = find(table, mutation, cell);
    if (counter == nullptr) continue;
    const auto is_remembered = [&](const Delivery& earlier) {
      return earlier.mutation == delivery.mutation && earlier.server == delivery.server &&
             earlier.life == delivery.life && now < earlier.remembered_until;
    };
    std::vector<Delivery>& unanswered = counter->unanswered;
    const std::int64_t amount = bytes_to_long(cell.value);
    if (!std::ranges::contains(unanswered, delivery.mutation, &Delivery::mutation)) counter->attempted += amount;
    if (std::ranges::none_of(unanswered, is_remembered)) counter->possible += amount;
    if (unanswered.size() == kMostUnanswered) unanswered.erase(unanswered.begin());
    unanswered.emplace_back(delivery).acknowledged_before = counter->acknowledged;
  }
}

void CounterCheck::hear_refusal(TableIndex table, const Mutation& mutation) {
  if (!is_countable(mutation)) return;
  const auto is_it = [&](const Delivery& delivery) { return delivery.mutation.get() == &mutation; };
  for (const Cell& cell : mutation.cells) {
    Counter* counter = find(table, mutation, cell);
    // With an earlier delivery of it still in doubt, the bounds must stay.
    if (counter == nullptr || std::ranges::count_if(counter->unanswered, is_it) != 1) continue;
    std::erase_if(counter->unanswered, is_it);
    counter->attempted -= bytes_to_long(cell.value);
    counter->possible -= bytes_to_long(cell.value);
  }
}

std::optional<Finding> CounterCheck::hear_answer(TableIndex table, const Mutation& mutation, const Row& answer,
                                                 bool durable, Time now) {
  std::optional<Finding> finding;
  for (const Cell& cell : mutation.cells) {
    Counter* counter = find(table, mutation, cell);
    const auto told = std::ranges::find_if(answer.cells, [&](const Cell& other) {
      return other.family == cell.family && other.qualifier == cell.qualifier;
    });
    if (counter == nullptr || told == answer.cells.end()) continue;
    const auto is_it = [&](const Delivery& delivery) { return delivery.mutation.get() == &mutation; };
    const auto first = std::ranges::find_if(counter->unanswered, is_it);
    const std::int64_t before = first == counter->unanswered.end() ? 0 : first->acknowledged_before;
    const bool is_retry = std::erase_if(counter->unanswered, is_it) > 1;
    const std::int64_t amount = bytes_to_long(cell.value);
    counter->acknowledged += amount;
    counter->retried += is_retry ? amount : 0;
    counter->has_lower_bound &= durable;
    ++answers_checked_;
    if (auto found = judge(*counter, bytes_to_long(told->value), is_retry ? 0 : before + amount)) {
      found->scene = {.row = mutation.row, .since = counter->last_sound};
      finding = std::move(found);
    } else if (counter->unanswered.empty()) {
      counter->last_sound = now;
    }
  }
  return finding;
}

// Answers may arrive out of order, but the last to be applied of the acknowledged increments has seen them all.
// A retry is the exception. As in HBase, its answer is read again from the store, where a flush may have dropped that
// version meanwhile; so what it added is demanded only of increments that arrive after its answer, through `least`.
std::optional<Finding> CounterCheck::judge(Counter& counter, std::int64_t value, std::int64_t least) {
  counter.highest = std::max(counter.highest, value);
  const Text found = Text::verbatim(std::to_string(counter.highest));
  if (counter.has_lower_bound && counter.highest < counter.acknowledged) {
    const Text expected =
        text("at least {}, the sum that was acknowledged", "至少 {}（已确认的增量之和）", counter.acknowledged);
    Finding finding{.check = Check::counters, .what = mismatch(expected, found)};
    const bool is_excused = counter.highest >= std::max(least, counter.acknowledged - counter.retried);
    if (is_excused) finding.permitted = Anomaly::answer_outdated;
    return finding;
  }
  if (counter.highest - counter.attempted <= counter.excess) return std::nullopt;
  counter.excess = counter.highest - counter.attempted;
  const Text expected =
      text("at most {}, the sum that was attempted", "至多 {}（尝试过的增量之和）", counter.attempted);
  Finding finding{.check = Check::counters, .what = mismatch(expected, found)};
  if (counter.highest <= counter.possible) finding.permitted = Anomaly::increment_repeated;
  return finding;
}

void CounterCheck::forget(TableIndex table) {
  const auto first = counters_->lower_bound({table, {}, {}, {}});
  if (first == counters_->end() || std::get<0>(first->first) != table) return;
  std::erase_if(counters_.edit(), [&](const auto& counter) { return std::get<0>(counter.first) == table; });
}

void CounterCheck::drop_lower_bounds() {
  for (auto& [key, counter] : counters_.edit()) counter.has_lower_bound = false;
}

}  // namespace regionlab
