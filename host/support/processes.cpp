#include "host/support/processes.hpp"

#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <deque>
#include <optional>
#include <stdexcept>
#include <system_error>

#include "host/support/descriptor.hpp"

namespace host {
namespace {

// One call in a process of its own, which ends with this object, or with its parent.
class Worker {
 public:
  explicit Worker(const std::function<std::string()>& work)
      : result_(memfd_create("result", MFD_CLOEXEC)), id_(result_.is_open() ? fork() : -1) {
    if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
    if (id_ == 0) do_work(work);
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    if (status_) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  bool has_ended() const { return status_.has_value(); }
  void note_end(pid_t id, int status) {
    if (id == id_ && !status_) status_ = status;
  }

  std::string result() const {
    const int status = status_.value_or(0);
    if (WIFSIGNALED(status)) {
      throw std::runtime_error(std::string("a worker ended: ") + strsignal(WTERMSIG(status)));
    }
    std::string bytes(lseek(result_.number(), 0, SEEK_END), '\0');
    if (pread(result_.number(), bytes.data(), bytes.size(), 0) != std::ssize(bytes) ||
        WEXITSTATUS(status) == kLost) {
      throw std::runtime_error("a worker's result was lost");
    }
    if (WEXITSTATUS(status) == kThrew) throw std::runtime_error(bytes);
    return bytes;
  }

 private:
  enum Status : std::uint8_t { kDone, kThrew, kLost };

  // It runs no destructor of what it has inherited, such as a file that is being drafted.
  [[noreturn]] void do_work(const std::function<std::string()>& work) const {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const auto end = [this](Status status, std::string_view bytes) {
      const bool kept = write(result_.number(), bytes.data(), bytes.size()) == std::ssize(bytes);
      return kept ? status : kLost;
    };
    try {
      _exit(end(kDone, work()));
    } catch (const std::exception& error) {
      _exit(end(kThrew, error.what()));
    }
  }

  Descriptor result_;
  pid_t id_;
  std::optional<int> status_;
};

}  // namespace

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void map_in_processes(std::size_t count, unsigned jobs,
                      const std::function<std::string(std::size_t)>& work,
                      const std::function<void(std::size_t, const std::string&)>& take) {
  if (jobs == 1) {
    for (std::size_t index = 0; index < count; ++index) take(index, work(index));
    return;
  }
  std::signal(SIGCHLD, SIG_DFL);  // or a child's status might not be kept
  std::deque<Worker> workers;     // from the one whose result is due next
  for (std::size_t taken = 0; taken < count;) {
    const std::size_t next = taken + workers.size();
    const std::size_t busy = workers.size() - std::ranges::count_if(workers, &Worker::has_ended);
    if (next < count && busy < jobs) {
      workers.emplace_back([&] { return work(next); });
    } else if (workers.front().has_ended()) {
      take(taken++, workers.front().result());
      workers.pop_front();
    } else {
      int status = 0;
      const pid_t id = wait(&status);
      for (Worker& worker : workers) worker.note_end(id, status);
    }
  }
}

}  // namespace host
