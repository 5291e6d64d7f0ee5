#include "host/play/party.hpp"

#include <thread>

#include "host/play/pace.hpp"
#include "host/support/printable.hpp"
#include "host/support/stopwatch.hpp"

namespace host {

Party::Party(Session& session, share::Relay& relay) : session_(session), relay_(relay) {
  session_.send(engine::TakePart{relay_.role()});
}

void Party::exchange() {
  for (const share::Datagram& datagram : session_.take_datagrams()) relay_.send(datagram);
  for (const share::Datagram& datagram : relay_.receive()) session_.send_datagram(datagram);
  const engine::CompanyStatus& status = session_.company();
  has_joined_ = has_joined_ || status.state == engine::CompanyStatus::State::kJoined;
  most_others_ = std::max<unsigned>(most_others_, status.others);
  if (is_over_) return;
  const std::optional<std::string> farewell = share::farewell(status, relay_);
  is_over_ = farewell.has_value();
  if (farewell) tell(*farewell);
}

bool Party::is_knocking() const {
  return relay_.role() == share::Relay::Role::kGuest && !has_joined_ && !is_over_;
}

void Party::leave(const std::function<void(std::uint64_t)>& run) {
  constexpr std::uint64_t kSliceCycles = regs::kCpuHz / 250;
  constexpr double kLongestWait = 8;  // in seconds, for each stage
  Pace pace(Pace::Clock::now());
  const auto run_until = [&](const auto& done) {
    for (const Stopwatch waiting; !done() && waiting.seconds() < kLongestWait;) {
      run(kSliceCycles);
      exchange();
      std::this_thread::sleep_until(pace.pass(kSliceCycles, Pace::Clock::now()));
    }
  };
  const engine::CompanyStatus& status = session_.company();
  session_.send(engine::Draw{0});
  run_until([&] { return session_.is_synchronized(); });
  run_until([&] { return !share::awaits_saving(status); });
  session_.send(engine::TakePart{});
  run_until([&] { return session_.is_synchronized(); });
  share::require_saved(status, relay_);
}

}  // namespace host
