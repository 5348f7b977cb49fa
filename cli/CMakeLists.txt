find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_library(EDIT_LIBRARY edit REQUIRED)

add_program(regionlab *.cpp regionlab_lab nlohmann_json::nlohmann_json Threads::Threads ${EDIT_LIBRARY})
install(TARGETS regionlab)
