# The flags of all our code: g++ on Linux, and clang on macOS and Windows. docs/other-systems.md says why.
if(MSVC)
  message(FATAL_ERROR "regionlab needs 128-bit integers and g++'s options. Build it with clang++, as ./run does.")
endif()

# Fused multiply-add rounds differently from one processor to the next, which would change runs.
add_compile_options(-ffp-contract=off)
# Designated initializers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
# Elsewhere the system's own headers take part, and a warning from a new release of them must not stop a student.
if(CMAKE_HOST_LINUX)
  add_compile_options(-Werror)
endif()

if(APPLE)
  # The programs bring the environment's libc++ with them, so what the system's own copy lacks does not matter.
  add_compile_definitions(_LIBCPP_DISABLE_AVAILABILITY)
elseif(WIN32)
  # Libraries include <windows.h>, and Microsoft's headers call much of the C library unsafe.
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  if(MINGW)
    enable_language(RC)
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  endif()
endif()
