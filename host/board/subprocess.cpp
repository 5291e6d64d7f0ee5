#include "host/board/subprocess.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "host/support/descriptor.hpp"
#include "host/support/printable.hpp"

namespace host::board {

std::optional<Finished> run_program(std::vector<std::string> words, bool echo) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), words.front());
  }
  const Descriptor reading(ends[0]);
  Descriptor writing(ends[1]);

  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, writing.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, writing.number(), STDERR_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return std::nullopt;
  writing = {};

  Finished finished;
  std::array<char, 4096> bytes{};
  for (ssize_t count = 0; (count = read(reading.number(), bytes.data(), bytes.size())) > 0;) {
    finished.output.append(bytes.data(), count);
    if (echo) relay({bytes.data(), static_cast<std::size_t>(count)});
  }
  int status = 0;
  finished.succeeded = waitpid(child, &status, 0) == child && status == 0;
  return finished;
}

}  // namespace host::board
