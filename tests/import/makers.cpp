// Bytes, pictures, MagicaVoxel files and meshes.
#include "tests/import/makers.hpp"

#include <lz4.h>
#include <zlib.h>

#include <algorithm>
#include <bit>

namespace import_test {
namespace {

std::string deflated(std::string_view plain, int level, int window_bits) {
  z_stream stream{};
  deflateInit2(&stream, level, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY);
  std::string packed;
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(plain.data()));
  stream.avail_in = plain.size();
  for (int status = Z_OK; status == Z_OK;) {
    std::array<Bytef, 1 << 16> piece;
    stream.next_out = piece.data();
    stream.avail_out = piece.size();
    status = deflate(&stream, Z_FINISH);
    packed.append(piece.data(), stream.next_out);
  }
  deflateEnd(&stream);
  return packed;
}

}  // namespace

std::string little(std::initializer_list<std::int64_t> words) {
  std::string bytes;
  for (const std::int64_t word : words) bytes += big(__builtin_bswap32(word), 4);
  return bytes;
}

std::string big(std::uint64_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> 8 * bytes);
  return text;
}

std::string floats(std::initializer_list<float> values) {
  std::string bytes;
  for (const float value : values) bytes += little({std::bit_cast<std::uint32_t>(value)});
  return bytes;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  return text.replace(text.find(old), old.size(), with);
}

std::string gzip(std::string_view plain, int level) { return deflated(plain, level, 31); }
std::string zlib(std::string_view plain, int level) { return deflated(plain, level, 15); }

std::string lz4_blocks(std::string_view plain) {
  constexpr std::size_t kBlock = 1024;
  std::string stream;
  for (std::size_t at = 0; at < plain.size(); at += kBlock) {
    const std::string_view block = plain.substr(at, kBlock);
    const bool stored = at / kBlock % 2 == 1;
    std::string packed(2 * kBlock, 0);
    packed.resize(LZ4_compress_default(block.data(), packed.data(), block.size(), packed.size()));
    if (stored) packed = block;
    stream += "LZ4Block" + big(stored ? 0x16 : 0x26, 1);
    stream += little({std::ssize(packed), std::ssize(block), 0}) + packed;
  }
  return stream + "LZ4Block\x16" + little({0, 0, 0});
}

std::string png(int width, int height, const std::vector<std::uint32_t>& pixels) {
  const auto chunk = [](const std::string& body) {
    return big(body.size() - 4, 4) + body +
           big(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()), 4);
  };
  std::string rows;
  for (std::size_t i = 0; i < pixels.size(); ++i) rows += big(pixels[i], i % width == 0 ? 4 : 3);
  return "\x89PNG\r\n\x1A\n" +
         chunk("IHDR" + big(width, 4) + big(height, 4) + big(0x08'0200'0000, 5)) +
         chunk("IDAT" + zlib(rows)) + chunk("IEND");
}

namespace vox {

std::string chunk(std::string_view id, const std::string& content) {
  return std::string(id) + little({std::ssize(content), 0}) + content;
}

std::string file(const std::string& chunks, int version) {
  return "VOX " + little({version}) + "MAIN" + little({0, std::ssize(chunks)}) + chunks;
}

std::string model(std::array<int, 3> size, const std::vector<Voxel>& voxels) {
  std::string content = little({std::ssize(voxels)});
  content.append(reinterpret_cast<const char*>(voxels.data()), 4 * voxels.size());
  return chunk("SIZE", little({size[0], size[1], size[2]})) + chunk("XYZI", content);
}

std::string palette(const std::vector<std::uint32_t>& colours) {
  std::string content;
  for (const std::uint32_t rgb : colours) content += big(rgb << 8 | 0xFF, 4);
  content.resize(1024);
  return chunk("RGBA", content);
}

std::string dictionary(const Strings& pairs) {
  std::string bytes = little({std::ssize(pairs) / 2});
  for (const std::string& text : pairs) bytes += little({std::ssize(text)}) + text;
  return bytes;
}

std::string material(int id, const Strings& pairs) {
  return chunk("MATL", little({id}) + dictionary(pairs));
}

std::string transform(int id, int child, const Strings& frame, int layer,
                      const Strings& attributes) {
  return chunk("nTRN", little({id}) + dictionary(attributes) + little({child, -1, layer, 1}) +
                           dictionary(frame));
}

std::string group(int id, const std::vector<int>& children) {
  std::string content = little({id, 0, std::ssize(children)});
  for (const int child : children) content += little({child});
  return chunk("nGRP", content);
}

std::string shape(int id, int model) { return chunk("nSHP", little({id, 0, 1, model, 0})); }

}  // namespace vox

