#include "host/volume/formats/mesh/picture.hpp"

#include <stb/stb_image.h>
#include <webp/decode.h>

#include <climits>

#include "host/volume/refusal.hpp"

namespace volume::mesh {

Picture::Picture(Bytes file, std::int64_t most_pixels) {
  const int size = static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX));
  const bool webp = WebPGetInfo(file.data(), size, &width_, &height_) != 0;
  if (!webp && stbi_info_from_memory(file.data(), size, &width_, &height_, nullptr) == 0) {
    refuse("is unreadable as PNG, JPEG, WebP, BMP, TGA, GIF, PSD, HDR or PNM");
  }
  if (std::max(width_, height_) > limit::kTextureSide) {
    refuse("has over {} pixels a side", limit::kTextureSide);
  }
  if (std::int64_t{width_} * height_ > most_pixels) refuse("is beyond the limit for all textures");
  if (webp) {
    channels_ = 4;
    pixels_.reset(WebPDecodeRGBA(file.data(), size, &width_, &height_), WebPFree);
  } else {
    pixels_.reset(stbi_load_from_memory(file.data(), size, &width_, &height_, &channels_, 0),
                  stbi_image_free);
  }
  if (!pixels_ || width_ < 1 || height_ < 1) refuse("is unreadable");
  if (channels_ % 2 != 0) return;
  for (int pixel = 1; pixel <= width_ * height_ && !translucent_; ++pixel) {
    translucent_ = pixels_.get()[pixel * channels_ - 1] != 255;
  }
}

Texel Picture::at(int x, int y) const {
  const std::uint8_t* const pixel = pixels_.get() + (y * width_ + x) * channels_;
  const auto part = [&](int channel) { return pixel[channel] / 255.0; };
  const int step = channels_ < 3 ? 0 : 1;
  return {{part(0), part(step), part(2 * step)}, translucent_ ? part(channels_ - 1) : 1};
}

}  // namespace volume::mesh
