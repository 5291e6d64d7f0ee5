#include "tests/import/bad_files.hpp"

#include "tests/import/makers.hpp"

namespace import_test {
namespace {

using namespace minecraft;
using Files = std::vector<BadFile>;

const std::string kOneVoxel = vox::model({1, 1, 1}, {{0, 0, 0, 1}});

std::string cut(const std::string& bytes) { return bytes.substr(0, bytes.size() - 9); }

Files truncated() {
  const std::string one_chunk = region({slot(0, chunk_of("stone"))}, false);
  return {
      {"cut.vox", cut(vox::file(kOneVoxel)), "truncated"},
      {"cut.mca", cut(one_chunk), "truncated"},
      {"cut-header.mca", one_chunk.substr(0, 5000), "truncated"},
      {"cut.schem", cut(gzip(sponge(2, {1, 1, 1}, {"stone"}, {0}))), "truncated"},
      {"cut.schematic", gzip(cut(mcedit({1, 1, 1}, "\1", "\1"))), "truncated"},
      {"cut.stl", cut(mesh::binary_stl()), "truncated"},
      {"cut-text.stl", cut(mesh::text_stl()), "truncated"},
      {"cut.ply", cut(mesh::binary_ply(false, "\n", "vertex_indices")), "truncated"},
      {"cut.glb", cut(mesh::square_glb(mesh::kPlainGltf)), "truncated"},
      {"cut.obj", "v 0 0 0\nv 1 0", "truncated"},
      {"cut.toml", "[[solid]]\nshape = \"sph", ":2: "},
  };
}

Files of_the_wrong_type() {
  const std::string picture = png(1, 1, {0});
  return {
      {"picture.png", picture, "not in any format"},
      {"picture.vox", picture, "not a MagicaVoxel file"},
      {"picture.mca", picture, "not a Minecraft region"},
      {"picture.litematic", picture, "not a Litematica schematic"},
      {"picture.glb", picture, "not glTF"},
      {"picture.ply", picture, "not a PLY file"},
      {"picture.obj", picture, "not an OBJ file"},
      {"picture.vxb", picture, "world"},
      {"text.schem", gzip("some text"), "packed with gzip"},
      {"empty.obj", "", "empty"},
      {"tag.nbt", nbt::document({{"size", nbt::text("big")}, {"blocks", nbt::list({})}}),
       "'size' is not a list"},
  };
}

Files of_absurd_size() {
  constexpr int kHuge = 2'000'000'000;
  // Each group has the next twice, which makes 2^40 instances.
  std::string doubling = kOneVoxel + vox::shape(40, 0);
  for (int id = 0; id < 40; ++id) doubling += vox::group(id, {id + 1, id + 1});
  return {
      {"size.vox", vox::file(vox::model({kHuge, kHuge, kHuge}, {})), "the limit is"},
      {"count.vox", vox::file(kOneVoxel + vox::chunk("XYZI", little({kHuge}))), "8000000000 bytes"},
      {"far.vox",
       vox::file(kOneVoxel + vox::transform(0, 1, {"_t", "2000000000 0 0"}) + vox::shape(1, 0)),
       "from the origin"},
      {"doubling.vox", vox::file(doubling), "instances"},
      {"size.schem", sponge(3, {65535, 65535, 65535}, {"stone"}, {0}), "65535 x 65535 x 65535"},
      {"size.schematic", mcedit({32767, 32767, 32767}, "\1", "\1"), "32767 x 32767 x 32767"},
      {"size.litematic",
       litematic({{"a", litematic_region({}, {99999, 99999, 99999}, {"stone"}, {0})}}),
       "its size calls for"},
      {"size.nbt", structure({kHuge, kHuge, kHuge}, {"palette", palette({"stone"})}, {}),
       "from the origin"},
      {"list.nbt", nbt::document({{"blocks", {9, big(10, 1) + big(kHuge, 4)}}}), "truncated"},
      {"count.stl", mesh::binary_stl().replace(80, 4, little({kHuge})), "its header calls for"},
      {"count.ply", replaced(mesh::text_ply(), "vertex 3", "vertex 2000000000"),
       "more than it can hold"},
      {"count.gltf", R"({"asset":{},"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
          "accessors":[{"count":2000000000,"type":"VEC3","componentType":5126}]})",
       "more than 33554432 triangles"},
      {"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 2000000000\n", "out of range"},
      {"index.ply", replaced(mesh::text_ply(), "3 0 1 2", "3 0 1 2000000000"), "out of range"},
      {"size.toml", "[[solid]]\nshape='sphere'\ncentre=[0,0,0]\nradius=100000\n", "be smaller"},
  };
}

