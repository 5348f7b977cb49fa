// A value that is cheap to copy: copies share it until one of them writes.
#pragma once

#include <memory>
#include <utility>

namespace regionlab {

template <typename Value>
class Cow {
 public:
  Cow() : value_(std::make_shared<Value>()) {}
  explicit Cow(Value value) : value_(std::make_shared<Value>(std::move(value))) {}

  const Value& operator*() const { return *value_; }
  const Value* operator->() const { return value_.get(); }

  // Do not keep the reference across a copy of this Cow.
  Value& edit() {
    if (value_.use_count() > 1) [[unlikely]] {
      value_ = std::make_shared<Value>(*value_);
    }
    return *value_;
  }

 private:
  std::shared_ptr<Value> value_;
};

}  // namespace regionlab
