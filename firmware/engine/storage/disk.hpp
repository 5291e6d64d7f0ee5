// Numbered blocks that are slow to reach, such as a card's or a file's.
#pragma once

#include <array>
#include <cstdint>

namespace engine::storage {

// One transfer at a time. Its block must last until poll() says that it is over.
class Disk {
 public:
  static constexpr std::uint32_t kBlockBytes = 512;
  using Block = std::array<std::uint8_t, kBlockBytes>;
  enum class State : std::uint8_t { kDone, kBusy, kFailed };

  virtual void begin_read(std::uint32_t number, Block& block) = 0;
  // Once it is done, it outlasts a power cut. One that is cut short leaves the old block or the
  // new.
  virtual void begin_write(std::uint32_t number, const Block& block) = 0;
  // Does a little of it, which takes well under a millisecond.
  virtual State poll() = 0;

  // These wait, and return whether it was done.
  bool read(std::uint32_t number, Block& block) {
    begin_read(number, block);
    return finish();
  }
  bool write(std::uint32_t number, const Block& block) {
    begin_write(number, block);
    return finish();
  }

 protected:
  ~Disk() = default;

 private:
  bool finish() {
    State state = State::kBusy;
    while (state == State::kBusy) state = poll();
    return state == State::kDone;
  }
};

}  // namespace engine::storage
