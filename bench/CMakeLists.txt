find_package(benchmark REQUIRED)

add_program(regionlab-bench headless/*.cpp regionlab_lab benchmark::benchmark_main)
target_compile_definitions(regionlab-bench PRIVATE REGIONLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# It needs a display, and its peak memory must be its own.
add_program(regionlab-window-bench window/*.cpp regionlab_gui_frame benchmark::benchmark_main)
target_compile_definitions(regionlab-window-bench PRIVATE REGIONLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
