// Files as people and spreadsheets save them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "lab/data/data_set.h"
#include "lab/data/key_list.h"
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

using doctest::Contains;

constexpr std::int64_t kDay = 86'400'000;
constexpr std::int64_t kJanuary2 = kDefaultStartClock + kDay;
constexpr std::int64_t kAt0304 = kJanuary2 + 184 * std::int64_t{60'000};

// "id|user/1|ada/2|bo"
std::string read(std::string_view bytes, const CsvOptions& options = {}) {
  const CsvTable table(bytes, "f.csv", options);
  std::string all = fmt::to_string(fmt::join(table.names(), "|"));
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (std::size_t column = 0; column < table.names().size(); ++column) {
      all.append(column == 0 ? "/" : "|").append(table.value(row, column));
    }
  }
  return all;
}

std::string csv_complaint(std::string_view bytes, const CsvOptions& options = {}) {
  return complaint([&] { read(bytes, options); });
}

DataSet times(const std::string& lines, std::optional<DateOrder> order = {}) {
  return DataSet(CsvTable("when\n" + lines, "f.csv", {.separator = '|'}), 0, order);
}

TEST_CASE("a table reads the same however it was saved") {
  for (const std::string_view saved : {
           "id,user name,city\n007,ada,Oslo\n8,bo,\n",
           "id;user name;city\n007;ada;Oslo\n8;bo;",
           "id\tuser name\tcity\n007\tada\tOslo\n8\tbo\t\n",
           "id|user name|city\r007|ada|Oslo\r8|bo|\r",
           "\xEF\xBB\xBFID , User  Name ,CITY\r\n007, ada , Oslo\r\n8,bo\r\n\x1A",
           "sep=:\nid:user name:city\n007:ada:Oslo\n8:bo:\n",
           "\"id\",\"user name\",\"city\"\n=\"007\",\"ada\",\"Oslo\"\n\"8\",\"bo\",\"\"\n",
           "Users\n\nid,user name,city\n\n007,ada,Oslo\n,,\n   \n8,bo,\n,,\n",
           "Users;;\nExported;2027-01-02;\n;;\nid;user name;city\n007;ada;Oslo\n8;bo;\n",
           "Users, by city, 2027\nid,user name,city\n007,ada,Oslo\n8,bo,\n",
           "id,user name,city,,\n007,ada,Oslo,,\n8,bo,,,\n",
           "id,user name,city\n007,ada,Oslo,\nid,user name,city\n8,bo,,\n",
       }) {
    INFO(saved);
    CHECK(read(saved) == "id|user_name|city/007|ada|Oslo/8|bo|");
  }
}

TEST_CASE("a separator inside a value does not divide it") {
  CHECK(read("a,b\r\n\"x,y\",\"say \"\"hi\"\"\r\nagain\"\r\n") == "a|b/x,y|say \"hi\"\nagain");
  CHECK(read("id;price\n1;12,5\n2;3,0\n") == "id|price/1|12,5/2|3,0");
  CHECK(read("id,tags\n1,a;b;c\n2,d;e;f\n") == "id|tags/1|a;b;c/2|d;e;f");
  CHECK(read("id\tsize\n1\t5\" disk\n2\t\"Big\" one\n") == "id|size/1|5\" disk/2|\"Big\" one");
  CHECK(read("user\nada\nbo;cy\n") == "user/ada/bo;cy");
}

TEST_CASE("every heading gives a name that a pattern can use") {
  const CsvTable table(",Order ID,金额（元）,2nd,id,ID\n0,1,2,3,4,5\n", "f.csv");
  CHECK(table.names() == std::vector<std::string>{"column1", "order_id", "金额_元", "_2nd", "id", "id_2"});
  CHECK(table.column("OrderId") == 1);
  CHECK(complaint([&] { table.column("order"); }) == Contains("Its header, on line 1, gives: column1, order_id"));
  CHECK(complaint([] { CsvTable("1,ada\n2,bo\n", "f.csv").column("user"); }) == Contains("--no-header"));
  CHECK(read("1,ada\n2,bo\n", {.has_header = false}) == "column1|column2/1|ada/2|bo");
}

TEST_CASE("a bad line is named, or else skipped and counted") {
  const std::string_view file = "id,user\n1,\"a\nb\"\n2,bo,9\n3,\"cy\nTotal\n4,di\n";
  CHECK(csv_complaint(file).starts_with("f.csv:4: it has 3 values, for 2 columns."));
  CHECK(csv_complaint("id,user\n1,ada\n3,\"cy\n").starts_with("f.csv:3: column 2 (user): its quote is never closed."));
  CHECK(csv_complaint("id,price\n1,12,5\n2,3,0\n").starts_with("f.csv:2: it has 3 values"));
  CHECK(read(file, {.skips_bad_lines = true}) == "id|user/1|a\nb/4|di");
  CHECK(CsvTable(file, "f.csv", {.skips_bad_lines = true}).bad_lines().count == 3);
  CHECK(csv_complaint("\n,,\n") == "f.csv: the file is empty.");
  CHECK(csv_complaint("id,user\n") == "f.csv:1: there are no rows below this header.");
}

