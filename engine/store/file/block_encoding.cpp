#include "engine/store/file/block_encoding.h"

#include <algorithm>

#include "base/varint.h"
#include "engine/store/key_value.h"

namespace regionlab::store {
namespace {

// FAST_DIFF's flags. The low three bits count the leading bytes that the timestamp shares with the one before.
constexpr unsigned kSharedTimestampMask = 0x07;
constexpr unsigned kSameKeyLength = 0x08;
constexpr unsigned kSameValueLength = 0x10;
constexpr unsigned kSameType = 0x20;
constexpr unsigned kSameValue = 0x40;

// A KeyValue in the pieces that the encodings deal in.
struct Pieces {
  BytesView key;
  std::uint32_t value_field = 0;  // its length, and kHasTtl
  BytesView value;
  BytesView tail;  // TTL and sequence id

  BytesView column() const { return key.substr(0, key.size() - kKeySuffixSize); }
  BytesView timestamp() const { return key.substr(key.size() - kKeySuffixSize, 8); }
};

Pieces take_pieces(BytesView& key_values) {
  const BytesView whole = key_values.substr(0, *checked_key_value_size(key_values));
  key_values.remove_prefix(whole.size());
  const BytesView key = whole.substr(kLengthsSize, load_big_endian<std::uint32_t>(whole));
  const auto value_field = load_big_endian<std::uint32_t>(whole.substr(4));
  const BytesView value = whole.substr(kLengthsSize + key.size(), value_field & ~kHasTtl);
  return {key, value_field, value, whole.substr(kLengthsSize + key.size() + value.size())};
}

void append_pieces(Bytes& key_values, const Pieces& cell) {
  char lengths[kLengthsSize];
  store_big_endian(store_big_endian(lengths, static_cast<std::uint32_t>(cell.key.size())), cell.value_field);
  key_values.append(lengths, kLengthsSize).append(cell.key).append(cell.value).append(cell.tail);
}

// Where the row ends in a key, and the family with its length that follows it.
std::size_t row_end(BytesView key) { return 2 + std::size_t{load_big_endian<std::uint16_t>(key)}; }
BytesView family_field(BytesView key) {
  const BytesView rest = key.substr(row_end(key));
  return rest.substr(0, 1 + std::size_t{static_cast<unsigned char>(rest.front())});
}

void encode_prefix(Bytes& out, const Pieces& cell, const Pieces& previous) {
  const std::size_t shared = common_prefix_size(cell.key, previous.key);
  append_varint(out, cell.key.size() - shared);
  append_varint(out, cell.value_field);
  append_varint(out, shared);
  out.append(cell.key.substr(shared)).append(cell.value).append(cell.tail);
}

void encode_fast_diff(Bytes& out, const Pieces& cell, const Pieces& previous) {
  const std::size_t shared = common_prefix_size(cell.column(), previous.column());
  const std::size_t shared_timestamp = common_prefix_size(cell.timestamp().substr(0, 7), previous.timestamp());
  auto flags = static_cast<unsigned>(shared_timestamp);
  if (cell.key.size() == previous.key.size()) flags |= kSameKeyLength;
  if (cell.value_field == previous.value_field) flags |= kSameValueLength;
  if (cell.key.back() == previous.key.back()) flags |= kSameType;
  if (cell.value == previous.value) flags |= kSameValue;

  out += static_cast<char>(flags);
  if ((flags & kSameKeyLength) == 0) append_varint(out, cell.key.size());
  if ((flags & kSameValueLength) == 0) append_varint(out, cell.value_field);
  append_varint(out, shared);
  if (const std::size_t end = row_end(cell.key); shared < end) {
    out += cell.key.substr(shared, end - shared);
    out += cell.column().substr(end + family_field(cell.key).size());
  } else {
    out += cell.column().substr(shared);
  }
  out += cell.timestamp().substr(shared_timestamp);
  if ((flags & kSameType) == 0) out += cell.key.back();
  if ((flags & kSameValue) == 0) out += cell.value;
  out += cell.tail;
}

// Decodes cell after cell. Running out of bytes sets a flag instead of being tested at every field.
class Decoder {
 public:
  explicit Decoder(BytesView encoded) : rest_(encoded) {}

