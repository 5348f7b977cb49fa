#include "lab/workload/workload_spec.h"

#include <algorithm>

#include "lab/data/data_set.h"

namespace regionlab {

Duration WorkloadSpec::time_of_record(std::int64_t record) const {
  const double seconds = (data->seconds(record) - data->seconds(preload)) / speed;
  return (1_s).scaled(std::min(seconds, Duration::forever().seconds()));
}

}  // namespace regionlab
