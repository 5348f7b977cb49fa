# Most of a file's compile time goes on headers that its neighbours include too. So the files of a folder are compiled
# together, in batches small enough that a change to one of them is rebuilt in seconds. In return, a name that is private
# to a file must be unique in its folder. `./run lint` still compiles each file alone.
option(CMAKE_UNITY_BUILD "Compile the files of a folder together" ON)
set(REGIONLAB_BATCH_BYTES 50000 CACHE STRING "How many bytes of source are compiled together")

if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ takes a batch's members for headers, and warns of the private types that they use.
  add_compile_options(-Wno-subobject-linkage)
  # These are guesses of the optimiser, which come and go in the standard library as batches shift. The sanitizers look
  # for the same faults.
  add_compile_options(-Wno-maybe-uninitialized -Wno-free-nonheap-object -Wno-array-bounds -Wno-stringop-overflow
                      -Wno-stringop-overread)
  # A batch takes under 1 GB to compile, so g++ need not stop to collect its garbage.
  add_compile_options(--param=ggc-min-heapsize=1048576)
endif()

# compile_in_batches(TARGET) puts the target's sources into batches.
function(compile_in_batches target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(NORMAL_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} folder)
    file(SIZE ${source} size)
    math(EXPR batch "0${bytes_in_${folder}} / ${REGIONLAB_BATCH_BYTES}")
    math(EXPR bytes_in_${folder} "0${bytes_in_${folder}} + ${size}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
  endforeach()
endfunction()
