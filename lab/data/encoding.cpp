#include "lab/data/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/errors.h"
#include "base/strings.h"

namespace regionlab {
namespace {

// Other programs spell it utf8 or utf-8-sig, which iconv does not know.
std::string iconv_name(const std::string& encoding) {
  const std::string name = to_upper(trim(encoding));
  return name.empty() || name.starts_with("UTF8") || name.starts_with("UTF-8") ? "UTF-8" : name;
}

[[noreturn]] void fail_after(std::string_view read, const std::string& encoding, const std::string& file) {
  throw InputError(text(
      "{}:{}: this is not {} text. Save the file as CSV in UTF-8, or name its encoding (often GBK, UTF-16 or CP1252): "
      "--encoding GBK for `regionlab keys`, `encoding: GBK` under `data`, or ENCODING => 'GBK' for import_csv.",
      "{}:{}：这不是 {} 文本。请将文件另存为 UTF-8 编码的 CSV，或指明它的编码（常见的有 GBK、UTF-16、CP1252）："
      "`regionlab keys` 用 --encoding GBK，`data` 下写 `encoding: GBK`，import_csv 用 ENCODING => 'GBK'。",
      file, std::ranges::count(read, '\n') + 1, encoding));
}

}  // namespace

std::string to_utf8(std::string_view bytes, const std::string& encoding, const std::string& file) {
  const std::string from = iconv_name(encoding);
  iconv_t opened = iconv_open("UTF-8", from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw InputError(text("{}: there is no encoding '{:.40}'. Common ones are GBK, GB18030, BIG5, UTF-16 and CP1252.",
                          "{}：没有名为 '{:.40}' 的编码。常见的有 GBK、GB18030、BIG5、UTF-16 和 CP1252。", file,
                          encoding));
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);

  std::string utf8;
  utf8.reserve(bytes.size());
  std::string chunk(1 << 16, '\0');
  char* input = const_cast<char*>(bytes.data());  // iconv only reads it
  for (std::size_t unread = bytes.size(); unread > 0;) {
    char* output = chunk.data();
    std::size_t room = chunk.size();
    const bool is_broken = iconv(converter.get(), &input, &unread, &output, &room) == SIZE_MAX && errno != E2BIG;
    const std::string_view converted(chunk.data(), output);
    // No text has a NUL, but UTF-16 and spreadsheets that are read as UTF-8 are full of them.
    utf8 += converted.substr(0, converted.find('\0'));
    if (is_broken || converted.contains('\0')) fail_after(utf8, from, file);
  }
  return utf8;
}

}  // namespace regionlab
