// The sandbox's forms. Each comes to one shell line, which is all that it does to the run.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gui/model/panels/actions.h"

namespace regionlab::gui {

// The stops of sliders.
inline constexpr std::array kRegionCounts{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128};
inline constexpr std::array kRates{1, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000};
inline constexpr std::array kReadPercents{0, 10, 20, 30, 40, 50, 60, 70, 80, 90};
inline constexpr std::array kValueSizes{10, 50, 100, 200, 500, 1000, 2000, 5000};

struct TableForm {
  std::string name = "events";
  std::string families = "cf";  // with commas or spaces between them
  std::size_t regions = 2;      // this and the other numbers of forms are indexes into their stops

  Action action(const World& world) const;
};

struct KeyPattern {
  Phrase name, effect;
  std::string_view pattern;
};
std::span<const KeyPattern> key_patterns();

struct WorkloadForm {
  std::string table;  // one that does not exist stands for the first that does
  std::string key{key_patterns().front().pattern};
  std::size_t rate = 6, reads = 2, value_size = 2;

  std::string chosen_table(const World& world) const;
  Action action(const World& world) const;
};

std::vector<std::string> user_tables(const World& world);

// A slider over a workload's rate or a setting, as it stands in the run.
struct Dial {
  std::string path;  // for `set`
  Text label, meaning;
  std::vector<std::string> stops;
  std::size_t nearest = 0;  // to the value
  Text value;

  std::string line(std::size_t stop) const;
};
std::vector<Dial> rate_dials(const World& world);
std::vector<Dial> setting_dials(const World& world);

struct FaultKind {
  enum class Amount : std::uint8_t { none, duration, factor };

  std::string_view command;
  Phrase name;
  std::size_t nodes = 1;
  Amount amount = Amount::none;

  std::span<const std::string_view> stops() const;
  Phrase meaning() const;  // the shell's own help
};
std::span<const FaultKind> fault_kinds();

struct FaultForm {
  std::size_t kind = 0;
  std::array<std::string, 2> nodes{"rs1", "zk1"};
  std::size_t amount = 3;

  Action action(const ClusterModel& cluster, const World& world) const;
};

}  // namespace regionlab::gui
