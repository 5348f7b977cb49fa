#include "engine/client/buffered_mutator.h"

namespace regionlab::client {
namespace {

// About what Mutation.heapSize() counts beyond the cells: the object, its map of families, and a list in that.
constexpr std::int64_t kMutationOverhead = 200;

}  // namespace

void BufferedMutator::add(std::shared_ptr<const Mutation> mutation) {
  heap_size_ += kMutationOverhead + std::ssize(mutation->row);
  for (const Cell& cell : mutation->cells) {
    heap_size_ += cell_heap_size(cell_data_size(mutation->row, cell.family, cell.qualifier, cell.value));
  }
  buffer_.push_back({std::move(mutation)});
}

void BufferedMutator::flush(Context& context, Client& client, Message then) {
  heap_size_ = 0;
  client.batch(context, table_, std::exchange(buffer_, {}), std::move(then));
}

}  // namespace regionlab::client
