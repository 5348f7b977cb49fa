// Where to split a new table so that its regions share the writes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/keys/spread.h"

namespace regionlab::keys {

struct Presplit {
  std::vector<Bytes> splits;
  std::string algorithm;  // the SPLITALGO that gives them, if one does
};

// Points that cut the sample into equal parts, as short as they can be. Where that would cut inside a salt's stretch of
// time, and so soon be out of date, they keep to the borders between salts, even if that makes fewer regions.
Presplit propose_splits(const SortedKeys& keys, std::span<const Bytes> later, const Yardstick& yardstick);

// "g,n,t", or a SPLITALGO for so many regions. Throws InputError.
Presplit parse_splits(std::string_view written, std::int64_t regions);

// The shell line that makes such a table.
std::string create_line(std::string_view table, const Presplit& presplit);
// A key as people read it: UTF-8 stays, and other bytes become \xNN.
std::string readable_key(BytesView key);

}  // namespace regionlab::keys
