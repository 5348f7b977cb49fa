add_library(regionlab_fuzz_driver OBJECT driver.cpp)

# add_fuzz_target(NAME LIBRARY...) makes the libFuzzer program fuzz_NAME from NAME.cpp.
function(add_fuzz_target name)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE regionlab_fuzz_driver ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(fuzz_targets fuzz_${name})
endfunction()

add_custom_target(fuzz_targets)
add_fuzz_target(csv regionlab_lab)
add_fuzz_target(expression regionlab_lab)
add_fuzz_target(filter regionlab_store)
target_sources(fuzz_filter PRIVATE ../store/test_region.cpp)
add_fuzz_target(shell regionlab_lab)
add_fuzz_target(store_file regionlab_store)
add_fuzz_target(wal regionlab_store)
