#include "host/board/image_packing.hpp"

#include <fmt/core.h>
#include <lz4hc.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <stdexcept>

#include "engine/wire/crc32.hpp"
#include "gen/regs.hpp"
#include "runtime/packed_image.hpp"

namespace host::board {
namespace {

using boot::ImageHeader;

// `image` has at least a header.
std::uint32_t crc_of(std::span<const std::uint8_t> image) {
  return engine::crc32(image.subspan(sizeof(ImageHeader)),
                       engine::crc32(image.first(offsetof(ImageHeader, crc))));
}

// `image` has room for a header, and then the program. The unpacker's code lies between two
// addresses.
std::vector<std::uint8_t> compressed(std::span<const std::uint8_t> image, std::uint32_t entry,
                                     std::uint32_t from, std::uint32_t to) {
  const auto plain = image.subspan(sizeof(ImageHeader));
  const auto unpacker = plain.subspan(from - regs::ram::kBase, to - from);
  const int size = static_cast<int>(plain.size());
  std::vector<std::uint8_t> packed(sizeof(ImageHeader) + unpacker.size() + LZ4_compressBound(size));
  std::uint8_t* const start = &packed[sizeof(ImageHeader)];
  runtime::PackedHeader header{};
  std::memcpy(&header, unpacker.data(), sizeof header);
  std::ranges::copy(unpacker, start);
  const int block_bytes = LZ4_compress_HC(reinterpret_cast<const char*>(plain.data()),
                                          reinterpret_cast<char*>(start + unpacker.size()), size,
                                          LZ4_compressBound(size), LZ4HC_CLEVEL_DEFAULT);
  header = {header.jump, header.kMagic, entry,
            static_cast<std::uint32_t>(unpacker.size() + block_bytes)};
  std::memcpy(start, &header, sizeof header);
  packed.resize(sizeof(ImageHeader) + (header.length + 3) / 4 * 4);
  return packed;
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
  std::uint32_t entry = program.entry;
  const std::uint32_t from = program.symbol("unpacker").value_or(0),
                      to = program.symbol("unpacker_end").value_or(0);
  const bool has_unpacker = from >= regs::ram::kBase && to > from &&
                            to - from > sizeof(runtime::PackedHeader) &&
                            to - regs::ram::kBase <= image.size() - sizeof(ImageHeader);
  if (image.size() > kLongestUpload && has_unpacker) {
    std::vector<std::uint8_t> packed = compressed(image, entry, from, to);
    if (packed.size() <= kLongestUpload) {
      image = std::move(packed);
      entry = regs::ram::kBase;
    }
  }
  const auto length = static_cast<std::uint32_t>(image.size() - sizeof(ImageHeader));
  ImageHeader header{boot::kImageMagic, boot::kImageVersion, length, entry, 0};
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
