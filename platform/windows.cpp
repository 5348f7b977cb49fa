// windows.manifest does the rest: it makes arguments, and the paths that the libraries open, UTF-8.
#include <fcntl.h>
#include <io.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "platform/platform.h"
#include "platform/windows_shared.h"

// Needs <windows.h> before it.
#include <psapi.h>

namespace regionlab::platform {
namespace {

constexpr DWORD kLongestText = 32768;  // of a path, a variable or a line, in UTF-16 units

std::atomic<bool> interrupted = false;
UINT users_code_page = 0;

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

// The console outlives the program, and the next one expects the user's code page, such as GBK.
void restore_code_page() { SetConsoleOutputCP(users_code_page); }

// Windows calls this for a Ctrl-C that nothing catches.
BOOL WINAPI restore_before_ending(DWORD) {
  restore_code_page();
  return FALSE;
}

// The C library forgets a handler each time that it calls it.
void note_interrupt(int) {
  std::signal(SIGINT, note_interrupt);
  interrupted = true;
}

std::string folder_named_by(const char* variable) {
  const std::string folder = environment_variable(variable);
  return std::filesystem::path(folder).is_absolute() ? folder : "";
}

}  // namespace

std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  const auto size = static_cast<int>(text.size());
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, bytes.data(), 3 * size, nullptr, nullptr));
  return bytes;
}

std::optional<std::string> read_console(std::string_view typed, unsigned stops) {
  constexpr wchar_t kCtrlD = 4, kCtrlZ = 26;
  std::wstring line = to_wide(typed);
  CONSOLE_READCONSOLE_CONTROL control{sizeof control, static_cast<ULONG>(line.size()), stops | 1U << kCtrlD, 0};
  line.resize(kLongestText);
  DWORD length = 0;
  if (ReadConsoleW(handle_of(stdin), line.data(), kLongestText, &length, &control) == FALSE || length == 0) {
    // After Ctrl-C the read may end before note_interrupt() has run.
    for (int tries = 0; tries < 100 && !interrupted; ++tries) Sleep(10);
    return std::nullopt;
  }
  line.resize(length);
  if (line.starts_with(kCtrlD) || line.starts_with(kCtrlZ)) return "";
  std::erase_if(line, [](wchar_t letter) { return letter == L'\r' || letter == kCtrlD; });
  return to_utf8(line);
}

void prepare_streams() {
  // The window's program starts with no streams but those that were redirected. It borrows the console that it was
  // started from, if there is one.
  const char* device = AttachConsole(ATTACH_PARENT_PROCESS) != FALSE ? "CONOUT$" : "NUL";
  for (std::FILE* stream : {stdout, stderr}) {
    if (_fileno(stream) < 0) std::freopen(device, "w+", stream);
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != FALSE)
      SetConsoleMode(handle_of(stream), mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
  }
  // A second regionlab on the same console must not put back what the first one set.
  users_code_page = GetConsoleOutputCP();
  if (users_code_page == CP_UTF8 || SetConsoleOutputCP(CP_UTF8) == FALSE) return;
  SetConsoleCtrlHandler(restore_before_ending, TRUE);
  std::atexit([] {
    std::fflush(nullptr);
    restore_code_page();
  });
}

std::string environment_variable(const char* name) {
  std::wstring value(kLongestText, L'\0');
  value.resize(GetEnvironmentVariableW(to_wide(name).c_str(), value.data(), kLongestText));
  return to_utf8(value);
}

std::string program_path() {
  std::wstring path(kLongestText, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestText));
  return to_utf8(path);
}

std::string home_folder() { return folder_named_by("USERPROFILE"); }
std::string user_data_folder() { return folder_named_by("APPDATA"); }

std::string preferred_language() {
  std::array<wchar_t, LOCALE_NAME_MAX_LENGTH> name{};
  LCIDToLocaleName(GetUserDefaultUILanguage(), name.data(), LOCALE_NAME_MAX_LENGTH, 0);
  return to_utf8(name.data());
}

// _isatty would take NUL for a terminal too.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != FALSE;
}

std::size_t terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(stdout), &screen) == FALSE) return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void catch_interrupts() { std::signal(SIGINT, note_interrupt); }

bool take_interrupt() { return interrupted && interrupted.exchange(false); }

std::optional<std::size_t> read_some(std::FILE* stream, std::span<char> buffer) {
  if (stream == stdin && is_terminal(stdin)) {
    static std::string unread;
    if (unread.empty()) unread = read_console().value_or("");
    const std::size_t count = unread.copy(buffer.data(), buffer.size());
    unread.erase(0, count);
    return count;
  }
  const int count = _read(_fileno(stream), buffer.data(), static_cast<unsigned>(buffer.size()));
  return count < 0 ? std::nullopt : std::optional<std::size_t>(count);
}

void sync_to_disk(const std::string& path) {
  const int file = _wopen(to_wide(path).c_str(), _O_WRONLY | _O_BINARY);
  if (file < 0) throw std::system_error(errno, std::generic_category());
  const bool is_synced = _commit(file) == 0;
  _close(file);
  if (!is_synced) throw std::system_error(std::make_error_code(std::errc::io_error));
}

// Errors that go to a file or a pipe have a reader, who may be a script that cannot close the box.
void alert_if_no_terminal(const std::string& message) {
  if (is_terminal(stderr) || GetFileType(handle_of(stderr)) != FILE_TYPE_CHAR) return;
  MessageBoxW(nullptr, to_wide(message).c_str(), L"regionlab", MB_OK | MB_ICONERROR);
}

double thread_cpu_seconds() {
  FILETIME started{}, ended{}, kernel{}, user{};
  GetThreadTimes(GetCurrentThread(), &started, &ended, &kernel, &user);
  const auto seconds = [](FILETIME time) { return (0x1p32 * time.dwHighDateTime + time.dwLowDateTime) / 1e7; };
  return seconds(kernel) + seconds(user);
}

std::int64_t peak_memory_bytes() {
  PROCESS_MEMORY_COUNTERS memory{};
  GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
  return static_cast<std::int64_t>(memory.PeakWorkingSetSize);
}

}  // namespace regionlab::platform
