find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_program(regionlab *.cpp regionlab_lab regionlab_line_editor nlohmann_json::nlohmann_json Threads::Threads)

# `regionlab completion` prints the same scripts that are installed.
foreach(extension bash zsh fish ps1)
  set(path ${PROJECT_SOURCE_DIR}/packaging/completions/regionlab.${extension})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} script_${extension})
endforeach()
configure_file(completion_scripts.h.in completion_scripts.h @ONLY)
set_source_files_properties(completion.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR})
