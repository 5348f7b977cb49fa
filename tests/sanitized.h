// Code runs about a hundred times slower in the sanitized build, so the heaviest sweeps do only a share there.
#pragma once

namespace regionlab::test {

#ifdef __SANITIZE_ADDRESS__
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

// The size of a sweep in this build.
constexpr unsigned share(unsigned whole, unsigned if_sanitized) { return kSanitized ? if_sanitized : whole; }

}  // namespace regionlab::test
