// Every reader against mutated files: each must be read, or refused in one line that names it.
// `make fuzz-import` runs the long case under the sanitizers, where a file that takes a new path
// through a reader is kept and mutated further.
#include <random>

#include "tests/import/checks.hpp"
#include "tests/import/mesh_makers.hpp"

namespace {

using namespace import_test;
using namespace import_test::minecraft;

constexpr std::size_t kPathSlots = 1 << 18;
std::array<bool, kPathSlots> paths_seen;
std::size_t paths = 0;

}  // namespace

// The compiler calls this in each basic block of the readers, if they were built for fuzzing.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __sanitizer_cov_trace_pc() {
  static std::uintptr_t last = 0;
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)) -
                    reinterpret_cast<std::uintptr_t>(&paths);
  bool* const seen = &paths_seen[(here ^ last) % kPathSlots];
  paths += *seen ? 0 : 1;
  *seen = true;
  last = here >> 1;
}

namespace {

// Mutations go inside the wrapping, which would otherwise stop most of them.
struct Target {
  std::string name;
  Strings corpus;
  std::string (*wrap)(const std::string&) = [](const std::string& bytes) { return bytes; };
  std::string opened = name;  // if the file is only referred to
};

std::string packed_glb(std::string (mesh::Gltf::*square)()) {
  mesh::Gltf file;
  const std::string primitive = (file.*square)();
  return file.glb(primitive);
}

// Skinned, morphed, sparse, instanced and textured.
std::string busy_glb() {
  mesh::Gltf file;
  file.square();
  file.square_coordinates();
  file.values("VEC4", mesh::Gltf::kUint8, repeated(little({0x100}), 6));
  file.values("VEC3", mesh::Gltf::kInt16, repeated(mesh::shorts({1, 2, 3}), 6),
              R"(,"sparse":{"count":2,"indices":{"bufferView":2,"componentType":5121},
              "values":{"bufferView":1}})");
  file.view(png(1, 1, {0xFF}));
  return file.glb(R"("mode":5,"material":0,"targets":[{"POSITION":3}],
      "attributes":{"POSITION":0,"TEXCOORD_0":1,"JOINTS_0":2,"WEIGHTS_0":2})",
                  R"("nodes":[{"mesh":0,"skin":0,"weights":[1],"children":[1]},{"mesh":0,
      "extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0,"ROTATION":2}}}}],
      "skins":[{"joints":[0,1]}],"textures":[{"source":0}],"images":[{"bufferView":4}],
      "materials":[{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}])");
}

