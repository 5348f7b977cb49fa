# add_layer(NAME FOLDER LIBRARY...) makes regionlab_NAME from every source file below FOLDER.
function(add_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(regionlab_${name} STATIC ${sources})
  target_link_libraries(regionlab_${name} PUBLIC ${ARGN})
endfunction()

# add_suite(FOLDER LIBRARY...) makes the doctest program test_FOLDER from tests/FOLDER.
function(add_suite folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE regionlab_test_main ${ARGN})
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${folder} COMMAND test_${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()
