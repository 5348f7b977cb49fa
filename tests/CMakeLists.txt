find_package(doctest REQUIRED)

# Tests spend their time in the code that they test, so optimising their own code only slows the build.
add_compile_options($<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-Og>)

add_library(regionlab_test_main STATIC main.cpp)
target_link_libraries(regionlab_test_main PUBLIC doctest::doctest)
target_compile_definitions(regionlab_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
# Under clang, doctest would name each test for its line, and those of a batch would clash.
target_compile_options(regionlab_test_main PUBLIC
                       "$<$<CXX_COMPILER_ID:Clang>:-DDOCTEST_COUNTER=__COUNTER__;-Wno-c2y-extensions>")

# What tests of a whole cluster share.
add_layer(test_support support regionlab_lab regionlab_test_main)

add_suite(platform regionlab_base)

add_suite(base regionlab_base)

add_suite(sim regionlab_sim)

add_suite(model regionlab_model)

add_suite(store regionlab_store)

add_suite(dfs regionlab_dfs)

add_suite(shell regionlab_test_support)

add_suite(cluster regionlab_test_support)

add_suite(lab regionlab_test_support)

add_suite(library regionlab_lab)

add_suite(lesson regionlab_lab)

# The scripts need GNU's tools, so elsewhere only the suites in C++ run.
if(LINUX)
  add_test(NAME cli COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/command_line.sh $<TARGET_FILE:regionlab>
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_test(NAME usage COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/usage.sh $<TARGET_FILE:regionlab>)
  add_test(NAME hard_input COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/hard_input.sh $<TARGET_FILE:regionlab>)
  add_test(NAME results COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/results.sh $<TARGET_FILE:regionlab>)
  add_test(NAME learning COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/learning.sh $<TARGET_FILE:regionlab>)
endif()

if(REGIONLAB_SANITIZE)
  add_subdirectory(parsers)
  return()
endif()

# Every shipped lesson, myth, interview question, challenge and drill, on all cores.
add_test(NAME lessons COMMAND regionlab lesson check)

add_suite(gui regionlab_gui_model)

if(NOT LINUX)
  return()
endif()

add_test(NAME manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/manual.sh $<TARGET_FILE:regionlab>)

# The real window, on an X server of its own.
find_program(XVFB_RUN xvfb-run)
find_program(XDOTOOL xdotool)
if(XVFB_RUN AND XDOTOOL)
  find_package(PNG REQUIRED)
  add_suite(window regionlab_gui_frame PNG::PNG)
  add_dependencies(test_window regionlab regionlab-gui)
  target_compile_definitions(test_window PRIVATE REGIONLAB_GUI="$<TARGET_FILE:regionlab-gui>"
                             REGIONLAB_CLI="$<TARGET_FILE:regionlab>")
  set_target_properties(test_window PROPERTIES TEST_LAUNCHER "${XVFB_RUN};--auto-servernum;--server-args=-screen 0 1280x720x24 -noreset")
  set_tests_properties(window PROPERTIES ENVIRONMENT_MODIFICATION WAYLAND_DISPLAY=unset:)
else()
  message(WARNING "The window's tests are left out: they need xvfb-run and xdotool.")
endif()
