#include "drivers/sd_card.hpp"

#include <array>

namespace sd {
namespace {

namespace spi = regs::spi;

constexpr std::uint8_t kRest = 0xFF, kBlockToken = 0xFE;
// The first byte of an answer is 0, or has these bits.
constexpr std::uint8_t kStarting = 0x01, kIllegal = 0x04;
constexpr unsigned kGoIdle = 0, kAgreeVoltage = 8, kSendStatus = 13, kSetBlockLength = 16,
                   kReadBlock = 17, kWriteBlock = 24, kStart = 41, kApplication = 55, kReadOcr = 58,
                   kCheckCrcs = 59;
// Twice what the specification allows a card, or more.
constexpr std::uint32_t kLongestStart = 2'000'000, kLongestTransfer = 1'000'000;  // microseconds

constexpr auto kCrcOfByte = [] {
  std::array<std::uint16_t, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    unsigned crc = byte << 8;
    for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 15 & 1) * 0x1021;
    table[byte] = static_cast<std::uint16_t>(crc);
  }
  return table;
}();

// Only its low 16 bits count.
[[gnu::always_inline]] inline unsigned with_byte(unsigned crc, std::uint8_t byte) {
  return crc << 8 ^ kCrcOfByte[(crc >> 8 ^ byte) & 0xFF];
}

[[gnu::always_inline]] inline void start_byte(std::uint8_t byte) {
  mmio::write32(spi::kData, byte);
}
[[gnu::always_inline]] inline std::uint8_t finish_byte() {
  while (mmio::read32(spi::kStatus) != 0) {
  }
  return mmio::read32(spi::kData);
}

std::uint8_t exchange(std::uint8_t byte = kRest) {
  start_byte(byte);
  return finish_byte();
}

// Has the bus for its scope. The card stays selected afterwards, until it is let go.
class Turn {
 public:
  explicit Turn(bool slow = false) : lines_(spi::kCardClocked.mask | spi::kCardSlow.put(slow)) {
    select(true);
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { mmio::write32(spi::kCard, lines_ & spi::kCardSelect.mask); }

  void select(bool selected) {
    lines_ = (lines_ & ~spi::kCardSelect.mask) | spi::kCardSelect.put(selected);
    mmio::write32(spi::kCard, lines_);
  }
  // A card frees its output only at the next clock.
  void let_go() {
    select(false);
    exchange();
  }

 private:
  std::uint32_t lines_;
};

// Returns the answer's first byte, or kRest if none comes.
std::uint8_t command(unsigned number, std::uint32_t argument = 0) {
  exchange();
  unsigned crc = 0;
  for (int shift = 32; shift >= 0; shift -= 8) {
    const auto byte = static_cast<std::uint8_t>(shift == 32 ? 0x40 | number : argument >> shift);
    start_byte(byte);
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 7 & 1) * 0x112;
    finish_byte();
  }
  exchange(crc | 1);
  std::uint8_t answer = kRest;
  for (int tries = 0; tries < 10 && answer >= 0x80; ++tries) answer = exchange();
  return answer;
}

std::uint32_t rest_of_answer() {
  std::uint32_t word = 0;
  for (int count = 0; count < 4; ++count) word = word << 8 | exchange();
  return word;
}

// Each byte's CRC is worked out while the next is on the wire.
bool receive(Card::Block& block) {
  unsigned crc = 0;
  start_byte(kRest);
  for (std::uint8_t& place : block) {
    const std::uint8_t byte = finish_byte();
    start_byte(kRest);
    place = byte;
    crc = with_byte(crc, byte);
  }
  crc = with_byte(crc, finish_byte());
  return static_cast<std::uint16_t>(with_byte(crc, exchange())) == 0;
}

bool send(const Card::Block& block) {
  constexpr std::uint8_t kAccepted = 0x05;
  unsigned crc = 0;
  exchange();
  exchange(kBlockToken);
  for (const std::uint8_t byte : block) {
    start_byte(byte);
    crc = with_byte(crc, byte);
    finish_byte();
  }
  exchange(crc >> 8);
  exchange(crc);
  return (exchange() & 0x1F) == kAccepted;
}

}  // namespace

bool Card::start() {
  constexpr std::uint32_t kVoltageAndPattern = 0x1AA, kHighCapacity = 1 << 30;
  Turn turn(true);
  for (int bytes = 0; bytes < 10; ++bytes) turn.let_go();
  turn.select(true);
  waited_.restart();
  // A card that was left in the middle of a write is busy, and holds its output low.
  while (exchange() != kRest && !waited_.has_passed(kLongestTransfer)) {
  }
  bool is_well = command(kGoIdle) == kStarting && command(kCheckCrcs, 1) == kStarting;
  const bool is_old = is_well && (command(kAgreeVoltage, kVoltageAndPattern) & kIllegal) != 0;
  is_well = is_well && (is_old || (rest_of_answer() & 0xFFF) == kVoltageAndPattern);
  std::uint8_t answer = kStarting;
  while (is_well && answer == kStarting && !waited_.has_passed(kLongestStart)) {
    command(kApplication);
    answer = command(kStart, is_old ? 0 : kHighCapacity);
  }
  is_well = answer == 0 && command(kReadOcr) == 0;
  counts_blocks_ = is_well && (rest_of_answer() & kHighCapacity) != 0;
  is_well = is_well && (counts_blocks_ || command(kSetBlockLength, kBlockBytes) == 0);
  turn.let_go();
  return is_well;
}

void Card::begin(std::uint32_t number) {
  const bool is_beyond = !counts_blocks_ && number > UINT32_MAX / kBlockBytes;
  address_ = counts_blocks_ ? number : number * kBlockBytes;
  stage_ = Stage::kToAsk;
  tries_left_ = is_beyond ? 0 : 3;
}

void Card::begin_read(std::uint32_t number, Block& block) {
  begin(number);
  to_ = &block;
  from_ = nullptr;
}

void Card::begin_write(std::uint32_t number, const Block& block) {
  begin(number);
  from_ = &block;
}

Card::State Card::poll() {
  if (tries_left_ == 0) return State::kFailed;
  Turn turn;
  const State state = stage_ == Stage::kToAsk ? ask()
                      : from_ != nullptr      ? go_on_writing()
                                              : go_on_reading();
  if (state == State::kBusy) return state;
  turn.let_go();
  stage_ = Stage::kToAsk;
  return state == State::kFailed && --tries_left_ > 0 ? State::kBusy : state;
}

Card::State Card::ask() {
  if (command(from_ != nullptr ? kWriteBlock : kReadBlock, address_) != 0) return State::kFailed;
  if (from_ != nullptr && !send(*from_)) return State::kFailed;
  stage_ = Stage::kWaiting;
  waited_.restart();
  return State::kBusy;
}

Card::State Card::go_on_reading() {
  for (int tries = 0; tries < 4; ++tries) {
    const std::uint8_t token = exchange();
    if (token != kRest)
      return token == kBlockToken && receive(*to_) ? State::kDone : State::kFailed;
  }
  return waited_.has_passed(kLongestTransfer) ? State::kFailed : State::kBusy;
}

// A card that has been pulled out seems not to be busy either, so it is asked how the write went.
Card::State Card::go_on_writing() {
  if (exchange() != kRest) {
    if (waited_.has_passed(kLongestTransfer)) tries_left_ = 0;
    return State::kBusy;
  }
  return command(kSendStatus) == 0 && exchange() == 0 ? State::kDone : State::kFailed;
}

}  // namespace sd
