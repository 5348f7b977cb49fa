// Row keys to draw from. It only grows, and copies share it.
#pragma once

#include "base/append_log.h"
#include "base/random.h"
#include "base/shared_bytes.h"

namespace regionlab {

class RowList {
 public:
  void add(BytesView row) { rows_.push_back(bytes_.append(row)); }

  bool empty() const { return rows_.empty(); }
  BytesView pick(Random& random) const { return random.pick(rows_); }
  std::int64_t memory() const { return bytes_.size() + static_cast<std::int64_t>(rows_.size() * sizeof(BytesView)); }

 private:
  SharedBytes bytes_;
  AppendLog<BytesView, 2048> rows_;
};

}  // namespace regionlab
