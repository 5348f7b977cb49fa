#include <doctest/doctest.h>

#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/variant.hpp>

#include "base/append_log.h"
#include "base/archive.h"
#include "base/random.h"
#include "base/shared_bytes.h"
#include "base/slots.h"
#include "base/strings.h"
#include "base/text.h"

namespace regionlab {
namespace {

TEST_CASE("binary keys print and parse as in HBase") {
  CHECK(to_string_binary(BytesView("a\0\xFF\\", 4)) == "a\\x00\\xFF\\x5C");
  CHECK(to_bytes_binary("a\\x00\\xFF") == BytesView("a\0\xFF", 3));
  CHECK(bytes_to_long(long_to_bytes(-5)) == -5);
  CHECK(key_after_prefix("ab\xFF") == "ac");
  CHECK(key_after_prefix("\xFF").empty());
}

TEST_CASE("durations and sizes are read as people write them") {
  CHECK(parse_duration("1.5 S") == 1500_ms);
  CHECK(parse_duration("1h30m") == 90_min);
  CHECK(parse_duration("20秒") == 20_s);
  CHECK(parse_duration("6000", 1_ms) == 6_s);
  for (const char* bad : {"", "20", "-1s", "1x", "s", "1e30s", "1s 2", "nan"}) CHECK_FALSE(parse_duration(bad));
  CHECK(parse_size("1.5 mb") == 1'572'864);
  CHECK(parse_size("9223372036854775807") == INT64_MAX);
  CHECK(format_duration(6200_ms) == "6.2 s");
  CHECK(format_size(1'059'000) == "1.01 MB");
  CHECK(format_count(3412) == "3,412");
}

TEST_CASE("a near miss is offered only when it is near") {
  const std::vector<std::string> words{"balancer", "VERSIONS", "scan"};
  CHECK(near_miss("balance", words) == "balancer");
  CHECK(near_miss("version", words) == "VERSIONS");
  CHECK(near_miss("sacn", words) == "scan");
  CHECK_FALSE(near_miss("frobnicate", words));
}

TEST_CASE("a text nests other texts in each language") {
  CHECK(text("{} of {}", "{1} 的{0}", Phrase{"log", "日志"}, "rs2") == Text{"log of rs2", "rs2 的日志"});
}

TEST_CASE("copies of shared bytes grow apart without disturbing each other") {
  Random random(1, "test");
  std::vector<std::pair<SharedBytes, Bytes>> copies(1);
  for (int step = 0; step < 3000; ++step) {
    if (random.chance(0.01)) copies.push_back(std::pair(random.pick(copies)));
    auto& [shared, model] = copies[random.below(copies.size())];
    if (random.chance(0.02)) {
      model.resize(random.below(model.size() + 1));
      shared.truncate(std::ssize(model));
    }
    const Bytes piece(random.below(40), static_cast<char>(step));
    shared.append(piece);
    model += piece;
  }
  for (const auto& [shared, model] : copies) CHECK(shared.to_bytes() == model);
}

TEST_CASE("copies of an append log share only their past") {
  AppendLog<int, 4> first;
  for (int number = 0; number < 6; ++number) first.push_back(number);
  auto second = first;
  first.push_back(60);
  second.push_back(61);
  CHECK(first.back() == 60);
  CHECK(second.back() == 61);
  CHECK(second.partition_point([](int number) { return number < 5; }) == 5);
}

TEST_CASE("the id of an erased slot finds nothing, even when the slot is used again") {
  Slots<int> slots;
  const SlotId old_id = slots.add(1);
  slots.erase(old_id);
  const SlotId new_id = slots.add(2);
  CHECK(slots.find(old_id) == nullptr);
  CHECK(*slots.find(new_id) == 2);
}

struct Sample {
  std::map<std::string, std::int64_t> numbers;
  std::vector<std::uint32_t> list;
  std::variant<Duration, Language> either;
  std::optional<double> maybe;

  void serialize(auto& archive) { archive(numbers, list, either, maybe); }
  bool operator==(const Sample&) const = default;
};

TEST_CASE("an archive gives back what was put in, and refuses every cut-off copy") {
  const Sample sample{{{"low", INT64_MIN}, {"one", 1}}, {7, 300}, Language::zh, 0.25};
  const Bytes bytes = encode(sample);
  CHECK(decode<Sample>(bytes) == sample);
  for (std::size_t size = 0; size < bytes.size(); ++size) CHECK_FALSE(decode<Sample>(bytes.substr(0, size)));
  CHECK(encode(std::vector<std::uint32_t>{7, 300}) == "\x02\x07\xAC\x02");
}

}  // namespace
}  // namespace regionlab
