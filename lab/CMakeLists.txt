find_package(absl REQUIRED)
# SQLiteCpp's package still uses the name that newer CMakes warn about.
find_package(SQLite3 REQUIRED)
set_target_properties(SQLite::SQLite3 PROPERTIES DEPRECATION "")
find_package(SQLiteCpp REQUIRED)
find_package(yaml-cpp REQUIRED)
# GNU libiconv, whose header the environment has, and not the C library's own.
find_library(ICONV_LIBRARY iconv REQUIRED)
# cmark-gfm's own CMake packages are installed where find_package does not look.
find_library(CMARK_LIBRARY cmark-gfm REQUIRED)
find_library(CMARK_EXTENSIONS_LIBRARY cmark-gfm-extensions REQUIRED)

add_layer(lab . regionlab_server regionlab_master absl::flat_hash_map absl::strings SQLiteCpp yaml-cpp::yaml-cpp ${ICONV_LIBRARY})
target_link_libraries(regionlab_lab PRIVATE ${CMARK_EXTENSIONS_LIBRARY} ${CMARK_LIBRARY})

# Builds the files below scenarios/ and lessons/ into the programs.
file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/scenarios/*.*
     ${PROJECT_SOURCE_DIR}/lessons/*.*)
list(FILTER paths INCLUDE REGEX "\\.(yaml|md|csv)$")
list(SORT paths)
foreach(path ${paths})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
  file(READ ${PROJECT_SOURCE_DIR}/${path} text)
  string(APPEND shipped_files "\n{\"${path}\", R\"shipped(${text})shipped\"sv},")
endforeach()
configure_file(shipped/files.cpp.in shipped_files.cpp @ONLY)
target_sources(regionlab_lab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped_files.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/shipped_files.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
set_source_files_properties(results/write_recording.cpp PROPERTIES COMPILE_DEFINITIONS REGIONLAB_VERSION="${PROJECT_VERSION}")
