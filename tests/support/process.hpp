// Other programs, run from a test.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace support {

// A new directory that is removed, with all that is in it, at the end of its scope.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

// Empty if the file cannot be read.
std::string contents_of(const std::filesystem::path& path);

// Polls until `done` says so. Returns false after a quarter of an hour, so that a test cannot hang.
// That is far more than any needs, since a busy machine must fail none.
bool eventually(const std::function<bool()>& done);

struct Outcome {
  int status = -1;  // -1 if it was killed
  std::string output;
  std::string errors;
};

// One command, with its words and redirections as in the shell. It is ended with its scope. It has
// an empty data folder of its own, so that no test meets the user's worlds, or another test's.
class Process {
 public:
  explicit Process(const std::string& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  bool running();
  // What it has written to each stream so far.
  std::string output() const { return contents_of(streams_ / "output"); }
  std::string errors() const { return contents_of(streams_ / "errors"); }
  Outcome wait();
  // Sends the signal, and waits.
  Outcome stop(int signal);

 private:
  ScratchDirectory streams_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

inline Outcome run_command(const std::string& command) { return Process(command).wait(); }

}  // namespace support
