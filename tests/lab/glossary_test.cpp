#include "lab/glossary/glossary.h"

#include <doctest/doctest.h>

namespace regionlab {
namespace {

std::string marked(std::string_view text) {
  std::string terms;
  for (const Mention& mention : find_mentions(text))
    terms += std::string(text.substr(mention.offset, mention.length)) + "=" + mention.entry->key + " ";
  return terms;
}

TEST_CASE("every spelling leads to its own term, which is explained in both languages") {
  REQUIRE(glossary().size() > 50);
  for (const GlossaryEntry& entry : glossary()) {
    CHECK(entry.meaning.en != entry.meaning.zh);
    CHECK(find_in_glossary(entry.key) == &entry);
    for (const std::string& spelling : entry.spellings) CHECK_MESSAGE(find_in_glossary(spelling) == &entry, spelling);
  }
  CHECK(find_in_glossary("walrus") == nullptr);
}

TEST_CASE("a term that is asked for is found by its short name, or refused with the near miss") {
  CHECK(look_up_term("ZK").key == "zookeeper");
  CHECK(look_up_term("CAP").name.en == "CAP theorem");
  CHECK_THROWS_WITH(look_up_term("memstor"), doctest::Contains("Did you mean 'memstore'?"));
}

TEST_CASE("terms are found as whole words, the longest first") {
  CHECK(marked("Region servers restore flushes of a WAL.") == "Region servers=region_server flushes=flush WAL=wal ");
  CHECK(marked("zk1 answers in p999").empty());
  CHECK(marked("大合并之后，MemStore刷写") == "大合并=major_compaction MemStore=memstore 刷写=flush ");
}

}  // namespace
}  // namespace regionlab