std::string zeros(int count) { return nbt::document({{"a", nbt::bytes(std::string(count, 0))}}); }

std::string empty_compounds(int count) {
  return nbt::document({{"a", {9, big(10, 1) + big(count, 4) + std::string(count, 0)}}});
}

std::string one_chunk_everywhere(const std::string& plain) {
  std::string file = region({slot(0, plain)});
  return file.replace(0, 4096, repeated(file.substr(0, 4), 1024));
}

Files bombs() {
  std::string endless = big(0x0A0000'070000, 6) + big(300 << 20, 4);
  endless.resize(300 << 20);
  return {
      {"bomb.schem", gzip(endless), "more than the limit of 256 MiB"},
      {"bomb.mca", region({{0, zlib(zeros(40 << 20))}}), "more than the limit of 32 MiB"},
      {"bomb-lz4.mca", region({{0, "LZ4Block\x26" + little({1, 2'000'000'000, 0, 0}), kLz4}}),
       "more than the limit of 32 MiB"},
      {"tags.nbt", gzip(empty_compounds(40 << 20)), "tags"},
      {"many-tags.nbt", gzip(empty_compounds(33'000'000)), "not a Minecraft structure"},
      {"members.schem", gzip(big(0x0A0000, 3) + repeated(big(1 << 24, 4), 1 << 22) + '\0'),
       "tags near its root"},
      {"same-bytes.mca", one_chunk_everywhere(zeros(31 << 20)), "the limit of 1024 MiB"},
      {"same-tags.mca", one_chunk_everywhere(empty_compounds(8'000'000)), "region has over"},
  };
}

Files nested_or_cyclic() {
  constexpr int kDeep = 100'000;
  const std::string lists = nbt::document({{"a", {9, repeated(big(9, 1) + big(1, 4), kDeep)}}});
  std::string chain = kOneVoxel + vox::shape(kDeep, 0), nodes;
  for (int id = 0; id < kDeep; ++id) {
    chain += vox::transform(id, id + 1);
    nodes += "{\"children\":[" + std::to_string(id + 1) + "]},";
  }
  return {
      {"deep.nbt", gzip(lists), "nested over 512 deep"},
      {"deep.mca", region({slot(0, big(0x0A0000, 3) + repeated(big(0x0A0000, 3), kDeep))}),
       "nested over 512 deep"},
      {"deep.vox", vox::file(chain), "nested over 512 deep"},
      {"deep.gltf", "{\"asset\":" + repeated("[", kDeep), "nested over 512 deep"},
      {"deep-nodes.gltf", R"({"asset":{},"nodes":[)" + nodes + "{}]}", "nested over 512 deep"},
      {"deep.toml", "[[solid]]\nof = " + repeated("[{of=", kDeep), "nested"},
      {"cycle.vox", vox::file(kOneVoxel + vox::transform(0, 1) + vox::group(1, {0})), "cycle"},
      {"cycle.glb", mesh::square_glb(R"("nodes":[{"children":[1]},{"children":[0]}])"), "cycle"},
      {"cycle.toml", "[designs.own]\nfile='cycle.toml'\n[[solid]]\n", "not be another scene"},
  };
}

}  // namespace

Files bad_files() {
  Files all;
  for (const auto make : {truncated, of_the_wrong_type, of_absurd_size, bombs, nested_or_cyclic}) {
    for (BadFile& file : make()) all.push_back(std::move(file));
  }
  return all;
}

}  // namespace import_test
