// Turns a code that both ends know into keys, and seals datagrams with those. libsodium does the
// arithmetic; docs/design/sharing.md has the exchange.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace host::share {

using Bytes = std::span<const std::uint8_t>;
using Datagram = std::vector<std::uint8_t>;
using Word = std::array<std::uint8_t, 32>;  // a key, a point or a proof

std::uint32_t random_below(std::uint32_t limit);
Word random_word();

enum class Side : std::uint8_t { kOwner, kGuest };

// One end of a conversation whose keys are settled.
class Seal {
 public:
  static constexpr std::size_t kOverhead = 24;

  Seal(const Word& secret, Side side);

  // Shows that this end knew the code, and nothing else about it.
  const Word& proof() const { return proof_; }
  bool is_proof_of_other(Bytes proof) const;

  Datagram close(Bytes plain);
  // None unless the other end sealed it, later than any that was opened before.
  std::optional<Datagram> open(Bytes sealed);

 private:
  Word proof_{}, others_proof_{}, key_{}, others_key_{};
  std::uint64_t sent_ = 0, opened_ = 0;
};

// One end of a balanced password-authenticated key exchange, after CPace. Whoever listens to it
// learns nothing to test guesses against, and whoever takes part has one guess.
class Handshake {
 public:
  // Both ends have the same `salt`, which is the guest's random_word().
  Handshake(std::string_view code, const Word& salt, Side side);

  const Word& point() const { return point_; }
  // None if the other end's point is none of the group's.
  std::optional<Seal> finish(const Word& others_point) const;

 private:
  Side side_;
  Word salt_, scalar_{}, point_{};
};

}  // namespace host::share
