find_package(glfw3 REQUIRED)
find_package(PNG REQUIRED)
# Dear ImGui's own CMake package asks for Vulkan's headers, which we do not need.
find_library(IMGUI_LIBRARY imgui REQUIRED)

add_layer(gui_model model regionlab_lab)
add_layer(gui_toolkit toolkit regionlab_base ${IMGUI_LIBRARY} glfw PNG::PNG)
add_layer(gui_views views regionlab_gui_model regionlab_gui_toolkit)
add_layer(gui_lesson lesson regionlab_gui_model regionlab_gui_toolkit)
add_layer(gui_frame frame regionlab_gui_views regionlab_gui_lesson)

# WIN32: on Windows, a double click opens no console beside the window.
add_executable(regionlab-gui WIN32 main.cpp)
target_link_libraries(regionlab-gui PRIVATE regionlab_gui_frame)

# Builds the window's icon into the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packaging/regionlab.png)
file(READ ${PROJECT_SOURCE_DIR}/packaging/regionlab.png icon HEX)
string(REGEX REPLACE "(..)" "0x\\1," icon ${icon})
file(CONFIGURE OUTPUT icon_bytes.inc CONTENT "${icon}\n")
target_include_directories(regionlab_gui_toolkit PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