namespace mesh {

std::string cube_obj(bool with_lid) {
  return std::string(
             "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 0 1 0\nv 1 1 0\nv 1 1 1\nv 0 1 1\n"
             "f 1 2 3 4\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n") +
         (with_lid ? "f 8 7 6 5\n" : "");
}

std::string binary_stl(std::string header) {
  header.resize(80, ' ');
  return header + little({1}) + floats({0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0}) + big(0, 2);
}

std::string text_stl() {
  return "solid one\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1 0\n"
         "endloop\nendfacet\nendsolid one\n";
}

// Its data begins with a line feed: the red of the colour #0ac814.
std::string binary_ply(bool big_endian, std::string_view line_end, std::string_view list_name) {
  const auto number = [&](std::uint64_t value, int width) {
    std::string bytes = big(value, width);
    if (!big_endian) std::ranges::reverse(bytes);
    return bytes;
  };
  std::string file;
  for (const std::string& line : Strings{
           "ply", big_endian ? "format binary_big_endian 1.0" : "format binary_little_endian 1.0",
           "element vertex 3", "property uchar red", "property uchar green", "property uchar blue",
           "property double x", "property float y", "property short z", "element face 1",
           "property list uchar ushort " + std::string(list_name), "end_header"}) {
    file.append(line).append(line_end);
  }
  for (const auto& [x, y] : {std::pair{0.0, 0.0F}, {2.0, 0.0F}, {0.0, 1.0F}}) {
    file += big(0x0AC814, 3) + number(std::bit_cast<std::uint64_t>(x), 8) +
            number(std::bit_cast<std::uint32_t>(y), 4) + number(0, 2);
  }
  return file + big(3, 1) + number(0, 2) + number(1, 2) + number(2, 2);
}

std::string text_ply() {
  return "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
         "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
         "0 0 0\n2 0 0\n0 1 0\n3 0 1 2\n";
}

std::string square_glb(const std::string& members, const std::string& attributes) {
  std::string data = floats({77, 77});
  for (const auto& [x, y] : {std::pair{0.0F, 0.0F}, {1.0F, 0.0F}, {1.0F, 1.0F}, {0.0F, 1.0F}}) {
    data += floats({x, y, x, y, 0, 0.5, 0.5, 0.5});
  }
  data += little({0, 1, 2, 0, 2, 3});
  std::string json = R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
    "buffers":[{"byteLength":160}],
    "bufferViews":[{"buffer":0,"byteOffset":8,"byteLength":128,"byteStride":32},
                   {"buffer":0,"byteOffset":136,"byteLength":24}],
    "accessors":[{"bufferView":0,"byteOffset":8,"componentType":5126,"count":4,"type":"VEC3"},
                 {"bufferView":1,"componentType":5125,"count":6,"type":"SCALAR"},
                 {"bufferView":0,"componentType":5126,"count":4,"type":"VEC2"},
                 {"bufferView":0,"byteOffset":20,"componentType":5126,"count":4,"type":"VEC3"}],
    "meshes":[{"primitives":[{"indices":1,"material":0,"attributes":{"POSITION":0)" +
                     attributes + "}}]}]," + members + "}";
  json.resize((json.size() + 3) / 4 * 4, ' ');
  return "glTF" + little({2, 28 + std::ssize(json) + std::ssize(data), std::ssize(json)}) + "JSON" +
         json + little({std::ssize(data), 0x4E4942}) + data;
}

}  // namespace mesh
}  // namespace import_test
