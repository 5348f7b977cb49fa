// A simulated program: a state machine over messages, which sees only its own state and a Context.
#pragma once

#include <memory>

#include "sim/message.h"

namespace regionlab {

class Context;

// Sent by the world to every running process after a setting has changed.
struct SettingsChanged {};

class Process {
 public:
  virtual ~Process() = default;

  // At first, and after each restart.
  virtual void start(Context& context) = 0;
  virtual void receive(Context& context, const Message& message) = 0;
  // The process has died: drop what was only in its memory. It may record an event, but not send.
  virtual void crash(Context& context) = 0;

  virtual std::shared_ptr<Process> clone() const = 0;
};

// Derive as `class Master : public CopyableProcess<Master>`.
template <typename Derived>
class CopyableProcess : public Process {
 public:
  std::shared_ptr<Process> clone() const override {
    return std::make_shared<Derived>(static_cast<const Derived&>(*this));
  }

 private:
  CopyableProcess() = default;
  friend Derived;
};

}  // namespace regionlab
