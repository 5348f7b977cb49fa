// All that regionlab asks of the operating system beyond the standard library. No other folder includes a system's
// headers or asks which system it is built for. Every string here is UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string>

namespace regionlab::platform {

// The first line of main(). From then on the standard streams carry bytes unchanged, and a terminal shows UTF-8 and
// colours.
void prepare_streams();

// Empty if it is not set.
std::string environment_variable(const char* name);

// These three are absolute, or empty if the system does not say.
std::string program_path();
std::string home_folder();
// Where this user's programs keep their data, each in a folder of its own.
std::string user_data_folder();

// What the system's own settings prefer, such as "zh-Hans-CN". Empty on Linux, where the locale's variables say it.
std::string preferred_language();

bool is_terminal(std::FILE* stream);
// Of standard output; 0 if that is no terminal.
std::size_t terminal_columns();

// From now on Ctrl-C does not end the program, and take_interrupt() tells whether it was pressed since the last call.
void catch_interrupts();
bool take_interrupt();

// While one lives, on any thread, Ctrl-C and a request to end are put off until it is gone.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();
};

// Unlike fread, it returns what a pipe has so far. 0 at the end, and nothing after an error.
std::optional<std::size_t> read_some(std::FILE* stream, std::span<char> buffer);

// Waits until the disk itself has the file's contents. Throws std::system_error.
void sync_to_disk(const std::string& path);

// For a program that was started by a click, and whose standard error nobody reads: shows a box, and waits until it is
// closed. Only Windows starts programs so.
void alert_if_no_terminal(const std::string& message);

double thread_cpu_seconds();
std::int64_t peak_memory_bytes();

}  // namespace regionlab::platform
