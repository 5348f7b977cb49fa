# The line editor is a library of its own, so that the window does not need libedit.
add_library(regionlab_platform STATIC)
add_library(regionlab_line_editor STATIC)
target_link_libraries(regionlab_line_editor PUBLIC regionlab_platform)

# As on Linux. The shell's limits on nesting count on it, in every thread.
set(stack_bytes 8388608)

if(NOT WIN32)
  find_library(EDIT_LIBRARY edit REQUIRED)
  target_sources(regionlab_line_editor PRIVATE posix_line_editor.cpp)
  target_link_libraries(regionlab_line_editor PRIVATE ${EDIT_LIBRARY})
  target_sources(regionlab_platform PRIVATE posix.cpp posix_signals.cpp $<IF:$<PLATFORM_ID:Darwin>,macos.cpp,linux.cpp>)
endif()

if(APPLE)
  target_compile_definitions(regionlab_platform PRIVATE REGIONLAB_STACK_BYTES=${stack_bytes})
  target_link_libraries(regionlab_platform PRIVATE "-framework CoreFoundation")
endif()

if(WIN32)
  target_sources(regionlab_line_editor PRIVATE windows_line_editor.cpp)
  target_sources(regionlab_platform PRIVATE windows.cpp windows_signals.cpp)
  # Every program gets the manifest, the stack, and start-up code that expands *.yaml, which no Windows shell does.
  if(MINGW)
    set(manifest windows.rc)
    target_link_options(regionlab_platform INTERFACE LINKER:--stack,${stack_bytes} -l:CRT_glob.o)
  else()
    set(manifest windows.manifest)
    target_link_options(regionlab_platform INTERFACE LINKER:/STACK:${stack_bytes} LINKER:/ENTRY:mainCRTStartup
                        LINKER:setargv.obj)
    # Microsoft's runtime cannot divide 128-bit numbers.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} --rtlib=compiler-rt -print-libgcc-file-name
                    OUTPUT_VARIABLE builtins OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    cmake_path(SET builtins NORMALIZE "${builtins}")
    target_link_libraries(regionlab_platform PRIVATE "${builtins}")
  endif()
  target_sources(regionlab_platform INTERFACE
                 "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_SOURCE_DIR}/${manifest}>")
endif()
