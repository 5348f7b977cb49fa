# Windows looks for a program's libraries beside it, so they only have to be copied.
set(library_source ${ENVIRONMENT}/Library/bin)
set(library_destination bin)
# The search tries System32 first. What it finds there is the system's own, but for what other programs have left in it.
set(search_options DIRECTORIES ${library_source} PRE_EXCLUDE_REGEXES ^api-ms- ^ext-ms- ^ucrtbase ^msvcp ^vcruntime
                   POST_INCLUDE_REGEXES libcrypto POST_EXCLUDE_REGEXES [Ss]ystem32)
# Dear ImGui's package links SDL 2, which loads SDL 3 as it starts. The C++ runtime is named here because the search
# would find it both in System32 and in the environment, and stop at the conflict.
file(GLOB hidden_libraries ${library_source}/SDL3.dll ${library_source}/msvcp140*.dll ${library_source}/vcruntime140*.dll)

function(relocate file to_libraries)
endfunction()
