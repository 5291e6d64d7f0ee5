#include "tests/support/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <system_error>
#include <thread>

namespace support {

ScratchDirectory::ScratchDirectory() {
  std::string name = std::filesystem::temp_directory_path() / "voxbeam-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string contents_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

bool eventually(const std::function<bool()>& done) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 15min;
  for (auto pause = 1ms; !done(); pause = std::min(2 * pause, 50ms)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

Process::Process(const std::string& command) {
  std::string script = "exec </dev/null >'" + streams_ / "output" + "' 2>'" + streams_ / "errors" +
                       "'; export XDG_DATA_HOME='" + streams_ / "data" + "'; exec " + command;
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments = {shell.data(), flag.data(), script.data(), nullptr};
  const int error = posix_spawnp(&id_, "sh", nullptr, nullptr, arguments.data(), environ);
  if (error != 0) throw std::system_error(error, std::generic_category(), command);
}

Process::~Process() {
  if (!running()) return;
  kill(id_, SIGTERM);
  if (eventually([this] { return !running(); })) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Process::running() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  return !status_;
}

Outcome Process::stop(int signal) {
  if (running()) kill(id_, signal);
  return wait();
}

Outcome Process::wait() {
  eventually([this] { return !running(); });
  return {status_.value_or(-1), output(), errors()};
}

}  // namespace support
