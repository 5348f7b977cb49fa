find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(re2 REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_layer(base . regionlab_platform cereal::cereal fmt::fmt OpenSSL::Crypto ${XXHASH_LIBRARY})
target_link_libraries(regionlab_base PRIVATE CLI11::CLI11 re2::re2)
# It runs once, and optimising CLI11 takes longer than compiling any other file.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0
                                                        COMPILE_DEFINITIONS REGIONLAB_VERSION="${PROJECT_VERSION}")
