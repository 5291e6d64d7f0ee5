// A sketch pad, as a start for programs of your own: docs/tutorial/first-firmware.md.
// The arrows move a pen, fire 1 changes its colour, and fire 2 wipes the picture.
#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "drivers/mmio.hpp"
#include "drivers/text.hpp"
#include "drivers/timer.hpp"
#include "drivers/uart.hpp"
#include "gen/palette.hpp"
#include "gen/regs.hpp"

namespace {

constexpr int kWidth = regs::kScreenWidth / 2, kHeight = regs::kScreenHeight / 2;
constexpr std::uint32_t kCyclesPerTick = regs::kCpuHz / 60;

struct Ink {
  std::string_view name;
  std::uint16_t rgb565;
};
constexpr std::array<Ink, 3> kInks{{{"white", 0xFFFF}, {"amber", 0xFD00}, {"green", 0x07E0}}};

// The display reads this straight from RAM, and shows each pixel twice as wide and high.
alignas(16) std::array<std::uint16_t, kWidth * kHeight> picture;

void show_picture() {
  using namespace regs::display;
  const auto address = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(picture.data()));
  mmio::write32(kPicture, address | kPictureEnable.mask);
  mmio::write32(kControl, kControlText.mask);
}

void announce(unsigned ink) {
  constexpr text::Colours kColours{palette::kWhite, palette::kSlate};
  text::print({1, 1}, "Arrows draw, fire 2 wipes, fire 1 changes the ink: ", kColours);
  text::print({52, 1}, kInks[ink].name, kColours);
  mmio::write32(regs::system::kLeds, 1U << ink);
  uart::print(kInks[ink].name);
  uart::print("\r\n");
}

}  // namespace

int main() {
  using namespace regs::system;
  text::clear();
  show_picture();
  int x = kWidth / 2, y = kHeight / 2;
  unsigned ink = 0;
  announce(ink);

  std::uint32_t held = 0;
  for (std::uint64_t tick = timer::now();; timer::sleep_until(tick += kCyclesPerTick)) {
    const std::uint32_t before = std::exchange(held, mmio::read32(kButtons));
    const auto is_held = [held](regs::Field button) { return static_cast<int>(button.get(held)); };
    if (kButtonsFire1.get(held & ~before) != 0) announce(ink = (ink + 1) % kInks.size());
    if (is_held(kButtonsFire2) != 0) picture.fill(0);
    x = std::clamp(x + is_held(kButtonsRight) - is_held(kButtonsLeft), 0, kWidth - 1);
    y = std::clamp(y + is_held(kButtonsDown) - is_held(kButtonsUp), 0, kHeight - 1);
    picture[y * kWidth + x] = kInks[ink].rgb565;
  }
}
