// What each libFuzzer target in this folder defines. driver.cpp makes a program of it.
#pragma once

#include <vector>

#include "base/bytes.h"

namespace regionlab::test {

// Sound inputs, from which mutation starts.
std::vector<Bytes> seed_inputs();

// Must accept or refuse any input. An exception, a sanitizer's report, a hang or a huge allocation is a finding.
void parse(BytesView input);

}  // namespace regionlab::test
