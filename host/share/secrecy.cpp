#include "host/share/secrecy.hpp"

#include <sodium.h>

#include <algorithm>
#include <cstring>
#include <initializer_list>
#include <stdexcept>
#include <string>

#include "host/share/address.hpp"

namespace host::share {
namespace {

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_IETF_NPUBBYTES>;
constexpr std::size_t kCounterBytes = sizeof(std::uint64_t);
static_assert(Seal::kOverhead == kCounterBytes + crypto_aead_chacha20poly1305_IETF_ABYTES);

void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium would not start");
}

Bytes bytes_in(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

// Only the last part may vary in length.
template <std::size_t Size>
std::array<std::uint8_t, Size> hash_of(std::initializer_list<Bytes> parts) {
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, Size);
  for (const Bytes part : parts) crypto_generichash_update(&state, part.data(), part.size());
  std::array<std::uint8_t, Size> hash{};
  crypto_generichash_final(&state, hash.data(), Size);
  return hash;
}

}  // namespace

std::uint32_t random_below(std::uint32_t limit) {
  start_sodium();
  return randombytes_uniform(limit);
}

Word random_word() {
  start_sodium();
  Word word;
  randombytes_buf(word.data(), word.size());
  return word;
}

Seal::Seal(const Word& secret, Side side) {
  const auto derive = [&secret](Word& word, std::uint64_t use) {
    crypto_kdf_derive_from_key(word.data(), word.size(), use, "voxbeam1", secret.data());
  };
  const auto own = static_cast<std::uint64_t>(side);
  derive(proof_, own);
  derive(others_proof_, own ^ 1);
  derive(key_, 2 + own);
  derive(others_key_, 2 + (own ^ 1));
}

bool Seal::is_proof_of_other(Bytes proof) const {
  return proof.size() == others_proof_.size() &&
         crypto_verify_32(proof.data(), others_proof_.data()) == 0;
}

// Its counter, which is the nonce, goes before the ciphertext.
Datagram Seal::close(Bytes plain) {
  Nonce nonce{};
  ++sent_;
  std::memcpy(nonce.data(), &sent_, kCounterBytes);
  Datagram sealed(plain.size() + kOverhead);
  std::copy_n(nonce.begin(), kCounterBytes, sealed.begin());
  crypto_aead_chacha20poly1305_ietf_encrypt(&sealed[kCounterBytes], nullptr, plain.data(),
                                            plain.size(), nullptr, 0, nullptr, nonce.data(),
                                            key_.data());
  return sealed;
}

std::optional<Datagram> Seal::open(Bytes sealed) {
  if (sealed.size() <= kOverhead) return std::nullopt;
  Nonce nonce{};
  std::uint64_t counter = 0;
  std::copy_n(sealed.begin(), kCounterBytes, nonce.begin());
  std::memcpy(&counter, nonce.data(), kCounterBytes);
  const Bytes cipher = sealed.subspan(kCounterBytes);
  Datagram plain(sealed.size() - kOverhead);
  if (counter <= opened_ || crypto_aead_chacha20poly1305_ietf_decrypt(
                                plain.data(), nullptr, nullptr, cipher.data(), cipher.size(),
                                nullptr, 0, nonce.data(), others_key_.data()) != 0) {
    return std::nullopt;
  }
  opened_ = counter;
  return plain;
}

// The code chooses the generator of a Diffie-Hellman exchange.
Handshake::Handshake(std::string_view code, const Word& salt, Side side)
    : side_(side), salt_(salt) {
  start_sodium();
  const auto hash = hash_of<crypto_core_ristretto255_HASHBYTES>(
      {bytes_in("voxbeam generator"), salt, bytes_in(essence_of(code))});
  Word generator;
  crypto_core_ristretto255_from_hash(generator.data(), hash.data());
  crypto_core_ristretto255_scalar_random(scalar_.data());
  if (crypto_scalarmult_ristretto255(point_.data(), scalar_.data(), generator.data()) != 0) {
    throw std::runtime_error("the code gives no key");
  }
}

std::optional<Seal> Handshake::finish(const Word& others_point) const {
  Word shared;
  if (crypto_scalarmult_ristretto255(shared.data(), scalar_.data(), others_point.data()) != 0) {
    return std::nullopt;
  }
  const bool is_guest = side_ == Side::kGuest;
  return Seal(
      hash_of<sizeof(Word)>({bytes_in("voxbeam secret"), salt_, shared,
                             is_guest ? point_ : others_point, is_guest ? others_point : point_}),
      side_);
}

}  // namespace host::share
