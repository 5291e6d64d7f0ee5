// The boot ROM's words, on the text layer and the serial port. None of this needs a stack.
#pragma once

#include <cstdint>

#include "drivers/mmio.hpp"
#include "drivers/uart.hpp"
#include "engine/wire/service.hpp"
#include "gen/palette.hpp"
#include "gen/regs.hpp"

namespace boot {

using Failure = engine::service::BootFailure;

// The debugger's pages leave the first four in sight.
enum class Row : std::uint8_t { kTitle = 0, kFailure = 2, kAdvice, kSdram = 5, kFlash };

// Writes one line from its left margin.
class Pen {
 public:
  explicit Pen(Row row, std::uint8_t colour = palette::kSilver)
      : cell_(regs::text::kCell + 4 * (static_cast<unsigned>(row) * regs::kTextColumns + kMargin)),
        colour_(regs::text::kCellForeground.put(colour)),
        echo_(row == Row::kFailure) {}

  // Lights the failure's number too. This line also goes to the serial port.
  static Pen for_failure(Failure failure) {
    mmio::write32(regs::system::kLeds, kLedFailed | static_cast<std::uint32_t>(failure));
    Pen pen(Row::kFailure, palette::kRed);
    pen.print("Boot failed: ");
    return pen;
  }

  void put(char character) {
    mmio::write32(cell_, colour_ | static_cast<std::uint8_t>(character));
    cell_ += 4;
    if (echo_) uart::send(character);
  }

  void print(const char* text) {
    for (; *text != '\0'; ++text) put(*text);
  }

  void print_hex(std::uint32_t value, int digits) {
    while (digits-- > 0) put("0123456789abcdef"[value >> 4 * digits & 15]);
  }

  // From 0 to 99.
  void print_decimal(std::uint32_t value) {
    if (value >= 10) put(static_cast<char>('0' + value / 10));
    put(static_cast<char>('0' + value % 10));
  }

 private:
  static constexpr unsigned kMargin = 2;
  static constexpr std::uint32_t kLedFailed = 0x80;

  std::uint32_t cell_;
  std::uint32_t colour_;
  bool echo_;
};

// Makes the cells of `rows` rows from `first` transparent.
inline void clear_rows(unsigned first, unsigned rows) {
  const std::uint32_t start = regs::text::kCell + 4 * first * regs::kTextColumns;
  for (std::uint32_t cell = start; cell != start + 4 * rows * regs::kTextColumns; cell += 4) {
    mmio::write32(cell, ' ');
  }
}

// The LEDs while nothing has failed.
enum class Stage : std::uint8_t { kSdram = 0x10, kLoading = 0x20, kServing = 0x40 };

inline void show(Stage stage) {
  mmio::write32(regs::system::kLeds, static_cast<std::uint32_t>(stage));
}

}  // namespace boot
