#include "lab/data/key_list.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "base/errors.h"
#include "base/units.h"

namespace regionlab {
namespace {

constexpr std::int64_t kMostBytes = 2 * kGigabyte;
constexpr std::size_t kSliceBytes = 8;

// Eight bytes of a key as a number, which compares without a look at the key itself.
struct Slice {
  std::uint64_t bits = 0;
  std::uint32_t length = 0;  // less than eight: the key ends here
  std::uint32_t index = 0;

  bool operator<(const Slice& other) const {
    return std::tie(bits, length, index) < std::tie(other.bits, other.length, other.index);
  }
};

void cut(Slice& slice, BytesView rest) {
  slice.length = static_cast<std::uint32_t>(std::min(rest.size(), kSliceBytes));
  slice.bits = 0;
  for (std::size_t at = 0; at < kSliceBytes; ++at) {
    slice.bits = slice.bits << 8 | (at < rest.size() ? static_cast<unsigned char>(rest[at]) : 0U);
  }
}

}  // namespace

void KeyList::add(BytesView key) {
  bytes_ += key;
  if (std::ssize(bytes_) > kMostBytes) {
    throw InputError(text("The row keys come to more than {}. Use fewer rows or shorter keys.",
                          "行键总大小超过了 {}。请减少行数或缩短行键。", format_size(kMostBytes)));
  }
  starts_.push_back(static_cast<std::uint32_t>(bytes_.size()));
}

// By their first eight bytes, then each run of ties by the next eight, and so on.
std::vector<std::uint32_t> KeyList::sorted() const {
  std::vector<Slice> slices(size());
  for (std::uint32_t index = 0; index < slices.size(); ++index) slices[index].index = index;
  std::vector<std::pair<std::span<Slice>, std::size_t>> unsorted{{slices, 0}};
  while (!unsorted.empty()) {
    const auto [run, offset] = unsorted.back();
    unsorted.pop_back();
    for (Slice& slice : run) cut(slice, (*this)[slice.index].substr(offset));
    if (!std::is_sorted(run.begin(), run.end())) std::sort(run.begin(), run.end());
    for (auto first = run.begin(); first != run.end();) {
      const auto differs = [&](const Slice& slice) {
        return slice.bits != first->bits || slice.length != first->length;
      };
      const auto end = std::find_if(first, run.end(), differs);
      if (end - first > 1 && first->length == kSliceBytes)
        unsorted.emplace_back(std::span(first, end), offset + kSliceBytes);
      first = end;
    }
  }
  std::vector<std::uint32_t> order;
  order.reserve(slices.size());
  for (const Slice& slice : slices) order.push_back(slice.index);
  return order;
}

}  // namespace regionlab
