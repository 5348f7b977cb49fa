// OpenSSL's older interface is the bare algorithm. The newer one would first read a configuration file, from a path of
// the machine that built the library, and that file may forbid MD5.
#define OPENSSL_API_COMPAT 10101

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/md5.h>

#include <array>

#include "base/hash.h"

namespace regionlab {

std::string md5_hex(BytesView bytes) {
  std::array<unsigned char, MD5_DIGEST_LENGTH> digest{};
  MD5(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace regionlab