  bool at_end() const { return rest_.empty(); }
  bool failed() const { return failed_; }

  const Pieces& next_prefix() {
    const std::uint64_t unshared = number();
    cell_.value_field = static_cast<std::uint32_t>(number());
    keep_of_key(number());
    key_ += bytes(unshared);
    cell_.value = bytes(cell_.value_field & ~kHasTtl);
    return finish_cell();
  }

  const Pieces& next_fast_diff() {
    const auto flags = static_cast<unsigned>(number());
    const Bytes suffix = key_.substr(key_.size() - kKeySuffixSize);
    const std::uint64_t key_size = (flags & kSameKeyLength) != 0 ? key_.size() : number();
    if ((flags & kSameValueLength) == 0) cell_.value_field = static_cast<std::uint32_t>(number());
    keep_of_key(number());
    if (key_.size() < 2) key_ += bytes(2 - key_.size());
    if (!failed_ && key_.size() < row_end(key_)) key_.append(bytes(row_end(key_) - key_.size())).append(family_);
    key_ += bytes(key_size - kKeySuffixSize - key_.size());
    key_.append(suffix, 0, flags & kSharedTimestampMask).append(bytes(8 - (flags & kSharedTimestampMask)));
    key_ += (flags & kSameType) != 0 ? BytesView(suffix).substr(8) : bytes(1);
    if ((flags & kSameValue) == 0) cell_.value = bytes(cell_.value_field & ~kHasTtl);
    return finish_cell();
  }

  // FAST_DIFF leaves the family out of all cells but the first, which must be well formed.
  void remember_family() { family_ = family_field(key_); }

 private:
  std::uint64_t number() {
    const auto value = take_varint(rest_);
    failed_ |= !value;
    return value.value_or(0);
  }

  BytesView bytes(std::uint64_t count) {
    failed_ |= count > rest_.size();
    const BytesView taken = rest_.substr(0, failed_ ? 0 : count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void keep_of_key(std::uint64_t shared) {
    failed_ |= shared > key_.size();
    if (!failed_) key_.resize(shared);
  }

  const Pieces& finish_cell() {
    const BytesView tail = rest_;
    if ((cell_.value_field & kHasTtl) != 0) number();
    number();
    cell_.tail = tail.substr(0, tail.size() - rest_.size());
    cell_.key = key_;
    return cell_;
  }

  BytesView rest_;
  bool failed_ = false;
  Bytes key_;
  Bytes family_;
  Pieces cell_;
};

}  // namespace

// Both encodings write a block's first cell as PREFIX does, sharing nothing.
Bytes encode_block(BytesView key_values, BlockEncoding encoding) {
  Bytes out;
  out.reserve(key_values.size());
  for (Pieces previous; !key_values.empty();) {
    const Pieces cell = take_pieces(key_values);
    if (encoding == BlockEncoding::prefix || previous.key.empty()) {
      encode_prefix(out, cell, previous);
    } else {
      encode_fast_diff(out, cell, previous);
    }
    previous = cell;
  }
  return out;
}

std::optional<Bytes> decode_block(BytesView encoded, BlockEncoding encoding) {
  Bytes key_values;
  Decoder decoder(encoded);
  append_pieces(key_values, decoder.next_prefix());
  if (decoder.failed() || !checked_key_value_size(key_values)) return std::nullopt;
  decoder.remember_family();
  while (!decoder.at_end()) {
    append_pieces(key_values, encoding == BlockEncoding::prefix ? decoder.next_prefix() : decoder.next_fast_diff());
    if (decoder.failed()) return std::nullopt;
  }
  key_values.shrink_to_fit();
  return key_values;
}

}  // namespace regionlab::store
