// CSV files, and the times in their first column.
#include "base/errors.h"
#include "lab/data/data_set.h"
#include "tests/parsers/target.h"

namespace regionlab::test {

std::vector<Bytes> seed_inputs() {
  return {
      "\xEF\xBB\xBFsep=;\r\nOrders;;\r\n\r\nwhen;Order ID;\r\n2027-01-02T03:04:05.678+08:00;=\"007\";\r\n",
      "when,note\n\"Jan 2, 2027 3:04 PM\",\"a \"\"b\"\"\nc\"\n1/13/2027,\n02.01.27 03:04,x\n",
      "时间\t金额（元）\n2027年1月2日 星期六 下午3时4分5秒\t1\n20270102030405\t2\n1798859045.5\t3\n",
  };
}

void parse(BytesView input) {
  for (const bool is_lenient : {false, true}) {
    try {
      const DataSet data(CsvTable(input, "f.csv", {.has_header = !is_lenient, .skips_bad_lines = is_lenient}), 0);
      for (std::int64_t record = 1; record < data.size(); ++record) {
        invariant(data.seconds(record - 1) <= data.seconds(record), "records are in the order of their times");
      }
      if (data.size() > 0) data.time_format();
    } catch (const InputError& error) {
      invariant(!error.message().en.empty(), "a refusal says why");
    }
  }
}

}  // namespace regionlab::test
