find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_library(EDIT_LIBRARY edit REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(regionlab ${sources})
target_link_libraries(regionlab PRIVATE regionlab_lab nlohmann_json::nlohmann_json Threads::Threads ${EDIT_LIBRARY})
install(TARGETS regionlab)
