find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(regionlab-bench ${sources})
target_link_libraries(regionlab-bench PRIVATE regionlab_lab benchmark::benchmark_main)
target_compile_definitions(regionlab-bench PRIVATE REGIONLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
