#include "host/board/firmware_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>

#include "boot/image.hpp"
#include "gen/regs.hpp"
#include "host/board/image_packing.hpp"
#include "host/run/firmware.hpp"
#include "host/support/files.hpp"
#include "host/support/printable.hpp"

namespace host::board {
namespace {

using boot::ImageHeader;

constexpr std::uint32_t kFirst = regs::kFlashFirmwareOffset;
constexpr std::uint32_t kSpare = regs::kFlashSpareFirmwareOffset;

// The length of the image there, if it has a header.
std::optional<std::uint32_t> image_bytes_at(Rom& rom, std::uint32_t address) {
  const ImageHeader header = header_of(rom.read(address, sizeof(ImageHeader)));
  if (header.fault() != engine::service::BootFailure::kNone) return std::nullopt;
  return sizeof header + header.length;
}

// Reading the whole image is slow, but is needed only after an upload was interrupted.
bool only_the_spare_boots(Rom& rom) {
  if (!image_bytes_at(rom, kSpare)) return false;
  const auto first = image_bytes_at(rom, kFirst);
  return !first || !is_sound_image(rom.read(kFirst, *first));
}

}  // namespace

FirmwareImage load_firmware_image(const OptionalPath& file) {
  FirmwareImage image{file ? file->string() : "the built-in game", {}};
  if (file && file->extension() == ".img") {
    const std::string contents = read_file(*file);
    image.bytes.assign(contents.begin(), contents.end());
  } else {
    const sim::Program program = load_firmware(file);
    if (program.may_be_compressed) {
      tell(fmt::format("{}: it will stop at any compressed instruction; {}", image.name,
                       sim::kBuildAdvice));
    }
    image.bytes = pack_image(program, image.name);
  }
  if (!is_sound_image(image.bytes)) {
    throw std::runtime_error(image.name + ": not a whole firmware image for this boot ROM");
  }
  return image;
}

// The boot ROM takes the spare copy if the first is bad, so one of the two is always left whole.
void upload(Rom& rom, const FirmwareImage& image, bool show_progress) {
  rom.flash_bytes();
  if (!rom.holds(kFirst, image.bytes)) {
    const std::size_t longest =
        std::max<std::size_t>(image.bytes.size(), image_bytes_at(rom, kFirst).value_or(0));
    if (longest > kLongestUpload) {
      throw std::runtime_error(fmt::format(
          "{}: it or the board's firmware has {} bytes, and an upload is safe only up to {}; use "
          "'make flash'",
          image.name, longest, kLongestUpload));
    }
    const bool needs_spare = image_bytes_at(rom, kFirst) && !only_the_spare_boots(rom);
    ProgressBar progress(show_progress, "Uploading", (needs_spare ? 2 : 1) * image.bytes.size());
    if (needs_spare) rom.write(kSpare, image.bytes, progress);
    rom.write(kFirst, image.bytes, progress);
  }
  // Or later damage to the first would silently bring this version back.
  if (image.bytes.size() <= kLongestUpload && image_bytes_at(rom, kSpare)) {
    rom.erase(kSpare, engine::service::kFlashSector);
  }
}

void run_from_ram(Rom& rom, const FirmwareImage& image, bool show_progress) {
  const Bytes program = Bytes(image.bytes).subspan(sizeof(ImageHeader));
  ProgressBar progress(show_progress, "Loading", program.size());
  rom.run(program, header_of(image.bytes).entry, progress);
}

}  // namespace host::board
