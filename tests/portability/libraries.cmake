# scripts/portability has CMake read this before regionlab's own files. The environment's libraries are built for Linux
# and libstdc++, so here every one that those files ask for stands for `foreign`, which suits the system under trial.
include_guard(GLOBAL)

macro(find_package)
endmacro()
macro(find_library variable)
  set(${variable} foreign)
endmacro()

add_library(foreign INTERFACE)
target_compile_definitions(foreign INTERFACE FMT_HEADER_ONLY)
foreach(name absl::flat_hash_map absl::strings benchmark::benchmark_main cereal::cereal CLI11::CLI11 Crc32c::crc32c
             doctest::doctest fmt::fmt glfw nlohmann_json::nlohmann_json OpenSSL::Crypto PNG::PNG pugixml::pugixml
             re2::re2 Snappy::snappy SQLite::SQLite3 SQLiteCpp Threads::Threads yaml-cpp::yaml-cpp ZLIB::ZLIB)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${name} INTERFACE foreign)
endforeach()

if(APPLE)
  # Nothing can be linked without Apple's SDK, so the code is only checked.
  set(CMAKE_CXX_COMPILE_OBJECT "<CMAKE_CXX_COMPILER> <DEFINES> <INCLUDES> <FLAGS> -fsyntax-only <SOURCE>" "touch <OBJECT>")
  set(CMAKE_CXX_ARCHIVE_CREATE "touch <TARGET>")
  set(CMAKE_CXX_ARCHIVE_FINISH "")
  set(CMAKE_CXX_LINK_EXECUTABLE "touch <TARGET>")
else()
  add_subdirectory(${CMAKE_CURRENT_LIST_DIR}/from_source from_source SYSTEM)
  target_link_libraries(foreign INTERFACE from_source)
endif()
