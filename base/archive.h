// cereal archives over a byte buffer, for everything that the cluster stores: WAL records, file metadata, procedures
// and znodes. A type takes part by having `void serialize(auto& archive) { archive(field, ...); }`.
//
// Integers are varints (zigzag if signed), so the bytes are the same on every machine. Strings are a length and their
// bytes. Include cereal's header for any container but string and vector, such as <cereal/types/map.hpp>.
#pragma once

#include <bit>
#include <cereal/cereal.hpp>
#include <cereal/types/vector.hpp>
#include <concepts>
#include <optional>

#include "base/bytes.h"
#include "base/varint.h"

namespace regionlab {

class ByteWriter : public cereal::OutputArchive<ByteWriter, cereal::AllowEmptyClassElision> {
 public:
  // Appends to `bytes`.
  explicit ByteWriter(Bytes& bytes) : OutputArchive(this), bytes_(bytes) {}

  void write(BytesView bytes) { bytes_ += bytes; }
  void write_varint(std::uint64_t value) { append_varint(bytes_, value); }

 private:
  Bytes& bytes_;
};

// Throws cereal::Exception where the bytes end too soon.
class ByteReader : public cereal::InputArchive<ByteReader, cereal::AllowEmptyClassElision> {
 public:
  explicit ByteReader(BytesView bytes) : InputArchive(this), rest_(bytes) {}

  BytesView rest() const { return rest_; }

  BytesView read(std::uint64_t count) {
    require(count <= rest_.size());
    const BytesView bytes = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return bytes;
  }

  std::uint64_t read_varint() {
    const auto value = take_varint(rest_);
    require(value.has_value());
    return *value;
  }

  // Every item takes at least a byte, so a damaged count cannot ask for more memory than the input holds.
  std::uint64_t read_count() {
    const std::uint64_t count = read_varint();
    require(count <= rest_.size());
    return count;
  }

 private:
  static void require(bool enough) {
    if (!enough) throw cereal::Exception("the bytes end in the middle of a value");
  }

  BytesView rest_;
};

template <std::integral Integer>
void save(ByteWriter& writer, const Integer& value) {
  writer.write_varint(std::signed_integral<Integer> ? zigzag(value) : static_cast<std::uint64_t>(value));
}
template <std::integral Integer>
void load(ByteReader& reader, Integer& value) {
  const std::uint64_t bits = reader.read_varint();
  value = std::signed_integral<Integer> ? static_cast<Integer>(unzigzag(bits)) : static_cast<Integer>(bits);
}

template <std::same_as<double> Number>
void save(ByteWriter& writer, const Number& value) {
  writer.write_varint(std::bit_cast<std::uint64_t>(value));
}
template <std::same_as<double> Number>
void load(ByteReader& reader, Number& value) {
  value = std::bit_cast<double>(reader.read_varint());
}

// A view that is loaded points into the reader's input.
template <std::same_as<BytesView> View>
void save(ByteWriter& writer, const View& bytes) {
  writer.write_varint(bytes.size());
  writer.write(bytes);
}
template <std::same_as<BytesView> View>
void load(ByteReader& reader, View& bytes) {
  bytes = reader.read(reader.read_varint());
}

template <std::same_as<Bytes> String>
void save(ByteWriter& writer, const String& bytes) {
  save(writer, BytesView(bytes));
}
template <std::same_as<Bytes> String>
void load(ByteReader& reader, String& bytes) {
  bytes = reader.read(reader.read_varint());
}

template <typename Size>
void save(ByteWriter& writer, const cereal::SizeTag<Size>& tag) {
  writer.write_varint(tag.size);
}
template <typename Size>
void load(ByteReader& reader, cereal::SizeTag<Size>& tag) {
  tag.size = reader.read_count();
}

template <typename Archive, typename Value>
  requires std::same_as<Archive, ByteWriter> || std::same_as<Archive, ByteReader>
void serialize(Archive& archive, cereal::NameValuePair<Value>& named) {
  archive(named.value);
}

}  // namespace regionlab

CEREAL_SETUP_ARCHIVE_TRAITS(regionlab::ByteReader, regionlab::ByteWriter)

namespace regionlab {

template <typename Value>
Bytes encode(const Value& value) {
  Bytes bytes;
  ByteWriter{bytes}(value);
  return bytes;
}

// Nothing, unless the bytes are exactly one Value.
template <typename Value>
std::optional<Value> decode(BytesView bytes) {
  try {
    Value value{};
    ByteReader reader(bytes);
    reader(value);
    return reader.rest().empty() ? std::optional(std::move(value)) : std::nullopt;
  } catch (const cereal::Exception&) {
    return std::nullopt;
  }
}

}  // namespace regionlab
