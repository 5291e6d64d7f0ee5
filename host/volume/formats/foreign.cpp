#include "host/volume/formats/foreign.hpp"

#include "host/volume/formats/minecraft/nbt.hpp"

namespace volume {
namespace {

struct Signature {
  std::string_view start;
  std::string_view what;
};

constexpr Signature kModels[] = {
    {"Kvxl", "a Slab6 KV6 model"},
    {"QB 2", "a Qubicle tree (QBT)"},
    {"QBCL", "a Qubicle project"},
    {"Qubicle Exchange Format", "a Qubicle exchange file (QEF)"},
    {"GOX ", "a Goxel project"},
    {"#binvox", "a binvox grid"},
    {"VXM", "a VoxEdit model"},
    {"VXR", "a VoxEdit rig"},
    {"VXB1", "a VoxEdit block"},
    {"VENG", "a vengi scene"},
    {"BENV", "a BenVoxel model"},
    {"Voxel Animation", "a Westwood VXL model"},
    {" BDV", "an OpenVDB volume"},
    {"MTSM", "a Luanti (Minetest) schematic"},
    {"\x0A\xE5\xBB\x36", "an Axiom blueprint"},
    {"\xC3\xFF\x13\x18\x3C\xCA\x9D\x9A", "a Minecraft region in the Linear format"},
    {"Kaydara FBX Binary", "an FBX scene"},
    {"; FBX", "an FBX scene"},
    {"BLENDER", "a Blender project"},
    {"DRACO", "a bare Draco mesh"},
    {"PXR-USDC", "a USD scene"},
    {"#usda", "a USD scene"},
    {"<?xml", "XML, such as a COLLADA scene"},
    {"SQLite format 3", "an SQLite database"},
};

constexpr Signature kArchives[] = {
    {"PK\3\4", "ZIP"},
    {"\x1F\x8B", "gzip"},
    {"\xFD"
     "7zXZ",
     "xz"},
    {"BZh", "bzip2"},
    {"\x28\xB5\x2F\xFD", "Zstandard"},
    {"7z\xBC\xAF", "7-Zip"},
    {"Rar!\x1A", "RAR"},
};

std::uint32_t word_at(Bytes bytes, std::size_t number) {
  return bytes.size() < 4 * number + 4 ? 0
                                       : Cursor(bytes.subspan(4 * number)).little<std::uint32_t>();
}

// Three sizes, a byte for each cell, and a palette.
bool is_slab6_vox(Bytes bytes) {
  constexpr double kHeaderAndPalette = 12 + 768;
  const double cells = 1.0 * word_at(bytes, 0) * word_at(bytes, 1) * word_at(bytes, 2);
  return cells > 0 && cells + kHeaderAndPalette == static_cast<double>(bytes.size());
}

// One or five levels of detail, each after its length, and a palette.
bool is_slab6_kvx(Bytes bytes) {
  constexpr std::size_t kPalette = 768;
  for (int level = 0; level < 5; ++level) {
    const std::size_t length = 4 + std::size_t{word_at(bytes, 0)};
    if (length == 4 || length + kPalette > bytes.size()) return false;
    bytes = bytes.subspan(length);
    if (bytes.size() == kPalette) return true;
  }
  return false;
}

// A version, a length and the tags.
bool is_bedrock_level(Bytes bytes) {
  return bytes.size() > 8 && word_at(bytes, 1) == bytes.size() - 8 &&
         minecraft::is_little_endian_nbt(bytes.subspan(8));
}

// Empty if it does not know.
std::string_view description_of(const File& file) {
  const std::string_view text = file.text();
  for (const auto& [start, what] : kModels) {
    if (text.starts_with(start)) return what;
  }
  if (is_slab6_vox(file.bytes)) return "a Slab6 VOX model";
  if (is_slab6_kvx(file.bytes)) return "a Slab6 KVX model";
  if (extension_of(file.path) == ".qb") return "a Qubicle model (QB)";
  const minecraft::Tag root = minecraft::Tag::root(file);
  if (root["Map"]["Blocks"]) return "a level of Minecraft Indev";
  if (root["BlockArray"]) return "a level of Minecraft Classic";
  return "";
}

}  // namespace

void refuse_if_foreign(const File& file) {
  constexpr std::size_t kZipDirectory = 1 << 20;  // at the end; it has the members' names
  const std::string_view text = file.text();
  const std::string_view end = text.substr(text.size() - std::min(text.size(), kZipDirectory));
  const bool zipped_bedrock = text.starts_with("PK\3\4") && end.find("db/CURRENT") != end.npos;
  if (zipped_bedrock || is_bedrock_level(file.bytes) || minecraft::is_bedrock(file)) {
    refuse(
        "it is from Minecraft's Bedrock edition, and voxbeam reads only the Java edition's files");
  }
  if (const std::string_view what = description_of(file); !what.empty()) {
    refuse("it is {}, which voxbeam does not read", what);
  }
  for (const auto& [start, what] : kArchives) {
    if (text.starts_with(start) && !minecraft::Tag::root(file)) {
      refuse("it is packed with {}; unpack it first", what);
    }
  }
  if (text.starts_with("version https://git-lfs")) {
    refuse("it is only Git LFS's pointer to the file; 'git lfs pull' gets the file itself");
  }
  const std::string_view first =
      text.substr(std::min(text.find_first_not_of(" \r\n"), text.size()));
  if (first.starts_with("<!DOCTYPE html") || first.starts_with("<!doctype html") ||
      first.starts_with("<html")) {
    refuse("it is a web page, and not the file that the page offers");
  }
}

}  // namespace volume
