#include "tests/storage/samples.hpp"

#include <fstream>

#include "tests/support/process.hpp"

namespace storage_test {

using engine::Block;
using engine::ChunkData;

std::unique_ptr<ChunkData> random_chunk(std::mt19937& random) {
  auto chunk = std::make_unique<ChunkData>();
  const unsigned variety = 1U << random() % 17;
  const auto any_block = [&] { return static_cast<Block>(random() % variety); };
  const auto some = [&](unsigned most_bits) {
    const unsigned bound = 1U << random() % (most_bits + 1);
    return random() % bound;
  };
  for (unsigned boxes = some(4); boxes > 0; --boxes) {
    const Block block = any_block();
    const unsigned first = random() % ChunkData::kCells, width = 1 + random() % 16;
    const unsigned end = first + random() % (ChunkData::kCells - first);
    for (unsigned cell = first; cell < end; ++cell) {
      if (cell % 16 < width) chunk->cells[cell] = block;
    }
  }
  for (unsigned strays = some(10); strays > 0; --strays) {
    const Block block = any_block();
    chunk->cells[random() % ChunkData::kCells] = block;
  }
  const unsigned stride = 1 + 2 * some(11);  // odd, so that no cell comes twice
  for (unsigned count = some(8); count > 0; --count) {
    chunk->add({static_cast<std::uint16_t>(-count * stride % ChunkData::kCells),
                static_cast<std::uint8_t>(some(8)), static_cast<std::uint8_t>(some(2)),
                any_block()});
  }
  return chunk;
}

Contents sample_world(int chunks) {
  std::mt19937 random(1);
  engine::Design design;
  std::fill_n(design.cells.begin(), 100, engine::Design::kInherit);
  Contents world{{Key::settings(), packed(engine::WorldSettings{.seed = 77})},
                 {Key::player(), packed(Place{{{1 << 16, 90 << 16, -3 << 16}}})},
                 {Key::design(engine::kFirstOwnDesign), encoded(design)},
                 {Key{.kind = Kind{200}}, {1, 2, 3}}};
  for (int n = 0; n < 3; ++n) {
    world[Key::block_type(engine::kFirstOwnType + n)] =
        packed(NamedBlockType{{.top = 0x203040U * n}, Name("paint")});
  }
  for (int n = 0; n < chunks; ++n) {
    // It uses no type or design that the world lacks.
    const auto chunk = random_chunk(random);
    for (Block& cell : chunk->cells) cell %= engine::kFirstOwnType + 3;
    for (engine::Custom& custom : chunk->customs()) {
      custom.block %= engine::kFirstOwnType + 3;
      custom.design %= engine::kFirstOwnDesign + 1;
    }
    world[nth_chunk(n)] = encoded(*chunk);
  }
  return world;
}

Image read_image(const std::string& path) {
  const std::string bytes = support::contents_of(path);
  return {bytes.begin(), bytes.end()};
}

void write_image(const std::string& path, Bytes bytes) {
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

}  // namespace storage_test
