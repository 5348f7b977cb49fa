// HBase's BufferedMutator: gathers mutations in the client's memory and sends them as one batch. Until then nothing is
// durable, errors have not surfaced, and a crash of the client loses them all.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/client/client.h"

namespace regionlab::client {

class BufferedMutator {
 public:
  explicit BufferedMutator(TableName table) : table_(std::move(table)) {}

  void add(Mutation mutation) { add(std::make_shared<const Mutation>(std::move(mutation))); }
  void add(std::shared_ptr<const Mutation> mutation);
  std::size_t size() const { return buffer_.size(); }
  // Then HBase's mutate() would flush before it returned.
  bool is_full(const Context& context, const Client& client) const {
    return heap_size_ > client.settings(context).write_buffer;
  }

  // Empties the buffer. BatchResult, in the order of add().
  void flush(Context& context, Client& client, Message then);

 private:
  TableName table_;
  std::vector<Action> buffer_;
  std::int64_t heap_size_ = 0;
};

}  // namespace regionlab::client
