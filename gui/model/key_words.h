// Parts of row keys, for labels. A key in Chinese reads as Chinese, and any other as HBase prints it.
#pragma once

#include <string>

#include "base/bytes.h"

namespace regionlab::gui {

// UTF-8, with no control character.
bool is_text(BytesView bytes);

// `length` bytes from `from` on, widened to whole characters if the key is text.
std::string part_of_key(BytesView key, std::size_t from, std::size_t length);

}  // namespace regionlab::gui
