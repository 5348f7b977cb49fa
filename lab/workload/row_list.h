// Row keys to draw from, each as often as it was added. It only grows, and copies share it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/append_log.h"
#include "base/random.h"
#include "base/shared_bytes.h"

namespace regionlab {

class RowList {
 public:
  void add(BytesView row);

  bool empty() const { return rows_.empty(); }
  BytesView pick(Random& random) const;
  std::int64_t memory() const;

 private:
  SharedBytes bytes_;
  AppendLog<BytesView, 2048> rows_;
  // A long list looks for a row before it stores it, so that overwriting the same rows costs only an index each time.
  AppendLog<std::uint32_t, 8192> later_;
  // Where in `rows_` a row with this hash may be. Each hint is checked, so copies can share the one table.
  std::shared_ptr<std::vector<std::uint32_t>> hints_;
};

}  // namespace regionlab
