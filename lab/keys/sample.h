// The records on which key patterns are compared: generated, or from a file. Any one of them can be made at any time,
// and is the same for every pattern.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lab/data/data_set.h"
#include "lab/keys/request.h"
#include "lab/workload/expression.h"

namespace regionlab::keys {

struct SampleField {
  std::string name;
  std::string source;
  bool is_guessed = false;
};

class Sample {
 public:
  // Throws InputError.
  explicit Sample(const Request& request);

  // Runs what compiles expressions. Without a file, it defines each field that turns out to be missing, and runs it
  // again; expressions from an earlier call are then void.
  void compile(const std::function<void(Fields&)>& use);

  std::int64_t size() const { return size_; }
  Record record(std::int64_t index) const;
  // The same record a good year after the sample, as far as it depends on `now` and `seq`.
  Record record_much_later(std::int64_t index) const;
  Timestamp now(std::int64_t index) const;
  double seconds() const;  // that it takes
  // With the record's line, if it has one.
  Text blame(std::int64_t index, const Text& why) const { return data_ ? data_->blame(index, why) : why; }

  const Fields& fields() const { return fields_; }
  const std::vector<SampleField>& definitions() const { return definitions_; }
  const DataSet* data() const { return data_.get(); }  // null if it is generated
  bool has_own_times() const { return data_ != nullptr && data_->time_column(); }
  double rate() const { return rate_; }  // if it has none

 private:
  Record draw(std::int64_t index, std::int64_t seq, Timestamp now) const;

  std::vector<SampleField> definitions_;
  std::shared_ptr<const DataSet> data_;
  Fields fields_;
  std::int64_t size_;
  double rate_;
  std::uint64_t seed_;
};

// Returns what `read` does, and puts the option before its InputError.
auto blame_option(std::string_view option, std::string_view value, auto&& read) {
  try {
    return read();
  } catch (const UnknownField& error) {
    throw UnknownField(text("{} '{:.80}': {}", "{} '{:.80}'：{}", option, value, error.message()), error.name);
  } catch (const InputError& error) {
    throw InputError(text("{} '{:.80}': {}", "{} '{:.80}'：{}", option, value, error.message()));
  }
}

}  // namespace regionlab::keys
