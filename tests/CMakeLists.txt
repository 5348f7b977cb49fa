find_package(doctest REQUIRED)

add_library(regionlab_test_main STATIC main.cpp)
target_link_libraries(regionlab_test_main PUBLIC doctest::doctest)
target_compile_definitions(regionlab_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)

# What tests of a whole cluster share.
add_layer(test_support support regionlab_lab regionlab_test_main)

add_suite(base regionlab_base)

add_suite(sim regionlab_sim)

add_suite(model regionlab_model)

add_suite(store regionlab_store)

add_suite(dfs regionlab_dfs)

add_suite(shell regionlab_test_support)

add_suite(cluster regionlab_test_support)

add_suite(lab regionlab_test_support)
