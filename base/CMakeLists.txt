find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_layer(base . cereal::cereal fmt::fmt OpenSSL::Crypto ${XXHASH_LIBRARY})
