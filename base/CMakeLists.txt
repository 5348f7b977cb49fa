find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_layer(base . cereal::cereal fmt::fmt ${XXHASH_LIBRARY})
