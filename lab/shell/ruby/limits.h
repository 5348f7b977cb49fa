// What a script may use. docs/shell.md lists the same numbers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace regionlab::shell {

inline constexpr std::size_t kMaxStatementBytes = std::size_t{4} << 20;
inline constexpr int kMaxNesting = 200;  // of brackets and blocks in the text, and of collections in each other
inline constexpr std::size_t kMaxCallDepth = 5000;
inline constexpr int kMaxIntegerBits = 1000;
inline constexpr std::size_t kMaxStringBytes = std::size_t{32} << 20;
inline constexpr std::size_t kMaxItems = 2'000'000;  // in one array or hash
inline constexpr std::size_t kMaxHeapBytes = std::size_t{256} << 20;

// For one top-level statement that nobody can interrupt. A step is one instruction, or work of about that size.
inline constexpr std::int64_t kStepBudget = 100'000'000;

}  // namespace regionlab::shell
