// A regular expression, for Ruby's /.../ and for commands such as `list`. RE2 runs it in linear time, and so has no
// look-around and no back-references.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace regionlab::shell {

class Pattern {
 public:
  // The flags are Ruby's: i and m. Throws ScriptError.
  explicit Pattern(std::string_view source, std::string_view flags = "");

  const std::string& source() const { return source_; }
  std::size_t bytes() const;  // about what it takes, compiled
  bool matches_whole(std::string_view subject) const;

  // The first match at or after `from`, then its groups; a group that took no part has no data(). Empty if none.
  std::vector<std::string_view> search(std::string_view subject, std::size_t from = 0) const;

 private:
  std::string source_;
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace regionlab::shell
