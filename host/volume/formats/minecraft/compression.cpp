#include "host/volume/formats/minecraft/compression.hpp"

#include <libdeflate.h>
#include <lz4.h>

#include <climits>

#include "host/volume/file.hpp"

namespace volume::minecraft {

Unpacker::Unpacker(std::size_t most)
    : most_(most), inflater_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor) {
  if (!inflater_) throw std::bad_alloc();
  grow(0);
}

void Unpacker::grow(std::size_t kept) {
  constexpr std::size_t kFirstCapacity = 1 << 20;
  if (capacity_ == most_) refuse("it unpacks to more than the limit of {} MiB", most_ >> 20);
  capacity_ = std::min(std::max(16 * capacity_, kFirstCapacity), most_);
  auto larger = std::make_unique_for_overwrite<std::uint8_t[]>(capacity_);
  std::copy_n(buffer_.get(), kept, larger.get());
  buffer_ = std::move(larger);
}

Bytes Unpacker::unpack(Compression compression, Bytes packed) {
  switch (compression) {
    case Compression::kGzip:
    case Compression::kZlib: return inflate(compression, packed);
    case Compression::kNone: return packed;
    case Compression::kLz4: return unpack_lz4(packed);
  }
  refuse("it has compression type {}, which voxbeam does not know", static_cast<int>(compression));
}

Bytes Unpacker::inflate(Compression compression, Bytes packed) {
  const auto decompress = compression == Compression::kGzip ? libdeflate_gzip_decompress_ex
                                                            : libdeflate_zlib_decompress_ex;
  for (std::size_t size = 0;;) {
    std::size_t used = 0, made = 0;
    const libdeflate_result result =
        decompress(inflater_.get(), packed.data(), packed.size(), buffer_.get() + size,
                   capacity_ - size, &used, &made);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
      grow(size);
      continue;
    }
    // What follows a whole stream may be left over from an older one.
    if (result != LIBDEFLATE_SUCCESS && size > 0) return {buffer_.get(), size};
    if (result != LIBDEFLATE_SUCCESS) refuse("its compressed data is truncated or damaged");
    size += made;
    packed = packed.subspan(used);
    // A gzip file may have several members.
    if (!as_text(packed).starts_with("\x1F\x8B")) return {buffer_.get(), size};
  }
}

// lz4-java's stream of blocks, which is not LZ4's own frame format. An empty block ends it.
Bytes Unpacker::unpack_lz4(Bytes packed) {
  constexpr unsigned kMethod = 0xF0, kStored = 0x10;
  std::size_t size = 0;
  for (Cursor in(packed);;) {
    if (as_text(in.take(8)) != "LZ4Block") refuse("its LZ4 data is truncated or damaged");
    const bool stored = (in.byte() & kMethod) == kStored;
    const auto packed_size = in.little<std::uint32_t>(), plain_size = in.little<std::uint32_t>();
    in.take(4);  // a checksum
    if (plain_size == 0) return {buffer_.get(), size};
    const std::string_view block = as_text(in.take(packed_size));
    while (plain_size > capacity_ - size) grow(size);
    char* const out = reinterpret_cast<char*>(&buffer_[size]);
    const std::int64_t made =
        stored ? static_cast<std::int64_t>(block.copy(out, plain_size))
               : LZ4_decompress_safe(block.data(), out, std::min<unsigned>(packed_size, INT_MAX),
                                     static_cast<int>(plain_size));
    if (made != plain_size) refuse("its LZ4 data is truncated or damaged");
    size += plain_size;
  }
}

}  // namespace volume::minecraft
