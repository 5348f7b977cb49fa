find_package(absl REQUIRED)
# SQLiteCpp's package still uses the name that newer CMakes warn about.
find_package(SQLite3 REQUIRED)
set_target_properties(SQLite::SQLite3 PROPERTIES DEPRECATION "")
find_package(SQLiteCpp REQUIRED)
find_package(yaml-cpp REQUIRED)

add_layer(lab . regionlab_server regionlab_master absl::flat_hash_map SQLiteCpp yaml-cpp::yaml-cpp)

# Builds scenarios/*.yaml into the programs.
file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenarios})
foreach(scenario ${scenarios})
  cmake_path(GET scenario STEM name)
  file(READ ${scenario} text)
  string(APPEND shipped_files "\n{\"${name}\", R\"scenario(${text})scenario\"},")
endforeach()
configure_file(scenario/shipped.cpp.in shipped.cpp @ONLY)
target_sources(regionlab_lab PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped.cpp)
set_source_files_properties(scenario/recording.cpp PROPERTIES COMPILE_DEFINITIONS REGIONLAB_VERSION="${PROJECT_VERSION}")
