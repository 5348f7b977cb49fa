#include "base/cow_map.h"

#include <doctest/doctest.h>

#include <map>
#include <ranges>

#include "base/random.h"

namespace regionlab {
namespace {

using Model = std::map<std::uint64_t, int>;

bool is_same_map(const CowMap<std::uint64_t, int>& map, const Model& model) {
  const auto same = [](const auto& left, const auto& right) {
    return left.first == right.first && left.second == right.second;
  };
  return std::ranges::equal(map, model, same) &&
         std::ranges::equal(std::views::reverse(map), std::views::reverse(model), same);
}

TEST_CASE("a CowMap behaves as a std::map, and its copies stay as they were") {
  Random random(1, "cow map");
  CowMap<std::uint64_t, int> map;
  Model model;
  std::vector<std::pair<CowMap<std::uint64_t, int>, Model>> copies;
  for (int step = 0; step < 12'000; ++step) {
    const std::uint64_t key = random.below(1000);
    // It grows at first, and is then nearly emptied.
    if (random.chance(step < 4000 ? 0.8 : 0.01)) {
      map.put(key, step);
      model[key] = step;
    } else {
      map.erase(key);
      model.erase(key);
    }
    const std::uint64_t sought = random.below(1001);
    const auto found = map.lower_bound(sought);
    const auto expected = model.lower_bound(sought);
    REQUIRE((found == map.end() ? expected == model.end() : found->first == expected->first));
    REQUIRE(map.contains(sought) == model.contains(sought));
    if (step % 500 == 0) copies.emplace_back(map, model);
  }
  for (const auto& [copy, as_it_was] : copies) CHECK(is_same_map(copy, as_it_was));
}

}  // namespace
}  // namespace regionlab
