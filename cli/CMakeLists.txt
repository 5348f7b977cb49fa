find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_program(regionlab *.cpp regionlab_lab regionlab_line_editor nlohmann_json::nlohmann_json Threads::Threads)
install(TARGETS regionlab)