std::vector<Target> targets() {
  const Strings states{"air",
                       "oak_stairs[facing=east,half=top]",
                       "oak_fence",
                       "snow[layers=3]",
                       "oak_door[half=upper]",
                       "oak_log[axis=x]",
                       "piston[facing=up]",
                       "wool[color=red]"};
  const Indices indices{0, 1, 2, 3, 4, 5, 6, 7};
  const nbt::Tag uniform = nbt::compound(
      {{"Y", nbt::int8(-1)}, {"block_states", nbt::compound({{"palette", palette({states[1]})}})}});
  const std::string one_chunk = chunk({uniform});
  return {
      {"a.vox",
       {vox::file(
            vox::model({2, 2, 2}, {{0, 0, 0, 1}, {1, 1, 1, 2}}) + vox::transform(0, 1) +
            vox::group(1, {2, 3}) +
            vox::transform(2, 3, {"_t", "1 -2 3", "_r", "17", "_f", "0"}, 0, {"_hidden", "0"}) +
            vox::shape(3, 0) + vox::material(1, {"_type", "_glass"}) +
            vox::chunk("LAYR", little({0, 0, -1})) + vox::chunk("MATT", little({2, 3}))),
        vox::file(vox::model({1, 1, 1}, {{0, 0, 0, 1}}) + vox::palette({}))}},
      {"chunk.mca",
       {one_chunk, chunk({section(0, states, indices)}),
        old_chunk({old_section(0, states, indices, false)}, 1976),
        old_chunk({numbered_section(0, {53, 85, 64, 300})}, 0)},
       [](const std::string& plain) { return region({slot(0, plain, kNone)}); }},
      {"lz4.mca",
       {lz4_blocks(one_chunk)},
       [](const std::string& stored) { return region({{0, stored, kLz4}}); }},
      {"r.0.0.mca", {region({slot(0, one_chunk), slot(1, one_chunk, kGzip), {2, "", 130}}, false)}},
      {"a.schem",
       {sponge(2, {2, 2, 2}, states, indices), sponge(3, {2, 2, 2}, states, indices),
        gzip(sponge(2, {1, 1, 1}, states, {1}))}},
      {"a.schematic",
       {mcedit({2, 1, 2}, "5U@`", "\1\2\x8\4", {{"AddBlocks", nbt::bytes("\x10")}})}},
      {"a.litematic",
       {litematic({{"a", litematic_region({1, 2, 3}, {2, -2, 2}, states, indices)}})}},
      {"a.nbt", {structure({2, 2, 2}, {"palettes", nbt::list({palette(states)})}, {{1, 1, 1, 2}})}},
      {"a.toml",
       {"camera = [1, 2, 3, 4, 5]\nblocks.b = {mix = {brick = 1}, colour = '#102030'}\n"
        "designs.d = {key = {g = 'b'}, layers = ['" +
            repeated("#g...... ", 8) +
            "']}\n"
            "plant = [{kind = 'pine', at = [1, 2, 3]}, {kind = 'bush', at = [0, 0, 0]}]\n"
            "solid = [{shape = 'cell', at = [0, 0, 0], block = 'd #203040 built', turn = 1}]",
        "[[solid]]\nshape = 'difference'\nblock = 'log fence'\nof = [\n"
        "{shape = 'box', from = [0, 0, 0], to = [4, 4, 4], yaw = 9},\n"
        "{shape = 'sphere', centre = [1, 1, 1], radius = 2},\n"
        "{shape = 'cylinder', from = [0, 0, 0], to = [1, 2, 3], radius = 0.5}]"}},
      {"blocks.toml",
       {"[minecraft]\n'* a_*_b' = '* slab'\n'oak_*' = 'log #102030 glowing'\n[legacy]\n53 = "
        "'*_wool x'\n[defaults]\n'*_x' = 'axis=x'\n[flattened]\nwool = '* a'\n"},
       [](const std::string& bytes) { return bytes; },
       "old.schematic"},
      {"a.obj",
       {"mtllib b.mtl\nusemtl a\n" + mesh::kSquareObj, mesh::cube_obj(),
        "v 0 0 0 1 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 1\n#MRGB ff102030\nf 2 3 \\\n-1 1\nf 1 3 2 4\n"}},
      {"c.mtl",
       {"newmtl a\nKd 1 0 0\nKe 1 1 1\nd 0.5\nmap_Kd -o 1 2 -s 3 4 -clamp on b.png\n"
        "map_d -imfchan b -mm 0 1 b.png\nmap_Ke B.PNG\n"},
       [](const std::string& bytes) { return bytes; },
       "c.obj"},
      {"a.stl", {mesh::binary_stl("COLOR=1234,MATERIAL=1234"), mesh::text_stl()}},
      {"a.ply",
       {mesh::text_ply(), mesh::binary_ply(true, "\r\n", "vertex_index"),
        replaced(mesh::text_ply(), "face", "tristrips"),
        replaced(replaced(mesh::text_ply(), "3 0 1 2", "3 0 1 2 6 0 0 1 0 1 1 0"), "end_header",
                 "property list uchar float texcoord\nproperty int texnumber\n"
                 "comment TextureFile b.png\nend_header")}},
      {"a.glb",
       {mesh::square_glb(R"("nodes":[{"children":[1]},{"mesh":0}],"materials":[{}])",
                         R"(,"COLOR_0":3)"),
        busy_glb()}},
      {"draco.glb", {packed_glb(&mesh::Gltf::draco_square)}},
      {"meshopt.glb", {packed_glb(&mesh::Gltf::meshopt_square)}},
  };
}

