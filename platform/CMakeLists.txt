# The line editor is a library of its own, so that the window does not need libedit.
add_library(regionlab_platform STATIC)
add_library(regionlab_line_editor STATIC)
target_link_libraries(regionlab_line_editor PUBLIC regionlab_platform)

find_library(EDIT_LIBRARY edit REQUIRED)
target_sources(regionlab_platform PRIVATE posix.cpp linux.cpp)
target_sources(regionlab_line_editor PRIVATE posix_line_editor.cpp)
target_link_libraries(regionlab_line_editor PRIVATE ${EDIT_LIBRARY})
