// Small files of each format, written from the formats' descriptions with none of the readers'
// code.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace import_test {

using Strings = std::vector<std::string>;
using Indices = std::vector<unsigned>;

std::string little(std::initializer_list<std::int64_t> words);  // of 32 bits
std::string big(std::uint64_t value, int bytes);
std::string floats(std::initializer_list<float> values);
std::string repeated(std::string_view text, std::size_t times);
std::string replaced(std::string text, std::string_view old, std::string_view with);

std::string gzip(std::string_view plain, int level = 1);
std::string zlib(std::string_view plain, int level = 1);
// lz4-java's stream, with compressed and stored blocks by turns.
std::string lz4_blocks(std::string_view plain);
// Pixels are 0xRRGGBB, from the top left.
std::string png(int width, int height, const std::vector<std::uint32_t>& pixels);

namespace vox {

struct Voxel {
  std::uint8_t x, y, z, index;
};

std::string chunk(std::string_view id, const std::string& content);
std::string file(const std::string& chunks, int version = 200);
std::string model(std::array<int, 3> size, const std::vector<Voxel>& voxels);
// From the first entry on. The others are black.
std::string palette(const std::vector<std::uint32_t>& colours);
// Lists of strings here are keys and values by turns.
std::string dictionary(const Strings& pairs);
std::string material(int id, const Strings& pairs);
std::string transform(int id, int child, const Strings& frame = {}, int layer = -1,
                      const Strings& attributes = {});
std::string group(int id, const std::vector<int>& children);
std::string shape(int id, int model);

}  // namespace vox

namespace nbt {

struct Tag {
  char type;
  std::string payload;
};
struct Member {
  std::string name;
  Tag tag;
};
using Members = std::vector<Member>;

Tag int8(int value);
Tag int16(int value);
Tag int32(int value);
Tag text(const std::string& value);
Tag bytes(const std::string& values);
Tag list(const std::vector<Tag>& items);
Tag compound(const Members& members);
// An array of longs. If `padded`, no index crosses from one to the next.
Tag packed(const Indices& indices, unsigned bits, bool padded);
std::string document(const Members& members);

}  // namespace nbt

namespace minecraft {

enum Compression : std::uint8_t { kGzip = 1, kZlib, kNone, kLz4 };

// From texts such as "oak_stairs[facing=east,half=top]".
nbt::Tag palette(const Strings& states);
// In the layout of 1.18 on. Indices that are not given are 0.
nbt::Tag section(int y, const Strings& states, Indices indices = {});
std::string chunk(const std::vector<nbt::Tag>& sections, const std::string& status = "full",
                  int x = 0, int z = 0);
// In the layout of 1.13 to 1.17, and before that if `version` is 0.
std::string old_chunk(const std::vector<nbt::Tag>& sections, int version);
nbt::Tag old_section(int y, const Strings& states, Indices indices, bool padded);
// `ids` may have 12 bits.
nbt::Tag numbered_section(int y, Indices ids, Indices data = {});
// One block at the chunk's corner.
std::string chunk_of(const std::string& state);

struct Slot {
  int number;  // z * 32 + x
  std::string stored;
  int type = kZlib;
  int length_error = 0;
};
Slot slot(int number, const std::string& plain, Compression type = kZlib);
std::string region(const std::vector<Slot>& slots, bool pad_the_last = true);

using Size = std::array<int, 3>;
// These give plain NBT.
std::string sponge(int version, Size size, const Strings& states, const Indices& indices);
std::string mcedit(Size size, const std::string& ids, const std::string& data,
                   const nbt::Members& more = {});
nbt::Tag litematic_region(Size position, Size size, const Strings& states, const Indices& indices);
std::string litematic(const nbt::Members& regions);
// Each block is x, y, z and its state.
std::string structure(Size size, const nbt::Member& palettes,
                      const std::vector<std::array<int, 4>>& blocks);

}  // namespace minecraft

namespace mesh {

// A square in the plane z = 0, with texture coordinates that equal x and y.
inline const std::string kSquareObj =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
std::string cube_obj(bool with_lid = true);
// These hold the triangle (0, 0, 0), (2, 0, 0), (0, 1, 0).
std::string binary_stl(std::string header = "");
std::string text_stl();
std::string binary_ply(bool big_endian, std::string_view line_end, std::string_view list_name);
std::string text_ply();
// That square, interleaved and at offsets. `members` and `attributes` are JSON, and the first must
// have "nodes" and "materials". The accessor 2 is for texture coordinates and 3 for half-grey.
std::string square_glb(const std::string& members, const std::string& attributes = "");
inline const std::string kPlainGltf = R"("nodes":[{"mesh":0}],"materials":[{}])";

}  // namespace mesh
}  // namespace import_test
