#include "runtime/traps.hpp"

#include "drivers/text.hpp"
#include "drivers/uart.hpp"
#include "engine/protocol/messages.hpp"
#include "engine/wire/framing.hpp"
#include "gen/palette.hpp"

// In trap_entry.S.
extern "C" runtime::TrapHandler trap_handler;
extern "C" void set_trap_vector();

namespace runtime {
namespace {

std::string_view describe(std::uint32_t cause) {
  switch (cause) {
    case 0: return "jump to a misaligned address";
    case 1: return "fetch from an unmapped address";
    case 2: return "illegal instruction";
    case 3: return "breakpoint";
    case 4: return "load from a misaligned address";
    case 5: return "load from an unmapped address";
    case 6: return "store to a misaligned address";
    case 7: return "store to an unmapped address";
    case 11: return "environment call";
    default: return "unexpected trap";
  }
}

class Hex {
 public:
  explicit Hex(std::uint32_t value) {
    for (char& digit : digits_) {
      digit = "0123456789abcdef"[value >> 28];
      value <<= 4;
    }
  }
  std::string_view text() const { return {digits_.data(), digits_.size()}; }

 private:
  std::array<char, 8> digits_{};
};

}  // namespace

void set_trap_handler(TrapHandler handler) {
  trap_handler = handler;
  set_trap_vector();
}

void report_fault(std::initializer_list<std::string_view> words) {
  static constexpr text::Colours kAlarming{palette::kWhite, palette::kRed};
  text::Cell at{0, 2};
  const auto say = [&at](std::string_view word) {
    text::print(at, word, kAlarming);
    at.column += word.size();
    uart::print(word);
  };
  uart::send(engine::link::kEnd);  // of any frame that was half sent
  uart::print("\r\n");
  say(engine::kFaultPrefix);
  for (const std::string_view word : words) say(word);
  for (; at.column < regs::kTextColumns; ++at.column) text::print(at, " ", kAlarming);
  mmio::write32(regs::display::kControl, regs::display::kControlText.mask);
  uart::print("\r\n");
}

void report_trap(std::uint32_t cause, std::uintptr_t pc, std::uint32_t value) {
  report_fault({describe(cause), " at pc ", Hex(pc).text(), ", mtval ", Hex(value).text()});
}

}  // namespace runtime
