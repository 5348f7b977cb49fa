// DATA_BLOCK_ENCODING: sorted keys repeat much of the key before them, so a block can store only what differs.
// The layouts are in docs/internals/formats.md.
#pragma once

#include <optional>

#include "engine/model/schema.h"

namespace regionlab::store {

// `key_values` is one KeyValue after another, all of one family. The encoding must not be none.
Bytes encode_block(BytesView key_values, BlockEncoding encoding);

// The KeyValues again, or nothing if the bytes end in the middle of one.
std::optional<Bytes> decode_block(BytesView encoded, BlockEncoding encoding);

}  // namespace regionlab::store
