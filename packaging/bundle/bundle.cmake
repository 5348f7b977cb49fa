# Installs the programs, the libraries of the environment that they load, and those libraries' notices. All is made ready
# in STAGE first, so that a failure leaves the prefix as it was. It runs at install time, after settings.cmake.

# run(COMMAND...) stops the installation if the command fails. What that printed is left in `output`.
function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Each system's file gives:
#   library_source       where the environment keeps shared libraries
#   library_destination  where they go, below the prefix
#   search_options       for file(GET_RUNTIME_DEPENDENCIES)
#   hidden_libraries     libraries that are needed, though the search cannot find them
#   relocate(FILE PATH)  makes a program or a library look for libraries at PATH, relative to its own folder
string(TOLOWER ${SYSTEM} system)
include(${CMAKE_CURRENT_LIST_DIR}/${system}.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)

# stage(FILE FOLDER) copies a program or a library, under the name by which it is asked for.
function(stage file folder)
  cmake_path(GET file FILENAME name)
  file(MAKE_DIRECTORY ${STAGE}/${folder})
  file(COPY_FILE ${file} ${STAGE}/${folder}/${name})
  file(CHMOD ${STAGE}/${folder}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  file(RELATIVE_PATH to_libraries ${STAGE}/${folder} ${STAGE}/${library_destination})
  relocate(${STAGE}/${folder}/${name} "${to_libraries}")
endfunction()

if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAMS} LIBRARIES ${hidden_libraries} ${search_options}
     RESOLVED_DEPENDENCIES_VAR linked)
# What the environment does not have is the system's own, such as the C library.
set(libraries)
foreach(library ${linked} ${hidden_libraries})
  cmake_path(GET library FILENAME name)
  if(EXISTS ${library_source}/${name})
    list(APPEND libraries ${library_source}/${name})
  endif()
endforeach()
list(REMOVE_DUPLICATES libraries)

file(REMOVE_RECURSE ${STAGE})
foreach(program ${PROGRAMS})
  stage(${program} bin)
endforeach()
foreach(library ${libraries})
  stage(${library} ${library_destination})
endforeach()
find_included_headers(headers)
write_notices(${STAGE}/THIRD-PARTY-NOTICES.txt ${libraries} ${FONTS} ${headers})

# File by file: installing a whole folder would also reset the permissions of the user's own bin/ and lib/.
foreach(folder ${library_destination} bin)
  file(GLOB files ${STAGE}/${folder}/*)
  file(INSTALL ${files} TYPE PROGRAM DESTINATION "${CMAKE_INSTALL_PREFIX}/${folder}")
endforeach()
file(INSTALL ${STAGE}/THIRD-PARTY-NOTICES.txt DESTINATION "${CMAKE_INSTALL_PREFIX}/share/regionlab")
