#include "boot/loader.hpp"

#include <bit>

#include "boot/image.hpp"
#include "gen/regs.hpp"

namespace boot {
namespace {

using Failure = engine::service::BootFailure;

Failure check(const ImageHeader& header) {
  if (header.magic != kImageMagic) return Failure::kNoImage;
  if (header.version != kImageVersion) return Failure::kVersion;
  const bool fits = header.length <= regs::kFlashFirmwareBytes - sizeof header;
  const bool aligned = (header.length | header.entry) % 4 == 0;
  const bool entry_inside = header.entry - regs::ram::kBase < header.length;
  return fits && aligned && entry_inside ? Failure::kNone : Failure::kHeader;
}

Loaded load_image(const Flash& flash, std::uint32_t offset) {
  constexpr std::uint32_t kChecked = offsetof(ImageHeader, crc);
  std::array<std::uint32_t, sizeof(ImageHeader) / 4> words{};
  const std::uint32_t crc = flash.read(offset, kChecked, words.data());
  flash.read(offset + kChecked, 4, &words.back());
  const auto header = std::bit_cast<ImageHeader>(words);
  if (const Failure failure = check(header); failure != Failure::kNone) return {failure};

  auto* const ram = reinterpret_cast<std::uint32_t*>(regs::ram::kBase);
  if (flash.read(offset + sizeof header, header.length, ram, crc) != header.crc) {
    return {Failure::kChecksum};
  }
  return {Failure::kNone, header.entry};
}

}  // namespace

Loaded load_firmware(const Flash& flash) {
  if (flash.size() == 0) return {Failure::kNoFlash};
  const Loaded first = load_image(flash, regs::kFlashFirmwareOffset);
  if (first.failure == Failure::kNone) return first;
  const Loaded spare = load_image(flash, regs::kFlashSpareFirmwareOffset);
  return spare.failure == Failure::kNone ? spare : first;
}

}  // namespace boot
