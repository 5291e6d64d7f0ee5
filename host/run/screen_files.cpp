#include "host/run/screen_files.hpp"

#include <fmt/core.h>
#include <png.h>

#include <stdexcept>
#include <vector>

#include "sim/model/display/screen_text.hpp"

namespace host {

std::string encode_png(std::span<const sim::Frame::Pixel> pixels, unsigned width) {
  std::vector<std::uint8_t> rgb;
  rgb.reserve(3 * pixels.size());
  for (const sim::Frame::Pixel pixel : pixels) {
    for (const unsigned shift : {16, 8, 0}) rgb.push_back(pixel >> shift);
  }

  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = pixels.size() / width;
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string png(size, '\0');
  if (png_image_write_to_memory(&image, png.data(), &size, 0, rgb.data(), 0, nullptr) == 0) {
    throw std::runtime_error(fmt::format("cannot encode a PNG: {}", &image.message[0]));
  }
  png.resize(size);
  return png;
}

std::filesystem::path save_numbered_screenshot(const sim::Frame& frame) {
  for (unsigned number = 1;; ++number) {
    std::filesystem::path name = fmt::format("voxbeam-{:04}.png", number);
    std::error_code ignored;  // saving will report it
    if (exists(symlink_status(name, ignored))) continue;
    OutputFile file(name);
    file.stage(encode_png(frame));
    file.commit();
    return name;
  }
}

ScreenFiles::ScreenFiles(const ScreenPaths& paths) {
  const Encoder png = encode_png;
  if (paths.output) outputs_.emplace_back(*paths.output, png);
  if (paths.screen) outputs_.emplace_back(*paths.screen, png);
  if (paths.text) outputs_.emplace_back(*paths.text, sim::display::screen_text);
}

void ScreenFiles::save(const sim::Frame& frame) {
  for (Output& output : outputs_) output.file.stage(output.encode(frame));
  // Writing to a device or a pipe can still fail, so those go first.
  for (const bool in_place : {true, false}) {
    for (Output& output : outputs_) {
      if (output.file.in_place() == in_place) output.file.commit();
    }
  }
}

}  // namespace host
