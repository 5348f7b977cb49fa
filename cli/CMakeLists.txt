find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_library(EDIT_LIBRARY edit REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(regionlab ${sources})
target_link_libraries(regionlab PRIVATE regionlab_lab CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads
                                        ${EDIT_LIBRARY})
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS REGIONLAB_VERSION="${PROJECT_VERSION}")
install(TARGETS regionlab)