void mutate(std::string& bytes, std::mt19937& random) {
  static const Strings kEdges{big(0, 4),
                              big(0x7FFF'FFFF, 4),
                              big(0x8000'0000, 4),
                              little({0x7FFF'FFFF}),
                              little({-1}),
                              little({1}),
                              big(1, 4),
                              big(0x80, 1),
                              "-",
                              "9",
                              "1e39"};
  for (unsigned count = 1 + random() % 3; count > 0 && !bytes.empty(); --count) {
    // Headers and tags are mostly near one end.
    const std::size_t near = random() % std::min<std::size_t>(bytes.size(), 256);
    const std::size_t at =
        std::array{random() % bytes.size(), near, bytes.size() - 1 - near}[random() % 3];
    const std::string& edge = kEdges[random() % kEdges.size()];
    switch (random() % 8) {
      case 0: bytes[at] = static_cast<char>(random()); break;
      case 1: bytes[at] += random() % 2 == 0 ? 1 : -1; break;
      case 2: bytes.replace(at, edge.size(), edge); break;
      case 3: bytes.erase(at, 1 + random() % 8); break;
      case 4: bytes.insert(at, bytes.substr(random() % bytes.size(), random() % 32)); break;
      case 5: bytes[at] = bytes[random() % bytes.size()]; break;
      default: bytes[at] ^= 1 << random() % 8;
    }
  }
}

void fuzz(int trials, unsigned seed_number) {
  std::mt19937 random(seed_number);
  const Desk desk;
  desk.put("old.schematic", mcedit({2, 1, 1}, "5U", "\1\2"));
  desk.put("b.mtl", "newmtl a\nmap_Kd b.png\n");
  desk.put("c.obj", "usemtl a\n" + mesh::kSquareObj);
  desk.put("b.png", png(1, 1, {0xFF}));
  for (auto& [name, corpus, wrap, opened] : targets()) {
    const Strings options{"size", "6",      "fill",
                          "on",   "blocks", name == "blocks.toml" ? desk / name : ""};
    const auto attempt = [&, &name = name, &opened = opened](const std::string& file) {
      desk.put(name, file);
      try {
        volume::Job job(Desk::options(options));
        volume::convert(volume::load(job, desk / opened), volume::kChunks, "packed");
        return true;
      } catch (const std::runtime_error& error) {
        const std::string message = error.what();
        CAPTURE(name, message);
        REQUIRE((message.starts_with(desk / "") && message.find('\n') == std::string::npos));
        return false;
      }
    };
    CAPTURE(name);
    for (const std::string& seed : corpus) REQUIRE(attempt(wrap(seed)));
    const std::size_t seeds = corpus.size();
    int read = 0;
    for (int trial = 0; trial < trials; ++trial) {
      // Most kept files are broken already, so every other trial starts from a sound one.
      std::string bytes = corpus[random() % (trial % 2 == 0 ? seeds : corpus.size())];
      mutate(bytes, random);
      const std::size_t paths_before = paths;
      read += attempt(wrap(bytes)) ? 1 : 0;
      if (paths > paths_before) corpus.push_back(bytes);
    }
    CHECK((read < trials) == (name != "c.mtl"));  // a flaw in a material is only a warning
    if (paths > 0) fmt::print("{}: {} of {} read, {} kept\n", name, read, trials, corpus.size());
  }
}

TEST_CASE("mutated files are read or refused") { fuzz(40, 1); }
TEST_CASE("many mutated files are read or refused", "[.long][fuzz]") {
  fuzz(3000, Catch::rngSeed());
}

}  // namespace
