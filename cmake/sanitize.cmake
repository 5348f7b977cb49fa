# The second build: unoptimised, so that it differs from the first as much as it can, and stopping at the first finding.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-O0 -gline-tables-only ${sanitizers})
add_link_options(${sanitizers})
add_compile_definitions(_GLIBCXX_ASSERTIONS)

# Whole folders, so that a clash between private names shows now, and not when the batches next shift.
set(REGIONLAB_BATCH_BYTES 10000000)

# Edge counters guide libFuzzer and cost the other programs little. Its tracing of comparisons would slow them all.
add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)

# Abseil's hash tables change their layout under AddressSanitizer, and its library was built without.
add_compile_definitions(NDEBUG_SANITIZER)
