#include "host/share/relay.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "host/support/printable.hpp"

namespace host::share {

void Relay::announce(const std::string& text) {
  tell(text);
  news_.push_back(text);
}

std::optional<std::string> farewell(const engine::CompanyStatus& status, const Relay& relay) {
  using State = engine::CompanyStatus::State;
  if (status.state == State::kDismissed || relay.is_closed()) {
    return relay.name() + ": the owner has closed the world";
  }
  const char* const cause =
      status.state == State::kAbandoned      ? "the world's owner has not answered for 30 s"
      : status.state == State::kOtherVersion ? "the owner's game has another version of shared play"
      : status.state == State::kNoRoom
          ? "this board has too little memory to share a world; it can join one"
          : nullptr;
  if (cause == nullptr) return std::nullopt;
  throw std::runtime_error(fmt::format("{}: {}", relay.name(), cause));
}

bool awaits_saving(const engine::CompanyStatus& status) {
  return status.state == engine::CompanyStatus::State::kJoined && status.unsaved != 0 &&
         status.is_saving;
}

void require_saved(const engine::CompanyStatus& status, const Relay& relay) {
  if (status.unsaved == 0 || !status.is_saving) return;
  throw std::runtime_error(fmt::format(
      "{}: the owner has not said that the last {} edits are saved", relay.name(), status.unsaved));
}

}  // namespace host::share
