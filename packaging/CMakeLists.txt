# What `./run install` and `./run package` deliver; docs/install.md has the layout. Nothing in it depends on where it
# stands: the programs find their libraries and fonts from their own place.
set(shared share/regionlab)

# The libraries come from the environment, and are made ready in the build folder first.
cmake_path(GET FONT_DIRECTORY PARENT_PATH ENVIRONMENT)
set(STAGE ${CMAKE_CURRENT_BINARY_DIR}/stage)
configure_file(bundle/settings.cmake.in settings.cmake.in @ONLY)
file(GENERATE OUTPUT settings.cmake INPUT ${CMAKE_CURRENT_BINARY_DIR}/settings.cmake.in)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/settings.cmake SCRIPT bundle/bundle.cmake)

install(FILES ${FONTS} DESTINATION ${shared}/fonts)
# Scenarios and lessons are built in. These copies are for a teacher to start from, and for the manual's links.
install(DIRECTORY ../docs ../lessons ../scenarios ../schema DESTINATION ${shared})
install(FILES ../README.md ../CHANGELOG.md ../LICENSE ../NOTICE DESTINATION ${shared})

if(NOT WIN32)
  foreach(program regionlab regionlab-gui)
    install(FILES completions/regionlab.bash DESTINATION share/bash-completion/completions RENAME ${program})
    install(FILES completions/regionlab.fish DESTINATION share/fish/vendor_completions.d RENAME ${program}.fish)
  endforeach()
  install(FILES completions/regionlab.zsh DESTINATION share/zsh/site-functions RENAME _regionlab)

  # For the shell's prompt; see platform/posix_line_editor.cpp. Many entries are links to others.
  set(terminals alacritty ansi dumb foot konsole linux putty rxvt rxvt-unicode screen st tmux vt100 vt220 wezterm xterm)
  list(JOIN terminals | terminals)
  file(GLOB entries RELATIVE ${ENVIRONMENT}/share/terminfo ${ENVIRONMENT}/share/terminfo/*/*)
  list(FILTER entries INCLUDE REGEX "/(${terminals}|screen.xterm)(-256color|-color|-direct)?$")
  foreach(entry ${entries})
    file(REAL_PATH ${ENVIRONMENT}/share/terminfo/${entry} file)
    cmake_path(GET entry PARENT_PATH folder)
    cmake_path(GET entry FILENAME name)
    install(FILES ${file} DESTINATION lib/regionlab/terminfo/${folder} RENAME ${name})
  endforeach()
endif()

if(LINUX)
  # RE2's package asks for most of Abseil, and each library that is linked has to be bundled, and loaded at every start.
  target_link_options(regionlab PRIVATE LINKER:--as-needed)
  target_link_options(regionlab-gui PRIVATE LINKER:--as-needed)

  install(FILES regionlab.svg DESTINATION share/icons/hicolor/scalable/apps)
  install(FILES regionlab.png DESTINATION share/icons/hicolor/256x256/apps)
  install(SCRIPT desktop_entry.cmake)
endif()

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" system)
string(REPLACE darwin macos system ${system})
set(CPACK_PACKAGE_FILE_NAME regionlab-${PROJECT_VERSION}-${system})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_INSTALLED_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/archive .)
set(CPACK_VERBATIM_VARIABLES ON)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ)
endif()
include(CPack)
