// Apple's frameworks come only with its SDK. These few declarations let the rest of platform/macos.cpp be checked.
#pragma once

using CFArrayRef = const struct CFArray*;
using CFStringRef = const struct CFString*;
constexpr unsigned kCFStringEncodingUTF8 = 0x08000100;

CFArrayRef CFLocaleCopyPreferredLanguages();
long CFArrayGetCount(CFArrayRef array);
const void* CFArrayGetValueAtIndex(CFArrayRef array, long index);
unsigned char CFStringGetCString(CFStringRef string, char* buffer, long size, unsigned encoding);
void CFRelease(const void* object);
