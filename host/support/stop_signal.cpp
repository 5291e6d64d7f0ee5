#include "host/support/stop_signal.hpp"

#include <atomic>
#include <csignal>

namespace host {
namespace {

std::atomic<int> caught = 0;

}  // namespace

void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored stays so, as `nohup` means it to.
    if (std::signal(signal, [](int number) { caught = number; }) == SIG_IGN && signal == SIGHUP) {
      std::signal(signal, SIG_IGN);
    }
  }
  std::signal(SIGPIPE, SIG_IGN);
}

bool stop_asked() { return caught != 0; }

int stop_status() { return 128 + caught; }

}  // namespace host
