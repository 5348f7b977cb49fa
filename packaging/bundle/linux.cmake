# The system supplies the C library, and the window loads the system's X11 or Wayland and OpenGL when it opens. So it
# gets the machine's own graphics driver, and can say what to do where there is none.
set(library_source ${ENVIRONMENT}/lib)
set(library_destination lib/regionlab)
# SQLiteCpp's package names SQLite by its whole path, which the search cannot follow and relocate() has to mend.
set(hidden_libraries ${library_source}/libsqlite3.so.0)
# Dear ImGui's package links these for back ends that we do not use, and SDL alone would bring in thirty more.
set(unused_by_imgui libGL.so.1 libSDL2-2.0.so.0 libvulkan.so.1)
set(search_options PRE_EXCLUDE_REGEXES ${unused_by_imgui} ^/)

find_program(PATCHELF patchelf HINTS ${ENVIRONMENT}/bin REQUIRED)

# The loader wants every function to exist, even one that is never called, so theirs all become abort().
function(cut_unused_back_ends library)
  run(${CMAKE_NM} --dynamic --undefined-only --format=just-symbols ${library})
  string(REGEX MATCHALL "\n(SDL_|vk[A-Z]|gl[A-Z])[^\n]*" functions "\n${output}")
  list(JOIN functions " abort" renamings)
  string(STRIP "${renamings} abort" renamings)
  file(WRITE ${library}.renamings "${renamings}\n")
  run(${PATCHELF} --rename-dynamic-symbols ${library}.renamings ${library})
  file(REMOVE ${library}.renamings)
  foreach(unused ${unused_by_imgui})
    run(${PATCHELF} --remove-needed ${unused} ${library})
  endforeach()
endfunction()

function(relocate file to_libraries)
  run(${CMAKE_STRIP} --strip-unneeded ${file})
  if(file MATCHES "/libimgui[^/]*$")
    cut_unused_back_ends(${file})
  endif()
  run(${PATCHELF} --print-needed ${file})
  string(REGEX MATCHALL "/[^\n]*" paths "${output}")
  foreach(path ${paths})
    run(${PATCHELF} --print-soname ${path})
    string(STRIP ${output} name)
    run(${PATCHELF} --replace-needed ${path} ${name} ${file})
  endforeach()
  # RPATH and not RUNPATH, which would yield to an LD_LIBRARY_PATH that points at older libraries.
  run(${PATCHELF} --force-rpath --set-rpath "$ORIGIN/${to_libraries}" ${file})
endfunction()
