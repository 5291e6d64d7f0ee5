#include "boot/loader.hpp"

#include <cstddef>

#include "boot/image.hpp"
#include "gen/regs.hpp"

namespace boot {
namespace {

using Failure = engine::service::BootFailure;

Loaded load_image(const Flash& flash, std::uint32_t offset) {
  constexpr std::uint32_t kChecked = offsetof(ImageHeader, crc);
  ImageHeader header{};
  const std::uint32_t crc = flash.read(offset, kChecked, &header);
  flash.read(offset + kChecked, sizeof header.crc, &header.crc);
  if (const Failure failure = header.fault(); failure != Failure::kNone) return {failure};

  auto* const ram = reinterpret_cast<void*>(regs::ram::kBase);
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
