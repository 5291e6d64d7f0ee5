// The boot ROM: loads the firmware, or says on the LEDs, the screen and the UART why it cannot.
#include <string_view>

#include "boot/loader.hpp"
#include "drivers/mmio.hpp"
#include "drivers/text.hpp"
#include "drivers/uart.hpp"
#include "gen/palette.hpp"
#include "gen/regs.hpp"

namespace boot {
namespace {

constexpr std::uint32_t kLedsLoading = 0x01;
constexpr std::uint32_t kLedsFailed = 0x80;  // with the failure's number
constexpr std::string_view kHeading = "Boot failed: ";
constexpr text::Cell kCorner{.column = 2, .row = 2};

std::string_view describe(Failure failure) {
  switch (failure) {
    case Failure::kNoFlash: return "the flash chip does not answer";
    case Failure::kNoImage: return "there is no firmware in the flash";
    case Failure::kVersion: return "the firmware image is for another version of this ROM";
    case Failure::kHeader: return "the firmware image's length or entry is impossible";
    default: return "the firmware image's checksum is wrong";
  }
}

void report(Failure failure) {
  mmio::write32(regs::system::kLeds, kLedsFailed | static_cast<std::uint32_t>(failure));

  const std::string_view cause = describe(failure);
  text::clear();
  text::print(kCorner, kHeading, {palette::kRed, palette::kNight});
  text::print({kCorner.column + static_cast<unsigned>(kHeading.size()), kCorner.row}, cause,
              {palette::kWhite, palette::kNight});
  mmio::write32(regs::display::kControl, regs::display::kControlText.mask);

  for (const std::string_view part : {kHeading, cause, std::string_view("\n")}) uart::print(part);
}

}  // namespace
}  // namespace boot

// Returns the firmware's entry, or 0.
extern "C" std::uint32_t boot_main() {
  mmio::write32(regs::system::kLeds, boot::kLedsLoading);
  const boot::Loaded loaded = boot::load_firmware();
  if (loaded.failure == boot::Failure::kNone) {
    mmio::write32(regs::system::kLeds, 0);
  } else {
    boot::report(loaded.failure);
  }
  return loaded.entry;
}
