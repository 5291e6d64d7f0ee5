#include "host/board/bitstream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include "gen/regs.hpp"
#include "host/support/files.hpp"
#include "host/support/shared_folder.hpp"

namespace host::board {
namespace {

using std::filesystem::path;

struct Format {
  std::string_view extension;
  std::string_view preamble;
  unsigned characters_per_byte;
  std::string_view programmer;
  std::uint32_t most_flash_bytes;
};

constexpr std::array kFormats{
    Format{".bit", "\xFF\xFF\xBD\xB3", 1, "openFPGALoader -b ulx3s", 16 << 20},
    Format{".fs", "\n1010010111000011", 8, "openFPGALoader -b tangnano20k", 8 << 20},
};

path file_called(const path& name) {
  std::error_code ignored;
  if (is_regular_file(name, ignored)) return name;
  for (const Format& format : kFormats) {
    path installed = (shared_folder() / name / "voxbeam").concat(format.extension);
    if (exists(installed, ignored)) return installed;
  }
  return name;
}

}  // namespace

Bitstream find_bitstream(const path& name) {
  const path file = file_called(name);
  const std::string text = read_file(file);
  const auto* const format =
      std::ranges::find(kFormats, std::string_view(file.extension().native()), &Format::extension);
  if (format == kFormats.end() || text.find(format->preamble) == std::string::npos) {
    throw std::runtime_error(file.string() + ": not an ECP5 bitstream (.bit) or a Gowin one (.fs)");
  }
  if (const std::size_t bytes = text.size() / format->characters_per_byte;
      bytes > regs::kFlashFirmwareOffset) {
    throw std::runtime_error(fmt::format("{}: it has {} bytes, and the flash has {} for it",
                                         file.string(), bytes, regs::kFlashFirmwareOffset));
  }
  return {file, format->programmer, format->most_flash_bytes};
}

}  // namespace host::board
