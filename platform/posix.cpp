// What Linux and macOS do alike.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <system_error>

#include "platform/platform.h"

namespace regionlab::platform {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void prepare_streams() {}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string home_folder() {
  const std::string home = environment_variable("HOME");
  return home.starts_with('/') ? home : "";
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

// Without SA_RESTART, so that a prompt that is waiting gives up.
void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = true; };
  sigaction(SIGINT, &action, nullptr);
}

// The shell asks after every step, and a load is far cheaper than an exchange.
bool take_interrupt() { return interrupted && interrupted.exchange(false); }

std::optional<std::size_t> read_some(std::FILE* stream, std::span<char> buffer) {
  while (true) {
    const ssize_t count = read(fileno(stream), buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (errno != EINTR) return std::nullopt;
  }
}

void sync_to_disk(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw std::system_error(errno, std::generic_category());
  const int error = fsync(file) == 0 ? 0 : errno;
  close(file);
  // Some file systems cannot sync at all, which is no reason to lose the file.
  if (error != 0 && error != EINVAL && error != ENOTSUP) throw std::system_error(error, std::generic_category());
}

// The Finder opens a program in a terminal, and Linux desktops keep its standard error in their journal.
void alert_if_no_terminal(const std::string&) {}

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace regionlab::platform
