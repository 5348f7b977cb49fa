#include "gui/toolkit/line_breaks.h"

#include <doctest/doctest.h>

#include <string>

namespace regionlab::gui {
namespace {

// The first line, if all before the "|" would fit on it.
std::string first_line(std::string text) {
  const std::size_t fitting = text.find('|');
  text.erase(fitting, 1);
  return text.substr(0, end_of_line(text, fitting));
}

TEST_CASE("a line ends between words or Chinese characters, and keeps units and marks with what they belong to") {
  CHECK(first_line("the log is repl|ayed") == "the log is ");
  CHECK(first_line("it took 667 m|s in all") == "it took ");
  CHECK(first_line("日志已回|放") == "日志已回");
  CHECK(first_line("日志已回放|。然后") == "日志已回");
  CHECK(first_line("预写日志（|WAL）") == "预写日志");
  CHECK(first_line("写入Mem|Store") == "写入");
  CHECK(first_line("shop:order_his|tory") == "shop:order_");
  CHECK(first_line("2aaaaaaa|aaaa") == "2aaaaaaa");
}

}  // namespace
}  // namespace regionlab::gui
