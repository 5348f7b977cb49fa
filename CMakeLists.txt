cmake_minimum_required(VERSION 3.29)
# These must come before project(), and matter only on macOS.
set(CMAKE_OSX_SYSROOT macosx CACHE STRING "")
set(CMAKE_OSX_DEPLOYMENT_TARGET 12.0 CACHE STRING "")
project(regionlab VERSION 0.2.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/compilers.cmake)
include_directories(${PROJECT_SOURCE_DIR})

option(REGIONLAB_SANITIZE "Build with clang's sanitizers and libFuzzer, without the window and the benchmarks" OFF)
if(REGIONLAB_SANITIZE)
  include(cmake/sanitize.cmake)
endif()

include(cmake/unity.cmake)
include(cmake/layers.cmake)
enable_testing()

# In the order of the layers: each uses only those before it.
foreach(folder platform base sim engine lab cli)
  add_subdirectory(${folder})
endforeach()
if(NOT REGIONLAB_SANITIZE)
  add_subdirectory(gui)
  add_subdirectory(bench)
endif()
add_subdirectory(tests)
