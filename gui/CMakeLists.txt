find_package(glfw3 REQUIRED)
find_package(PNG REQUIRED)
set(OpenGL_GL_PREFERENCE LEGACY)
find_package(OpenGL REQUIRED)
# Dear ImGui's own CMake package asks for Vulkan's headers, which we do not need.
find_library(IMGUI_LIBRARY imgui REQUIRED)

add_layer(gui_model model regionlab_lab)
add_layer(gui_toolkit toolkit regionlab_base ${IMGUI_LIBRARY} glfw OpenGL::GL PNG::PNG)
add_layer(gui_views views regionlab_gui_model regionlab_gui_toolkit)
add_layer(gui_lesson lesson regionlab_gui_model regionlab_gui_toolkit)
add_layer(gui_frame frame regionlab_gui_views regionlab_gui_lesson)

add_executable(regionlab-gui main.cpp)
target_link_libraries(regionlab-gui PRIVATE regionlab_gui_frame)