TEST_CASE("a file that is not UTF-8 needs its encoding named") {
  const std::string_view gbk = "id,city\n1,\xB1\xB1\xBE\xA9\n";
  CHECK(csv_complaint(gbk).starts_with("f.csv:2: this is not UTF-8 text."));
  CHECK(csv_complaint(gbk) == Contains("--encoding GBK"));
  CHECK(read(gbk, {.encoding = "gbk"}) == "id|city/1|北京");
  const std::string_view utf16(
      "\xFF\xFEi\0\t\0u\0\n\0"
      "1\0\t\0a\0",
      16);
  CHECK(csv_complaint(utf16.substr(2)) == Contains("--encoding"));
  CHECK(read(utf16, {.encoding = "UTF-16"}) == "i|u/1|a");
  CHECK(csv_complaint(gbk, {.encoding = "GKB"}) == Contains("there is no encoding 'GKB'"));
}

TEST_CASE("a time reads the same however it is spelled") {
  for (const std::string_view written : {"2027-01-02T03:04:00Z",
                                         "2027-01-02 03:04",
                                         "2027-01-02T11:04:00.000+08:00",
                                         "2027-01-01 22:04:00 -0500",
                                         "2027/1/2 3:04",
                                         "2027.01.02 03:04:00 UTC",
                                         "2027年1月2日 3时4分",
                                         "2027年01月02日 星期六 上午3:04",
                                         "20270102030400",
                                         "20270102T030400Z",
                                         "202701020304",
                                         "1798859040",
                                         "1798859040.0",
                                         "1798859040000",
                                         "1798859040000000",
                                         "02.01.2027 03:04",
                                         "Jan 2, 2027 3:04 AM",
                                         "2 January 2027 03:04",
                                         "02-Jan-27 03:04",
                                         "Sat, 02 Jan 2027 03:04:00 GMT",
                                         "Sat Jan 02 03:04:00 UTC 2027",
                                         "[02/Jan/2027:11:04:00 +0800]"}) {
    INFO(written);
    CHECK(WrittenTime(written).certain_millis() == kAt0304);
  }
  CHECK(WrittenTime("20270102").certain_millis() == kJanuary2);
  CHECK(WrittenTime("2027-01-02 12:00:00,25 AM").certain_millis() == kJanuary2 + 250);
  CHECK(WrittenTime("2027/1/2 下午3:04").certain_millis() == kAt0304 + kDay / 2);
  for (const std::string_view written :
       {"", "soon", "2027-02-30", "2027-01", "03:04", "2027-01-02 25:00", "2027-01-02 03:04 CST", "1.79886E+12"}) {
    INFO(written);
    CHECK_FALSE(is_time(written));
  }
}

TEST_CASE("whether the day or the month comes first is decided over the whole column") {
  CHECK(times("1/2/2027\n1/13/2027").millis(0) == kJanuary2);
  CHECK(times("2/1/2027\n13/1/2027").millis(0) == kJanuary2);
  CHECK(times("2/1/2027", DateOrder::dmy).millis(0) == kJanuary2);
  const std::string open = complaint([] { times("1/1/2027\n1/2/2027"); });
  CHECK(open.starts_with("f.csv:3: column 1 (when): '1/2/2027' could be 2027-02-01 or 2027-01-02"));
  CHECK(open == Contains("--date-order"));
  CHECK(complaint([] { times("13/1/2027\n1/13/2027"); }) == Contains("f.csv:3: column 1 (when): '1/13/2027' does not"));
  CHECK(complaint([] { times("46389.5\n46390"); }) == Contains("count of days"));
}

TEST_CASE("records come in the order of their times, and those of one day are spread over it") {
  const DataSet data = times("2027-01-03\n2027-01-02\n2027-01-02");
  CHECK(data.value(2, 0) == "2027-01-03");
  CHECK(data.seconds(1) == 43'200);
  CHECK(data.seconds(2) == 86'400);
  CHECK(data.time_format() == "yyyy-MM-dd");
  CHECK(times("2027/1/2\n2027/1/3").time_format().empty());
}

TEST_CASE("a list of keys sorts as their bytes do") {
  Random random(1, "keys");
  std::vector<Bytes> keys(3000);
  KeyList list;
  for (Bytes& key : keys) {
    key.resize(random.below(3) * 8);
    for (auto left = random.below(10); left > 0; --left) key += random.pick(std::string_view("\0a\xFF", 3));
    list.add(key);
  }
  std::vector<std::uint32_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return keys[index]; });
  CHECK(list.sorted() == order);
}

}  // namespace
}  // namespace regionlab::test
