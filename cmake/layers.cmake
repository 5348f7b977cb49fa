# add_layer(NAME FOLDER LIBRARY...) makes regionlab_NAME from every source file below FOLDER.
function(add_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(regionlab_${name} STATIC ${sources})
  target_link_libraries(regionlab_${name} PUBLIC ${ARGN})
  compile_in_batches(regionlab_${name})
endfunction()

# add_program(NAME PATTERN LIBRARY...) makes a program from the source files that match PATTERN, at any depth.
function(add_program name pattern)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${pattern})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  compile_in_batches(${name})
endfunction()

# add_suite(FOLDER LIBRARY...) makes the doctest program test_FOLDER from tests/FOLDER.
function(add_suite folder)
  add_program(test_${folder} ${folder}/*.cpp regionlab_test_main ${ARGN})
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${folder} COMMAND test_${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()
