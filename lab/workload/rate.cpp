#include "lab/workload/rate.h"

#include "base/errors.h"
#include "base/strings.h"
#include "base/typed_text.h"
#include "base/units.h"

namespace regionlab {

double parse_rate(std::string_view written) {
  constexpr double kMaxRate = 1e7;
  const std::string ascii = with_ascii_forms(written);
  const std::vector<std::string_view> parts = split(ascii, '/');
  const std::string count = without_digit_groups(parts[0]);
  const std::string_view unit = parts.size() == 2 ? trim(parts[1]) : "s";
  const auto period = parse_duration(unit).or_else([&] { return parse_duration("1" + std::string(unit)); });
  const double rate = parts.size() <= 2 && period > 0_s ? parse_number(count).value_or(0) / period->seconds() : 0;
  if (rate > 0 && rate <= kMaxRate) return rate;
  throw InputError(
      text("`rate` cannot be '{:.40}'. It takes a rate above 0 and up to 10000000/s, such as 2000/s or 30/min.",
           "`rate` 不能是 '{:.40}'，应为大于 0 且不超过 10000000/s 的速率，如 2000/s 或 30/min。", written));
}

}  // namespace regionlab
