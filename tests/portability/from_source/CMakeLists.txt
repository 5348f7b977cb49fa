# The libraries that depend on the C++ library or are not to be had for MinGW, from Debian 12's sources below SOURCES.
# Only the parts that regionlab uses are compiled, which is many times quicker than their own builds.
enable_language(C)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
add_compile_options(-w $<$<COMPILE_LANGUAGE:CXX>:-includecstdint>)

set(CMAKE_UNITY_BUILD OFF)
set(CMARK_TESTS OFF)
set(CMARK_SHARED OFF)
add_subdirectory(${SOURCES}/cmark-gfm cmark-gfm EXCLUDE_FROM_ALL)

set(HAVE_SYS_UIO_H_01 0)
configure_file(${SOURCES}/snappy/snappy-stubs-public.h.in snappy-stubs-public.h)

# Today's RE2 takes string_views, as regionlab expects. This older one had a class of its own for them.
file(CONFIGURE OUTPUT re2/stringpiece.h CONTENT [[
#pragma once
#include <cstring>
#include <string_view>
namespace re2 { using StringPiece = std::string_view; }
]])

# This older Abseil includes a header that now only warns that it is going away.
file(CONFIGURE OUTPUT ciso646 CONTENT "#include <version>\n")

file(GLOB together ${SOURCES}/yaml-cpp/src/*.cpp ${SOURCES}/sqlitecpp/src/*.cpp)
file(GLOB alone ${SOURCES}/re2/re2/*.cc ${SOURCES}/re2/util/rune.cc ${SOURCES}/re2/util/strutil.cc
     ${SOURCES}/pugixml/src/*.cpp ${SOURCES}/snappy/snappy.cc ${SOURCES}/snappy/snappy-s*.cc)
foreach(part base/internal/raw_logging base/internal/throw_delegate container/internal/raw_hash_set hash/internal/city
             hash/internal/hash hash/internal/low_level_hash numeric/int128 strings/ascii strings/charconv
             strings/internal/charconv_bigint strings/internal/charconv_parse strings/internal/memutil strings/match
             strings/numbers strings/str_cat strings/str_replace)
  list(APPEND alone ${SOURCES}/abseil/absl/${part}.cc)
endforeach()
list(FILTER alone EXCLUDE REGEX "/(stringpiece|set|filtered_re2|prefilter.*)\\.cc$")

add_library(from_source STATIC ${together} ${alone} crc32c.cpp)
set_target_properties(from_source PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${alone} crc32c.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(from_source PUBLIC YAML_CPP_STATIC_DEFINE CMARK_GFM_STATIC_DEFINE
                           CMARK_GFM_EXTENSIONS_STATIC_DEFINE XXH_INLINE_ALL)
target_include_directories(from_source PUBLIC ${CMAKE_CURRENT_BINARY_DIR} ${SOURCES}/abseil ${SOURCES}/pugixml/src
                           ${SOURCES}/re2 ${SOURCES}/snappy ${SOURCES}/sqlitecpp/include ${SOURCES}/yaml-cpp/include)
target_link_libraries(from_source PUBLIC libcmark-gfm-extensions_static libcmark-gfm_static ${C_LIBRARIES})
