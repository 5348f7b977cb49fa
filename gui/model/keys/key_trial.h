// What another row key would do, told before anything runs: its keys, where they would land, and what reads would cost.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "gui/model/tone.h"
#include "gui/model/workspace.h"

namespace regionlab::gui {

// One of the keys by which a scenario writes to a table.
struct KeyInUse {
  std::shared_ptr<const Scenario> scenario;
  std::size_t workload = 0, put = 0;
  TableName table;
  std::vector<Bytes> borders;  // between the table's regions, at time zero

  const std::string& pattern() const;
  const std::string& workload_name() const;
};
// The busiest first.
std::vector<KeyInUse> keys_in_use(const Workspace& workspace, const TableName& table);

struct Rewrite {
  std::string_view name;  // for Ui::find()
  Phrase label, meaning;
  std::string pattern;
};
// The usual cures that apply to it, or for a key that needs none, the usual mistake.
std::vector<Rewrite> rewrites_of(const KeyInUse& key);

struct KeyTrial {
  struct Spread {
    std::vector<Bytes> borders;
    std::vector<double> shares;  // of one second's writes, by region

    std::size_t region_of(BytesView row) const;
    double busiest() const;
  };
  struct Read {
    Text question;
    Status cost;
    Text cost_before;  // empty if it is the same
    Text explanation;
  };

  std::string pattern;
  Text error;               // if there is one, there is nothing else
  std::vector<Bytes> keys;  // a few that follow each other
  Spread spread;
  std::optional<Spread> presplit;  // with regions that fit the new key, where those would help
  std::vector<Read> reads;
};
// It shares nothing that changes, so it may run on any thread.
KeyTrial try_key(const KeyInUse& key, const std::string& pattern);

// The same run with the new key.
Choice choice_with(const Run& run, const KeyInUse& key, const KeyTrial& trial, bool presplits);

}  // namespace regionlab::gui
