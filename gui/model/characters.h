// Finding the edges of characters in UTF-8.
#pragma once

namespace regionlab::gui {

// True for each byte of a character but its first.
constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace regionlab::gui
