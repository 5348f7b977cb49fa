find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(regionlab-bench ${sources})
target_link_libraries(regionlab-bench PRIVATE regionlab_lab benchmark::benchmark_main)
target_compile_definitions(regionlab-bench PRIVATE REGIONLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# It needs a display, and its peak memory must be its own.
file(GLOB sources CONFIGURE_DEPENDS window/*.cpp)
add_executable(regionlab-window-bench ${sources})
target_link_libraries(regionlab-window-bench PRIVATE regionlab_gui_frame benchmark::benchmark_main)
target_compile_definitions(regionlab-window-bench PRIVATE REGIONLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
