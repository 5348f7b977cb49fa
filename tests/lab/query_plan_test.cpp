// Plans for key patterns: some by name, and many at random against a search of every record.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "lab/query/plan.h"
#include "tests/sanitized.h"

namespace regionlab::test {
namespace {

constexpr Timestamp kStart = 1'798'761'500'000;  // 100 s before a new year

Fields usual_fields() {
  return Fields({{"user", "zipf(30, 0.8)"},
                 {"phone", "13800000000 + user"},
                 {"name", "u{user}"},
                 {"kind", "choice('view', 'buy', 'b')"},
                 {"bucket", "random(4)"},
                 {"order", "500000 + seq"},
                 {"created", "now"},
                 {"happened", "now - uniform(0, 50s)"}});
}

struct Wish {
  std::vector<std::string> given;
  std::int64_t newest = 0;
  Duration last;
  std::string by = "created";

  Question in(Fields& fields) const {
    Question question{.by = fields.field(by), .newest = newest, .last = last};
    for (const std::string& name : given) question.given.push_back(fields.field(name));
    return question;
  }
};

std::string planned(std::string_view pattern, const Wish& wish) {
  Fields fields = usual_fields();
  const Expression key = fields.pattern(pattern);
  const Question question = wish.in(fields);
  const QueryPlan plan = plan_query(key, fields.compiled(), question);
  CHECK(explain(plan).zh != explain(plan).en);
  return summarize(plan).en + (plan.stops_early ? ", limited" : "") + (plan.bounded_by_time ? ", bounded" : "") +
         (plan.filtered ? ", filtered" : "");
}

TEST_CASE("a key that can be spelled out is a get") {
  CHECK(planned("{user}", {{"user"}}) == "one get");
  CHECK(planned("{hex(md5(user), 4)}{reverse(phone)}", {{"user"}}) == "one get");
  CHECK(planned("{name}_{invert(now)}", {{"name", "created"}}) == "one get");
  CHECK(planned("{random(16)}_{user}", {{"user"}}) == "16 gets");
  CHECK(planned("{seq % 8}_{order}", {{"order"}}) == "8 gets");
  CHECK(planned("{hash_code(seq) % 10}_{order}", {{"order"}}) == "19 gets");  // Java's hash is signed
}

TEST_CASE("the newest rows are a short range only if the key sorts by time") {
  const Wish recent{{"user"}, 20};
  CHECK(planned("{user}_{invert(now)}_{seq}", recent) == "one range, limited");
  CHECK(planned("{user}_{9999999999999 - now}", recent) == "one range, limited");
  CHECK(planned("{user}_{long(created)}", recent) == "one reversed range, limited");
  CHECK(planned("{user}_{date(now, 'yyyy-MM-dd')}_{order}", recent) == "one reversed range, limited");
  CHECK(planned("{user}_{pad(seq, 8)}", recent) == "one reversed range, limited");
  CHECK(planned("{user}_{seq}", recent) == "one range");  // 10 sorts before 9
  CHECK(planned("{user}_{reverse(now)}", recent) == "one range");
  CHECK(planned("{user}_{date(now, 'ddMMyyyy')}_{now}", recent) == "one range");
  CHECK(planned("{user}_{now}", {{"user"}, 20, {}, "happened"}) == "one range");
}

TEST_CASE("salts are tried only where that leads somewhere") {
  const Wish recent{{"user"}, 20};
  CHECK(planned("{crc32(user) % 100}_{user}_{invert(now)}", recent) == "one range, limited");
  CHECK(planned("{hex(crc32(seq), 1)}_{user}_{invert(now)}", recent) == "16 ranges, limited");
  CHECK(planned("{user}_{kind}_{invert(now)}", recent) == "3 ranges, limited");
  CHECK(planned("{hex(crc32(user + '_' + bucket), 4)}_{user}_{bucket}_{now}", recent) == "4 ranges, limited");
  CHECK(planned("{user}_{kind}_{invert(now)}", {{"user"}}) == "one range");
  CHECK(planned("{user}_{random(1000)}_{invert(now)}", recent) == "one range");
  CHECK(planned("{hex(crc32(seq), 4)}_{user}", recent) == "a full scan, filtered");
}

TEST_CASE("a time bounds nothing unless the query says how far back") {
  CHECK(planned("{now}_{user}", {{"user"}}) == "a full scan, filtered");
  CHECK(planned("{now}_{user}", {{"user"}, 0, 1_min}) == "one range, bounded, filtered");
  CHECK(planned("{user}_{invert(now)}", {{"user"}, 0, 1_min}) == "one range, bounded");
  CHECK(planned("{date(now, 'yyyyMMdd')}_{user}_{now}", {{"user"}, 0, 60_min * 24 * 7}) == "8 ranges, bounded");
  CHECK(planned("{now - now % 1h}_{user}", {{"user"}, 0, 120_min}) == "3 gets");
}

TEST_CASE("a number of varying length needs a separator") {
  CHECK(planned("{user}{invert(now)}", {{"user"}, 20}) == "one range, limited, filtered");
  CHECK(planned("{phone}{invert(now)}", {{"user"}, 20}) == "one range, limited");
  CHECK(planned("{pad(user, 2)}{invert(now)}", {{"user"}, 20}) == "one range, limited");
  CHECK(planned("{uuid()}", {{"user"}, 20}) == "a full scan, filtered");
}

struct Written {
  Bytes key;
  std::vector<Bytes> given;
  std::int64_t time = 0;
};

std::string draw_pattern(Random& random) {
  static const std::vector<std::string> kParts{"user",
                                               "user",
                                               "phone",
                                               "name",
                                               "reverse(phone)",
                                               "pad(user, 2)",
                                               "long(user)",
                                               "md5(user)",
                                               "hex(crc32(user), 1)",
                                               "crc32(user) % 12",
                                               "hash_code(name) % 7",
                                               "abs(hash_code(seq)) % 11",
                                               "random(12)",
                                               "bucket",
                                               "kind",
                                               "seq % 3",
                                               "(crc32(user) + bucket) % 16",
                                               "if(user < 3, random(3), 0)",
                                               "hex(md5(seq), 1)",
                                               "now",
                                               "created",
                                               "invert(now)",
                                               "long(invert(created))",
                                               "now / 10s",
                                               "now - now % 1m",
                                               "reverse(now)",
                                               "date(now, 'yyyyMMddHHmm')",
                                               "date(now, 'HHmmss')",
                                               "date(now, 'yyyyMMdd')",
                                               "hex(now, 12)",
                                               "hex(now, 6)",
                                               "happened",
                                               "invert(happened)",
                                               "invert(happened / 1s)",
                                               "seq",
                                               "pad(seq, 6)",
                                               "pad(seq, 2)",
                                               "order",
                                               "invert(order)",
                                               "uuid()"};
  static const std::vector<std::string> kSeparators{"_", "_", "_", "", "", "|", "x", "0", "\\xFF"};
  std::string pattern = random.chance(0.2) ? "k" : "";
  for (std::int64_t left = random.between(1, 4); left > 0; --left) {
    pattern += '{' + random.pick(kParts) + '}';
    if (left > 1) pattern += random.pick(kSeparators);
  }
  return pattern;
}

Wish draw_wish(Random& random) {
  static const std::vector<std::vector<std::string>> kGiven{{"user"},  {"user"},         {"user"}, {"phone"},
                                                            {"order"}, {"user", "kind"}, {}};
  Wish wish{random.pick(kGiven)};
  if (random.chance(0.6)) wish.newest = random.between(1, 6);
  if (random.chance(0.4)) wish.last = 1_s * random.between(1, 150);
  if (random.chance(0.25)) wish.by = "happened";
  return wish;
}

std::vector<std::int64_t> newest_times(std::vector<std::int64_t> times, std::int64_t newest) {
  std::ranges::sort(times, std::greater());
  if (newest > 0 && std::ssize(times) > newest) times.resize(static_cast<std::size_t>(newest));
  return times;
}

// The records that a server would return, from rows that are sorted by key.
std::vector<const Written*> read(const Scan& scan, const std::vector<Written>& rows, auto&& passes) {
  std::vector<const Written*> found;
  const Bytes& low = scan.reversed ? scan.stop_row : scan.start_row;
  const Bytes& high = scan.reversed ? scan.start_row : scan.stop_row;
  for (const Written& row : rows) {
    const bool inside = scan.is_get() ? row.key == low : row.key >= low && (high.empty() || row.key < high);
    if (inside && passes(row)) found.push_back(&row);
  }
  if (scan.reversed) std::ranges::reverse(found);
  std::set<Bytes> keys;
  std::erase_if(found, [&](const Written* row) {
    keys.insert(row->key);
    return scan.limit > 0 && std::ssize(keys) > scan.limit;
  });
  return found;
}

TEST_CASE("whatever the pattern, a plan finds what a search of every record finds") {
  std::set<std::string> kinds_of_plan;
  for (std::uint64_t seed = 1; seed <= (kSanitized ? 60U : 2500U); ++seed) {
    Random random(seed, "patterns");
    const std::string pattern = draw_pattern(random);
    const Wish wish = draw_wish(random);
    Fields fields = usual_fields();
    const Expression key = fields.pattern(pattern);
    const Question question = wish.in(fields);
    const QueryPlan plan = plan_query(key, fields.compiled(), question);
    kinds_of_plan.insert(summarize(plan).en);
    INFO("seed ", seed, ": ", pattern, ": ", explain(plan).en);

    Record record(Random(seed, "records"));
    Timestamp now = kStart;
    std::vector<Written> rows(150);
    for (std::int64_t seq = 0; Written& row : rows) {
      now += random.chance(0.2) ? 0 : random.between(1, 3000);
      record.draw(fields.compiled(), seq++, now);
      row = {.key = record.text(key), .time = record.integer(question.by)};
      for (const Expression& given : question.given) row.given.push_back(record.text(given));
    }
    std::ranges::stable_sort(rows, {}, &Written::key);

    for (int turn = 0; turn < 3; ++turn) {
      const Written& subject = random.pick(rows);
      const auto is_wanted = [&](const Written& row) {
        return row.given == subject.given && (wish.last == 0_s || row.time >= now - wish.last.millis());
      };
      std::vector<std::int64_t> wanted, found;
      for (const Written& row : rows) {
        if (is_wanted(row)) wanted.push_back(row.time);
      }
      const std::vector<Scan> scans = scans_of(plan, subject.given, now);
      REQUIRE(std::ssize(scans) <= plan.ranges);
      for (const Scan& scan : scans) {
        for (const Written* row :
             read(scan, rows, [&](const Written& one) { return !plan.filtered || is_wanted(one); })) {
          REQUIRE((is_wanted(*row) || scan.is_get()));  // or the plan should have had a filter
          if (is_wanted(*row)) found.push_back(row->time);
        }
      }
      REQUIRE(newest_times(found, wish.newest) == newest_times(wanted, wish.newest));
    }
  }
  for (const char* kind : {"one get", "one range", "a full scan"}) CHECK(kinds_of_plan.contains(kind));
}

}  // namespace
}  // namespace regionlab::test
