#include "host/board/image_packing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <stdexcept>

#include "engine/wire/crc32.hpp"
#include "gen/regs.hpp"

namespace host::board {
namespace {

using boot::ImageHeader;

// `image` has at least a header.
std::uint32_t crc_of(std::span<const std::uint8_t> image) {
  return engine::crc32(image.subspan(sizeof(ImageHeader)),
                       engine::crc32(image.first(offsetof(ImageHeader, crc))));
}

}  // namespace

std::vector<std::uint8_t> pack_image(const sim::Program& program, std::string_view name) {
  std::vector<std::uint8_t> image(sizeof(ImageHeader));
  for (const sim::Segment& segment : program.segments) {
    if (segment.stored_bytes == 0) continue;
    const std::size_t offset = segment.address - regs::ram::kBase;
    const std::size_t end = (offset + segment.stored_bytes + 3) / 4 * 4;
    if (end > boot::kLongestProgram) {
      throw std::runtime_error(
          fmt::format("{}: it reaches {} bytes into RAM, and the boot ROM loads at most {}", name,
                      end, boot::kLongestProgram));
    }
    image.resize(std::max(image.size(), sizeof(ImageHeader) + end));
    std::copy_n(segment.bytes.begin(), segment.stored_bytes, &image[sizeof(ImageHeader) + offset]);
  }
  const auto length = static_cast<std::uint32_t>(image.size() - sizeof(ImageHeader));
  ImageHeader header{boot::kImageMagic, boot::kImageVersion, length, program.entry, 0};
  std::memcpy(image.data(), &header, sizeof header);
  header.crc = crc_of(image);
  std::memcpy(image.data(), &header, sizeof header);
  return image;
}

ImageHeader header_of(std::span<const std::uint8_t> image) {
  ImageHeader header{};
  std::copy_n(image.begin(), std::min(image.size(), sizeof header),
              reinterpret_cast<std::uint8_t*>(&header));
  return header;
}

bool is_sound_image(std::span<const std::uint8_t> image) {
  const ImageHeader header = header_of(image);
  return header.fault() == engine::service::BootFailure::kNone &&
         image.size() == sizeof header + header.length && header.crc == crc_of(image);
}

}  // namespace host::board
