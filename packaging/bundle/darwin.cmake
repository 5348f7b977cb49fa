# macOS. The environment's libraries name each other as @rpath/NAME, so only the search paths have to change.
set(library_source ${ENVIRONMENT}/lib)
set(library_destination lib/regionlab)
set(search_options PRE_EXCLUDE_REGEXES ^/usr/lib/ ^/System/)
# Dear ImGui's package links SDL 2, which loads SDL 3 as it starts.
file(GLOB hidden_libraries ${library_source}/libSDL3.dylib)

function(relocate file to_libraries)
  run(otool -l ${file})
  string(REGEX MATCHALL " path [^\n]* \\(offset" commands "${output}")
  foreach(command ${commands})
    string(REGEX REPLACE "^ path (.*) \\(offset$" "\\1" path "${command}")
    run(install_name_tool -delete_rpath ${path} ${file})
  endforeach()
  run(install_name_tool -add_rpath "@loader_path/${to_libraries}" ${file})
  # Apple silicon refuses a file that has changed since it was signed.
  run(/usr/bin/codesign --force --sign - ${file})
endfunction()
