// The world that the host has lent, as a disk: engine/protocol/loan.hpp.
#pragma once

#include "engine/protocol/loan.hpp"
#include "game/devices/controllers.hpp"

namespace game {

// A host that falls silent stops the game until it answers again. A transfer fails if the player
// gives the world up, or the host knows nothing of this loan; and so do all that follow.
class LentFile final : public engine::storage::Disk {
 public:
  explicit LentFile(Controllers& controllers) : controllers_(controllers) {}

  void borrow(std::uint32_t loan);
  std::uint32_t loan() const { return request_.length; }
  bool has_failed() const { return has_failed_; }

  void begin_read(std::uint32_t number, Block& block) override;
  void begin_write(std::uint32_t number, const Block& block) override;
  State poll() override;

 private:
  void begin(engine::service::Operation operation, std::uint32_t number);
  void ask();
  State listen();

  Controllers& controllers_;
  bool has_failed_ = false;
  engine::service::Header request_{};
  Block* to_ = nullptr;
  const Block* from_ = nullptr;
  timer::Stopwatch since_asking_;
  unsigned times_asked_ = 0;
};

}  // namespace game
