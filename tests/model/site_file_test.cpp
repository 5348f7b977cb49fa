#include "engine/config/site_file.h"

#include <doctest/doctest.h>

namespace regionlab {
namespace {

using Entries = std::vector<SiteEntry>;

std::string property(const std::string& key, const std::string& value, const std::string& more = "") {
  return "<property><name>" + key + "</name><value>" + value + "</value>" + more + "</property>\n";
}

// The first property is on line 2.
std::string site(const std::string& properties) { return "<configuration>\n" + properties + "</configuration>\n"; }

SiteError refusal(const std::string& contents) {
  const auto outcome = parse_site_file(contents);
  REQUIRE_FALSE(outcome);
  return outcome.error();
}

TEST_CASE("a site file gives its keys, values and lines") {
  CHECK(parse_site_file("\xEF\xBB\xBF<?xml version=\"1.0\"?>\r\n"
                        "<?xml-stylesheet type=\"text/xsl\" href=\"configuration.xsl\"?>\r\n"
                        "<configuration>\r\n"
                        "  <!-- 刷写 <property><name>off</name></property> -->\r\n"
                        "  <property>\r\n"
                        "    <name> b </name>\r\n"
                        "    <value>\r\n 1&amp;<![CDATA[<2>]]>\r\n </value>\r\n"
                        "    <description>Why.</description>\r\n"
                        "  </property>\r\n"
                        "  <property name=\"a\" value=\"3\"/>\r\n"
                        "</configuration>") == Entries{{"b", "1&<2>", 6}, {"a", "3", 12}});
  CHECK(parse_site_file("<configuration/>") == Entries{});
}

TEST_CASE("a site file may be saved as UTF-16") {
  std::string wide = "\xFF\xFE";
  for (const char letter : site(property("a", "1") + property("b", "2"))) wide += {letter, '\0'};
  CHECK(parse_site_file(wide) == Entries{{"a", "1", 2}, {"b", "2", 3}});
}

TEST_CASE("the last value of a key wins, unless an earlier one is final or it is empty") {
  CHECK(parse_site_file(site(property("a", "1") + property("a", "2") + property("a", ""))) == Entries{{"a", "2", 3}});
  CHECK(parse_site_file(site(property("a", "1", "<final>true</final>") + property("a", "2"))) ==
        Entries{{"a", "1", 2}});
  CHECK(parse_site_file(site(property("dfs.blocksize", "1m") + property("dfs.block.size", "2m"))) ==
        Entries{{"dfs.blocksize", "1m", 2}});
}

TEST_CASE("variables are replaced from the file and the defaults, never from the environment") {
  const auto value = [](const std::string& written) {
    return parse_site_file(
               site(property("a", written) + property("b", "${c}0") + property("c", "5") + property("k5", "deep")))
        ->front()
        .value;
  };
  CHECK(value("${b}-${c}") == "50-5");
  CHECK(value("${k${c}}") == "deep");
  CHECK(value("${hbase.hstore.compaction.max}") == "10");
  CHECK(value("/tmp/${user.name}") == "/tmp/${user.name}");
  CHECK(value("${env.PATH}") == "${env.PATH}");
  CHECK(value("${env.PATH:-7}") == "7");
  CHECK(refusal(site(property("a", "1") + property("b", "${c}") + property("c", "${b}${b}"))).line == 3);
}

TEST_CASE("a broken site file is refused at its line") {
  CHECK(refusal(site(property("a", "1") + "<property><name>b</nam></property>\n")).line == 3);
  CHECK(refusal("").message.en.contains("holds no XML"));
  CHECK(refusal(site("<property><name>a</name>1</property>")).message.en.contains("needs <value>"));
  CHECK(refusal(site("<property><Name>a</Name></property>")).message.en == "Write <name> instead of <Name>.");
  CHECK(refusal(site("\n<property><value>1</value></property>")).line == 3);
  CHECK(refusal(site("<property><name>a</name><vaule>1</vaule></property>")).message.en ==
        "Write <value> instead of <vaule>.");
  CHECK(refusal(site(property("a", "1", "<name>b</name><value>2</value>"))).message.en.contains("of its own"));
  CHECK(refusal(site("<proprety/>")).message.en.contains("<proprety>"));
  CHECK(refusal(site("<xi:include href='other.xml'/>")).message.en.contains("not read"));
  CHECK(refusal(site(std::string(2'000'000, ' '))).message.en.contains("larger than 1 MB"));
}

}  // namespace
}  // namespace regionlab
