#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>

#include "base/errors.h"
#include "base/hash.h"

namespace regionlab {

std::string md5_hex(BytesView bytes) {
  std::array<unsigned char, 16> digest{};
  invariant(EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_md5(), nullptr) == 1, "OpenSSL has MD5");
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace regionlab
