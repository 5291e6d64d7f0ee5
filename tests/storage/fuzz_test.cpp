// The codec, and everything that decodes, against mutated input. `make fuzz-storage` runs the long
// case under the sanitizers.
#include "engine/storage/memory_flash.hpp"
#include "host/world/salvage.hpp"
#include "tests/storage/samples.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace storage_test;
using engine::ChunkData;
using host::world::Reader;

void mutate(Buffer bytes, std::mt19937& random) {
  constexpr std::array<std::uint32_t, 8> kEdges{0,    1,           32,          33,
                                                4076, 0x7FFF'FFFF, 0xFFFF'FFE4, 0xFFFF'FFFF};
  for (unsigned count = 1 + random() % 3; count > 0 && !bytes.empty(); --count) {
    const std::size_t at = random() % bytes.size();
    const std::uint32_t edge = kEdges[random() % kEdges.size()];
    switch (random() % 3) {
      case 0: bytes[at] ^= 1 << random() % 8; break;
      case 1: bytes[at] = random(); break;
      default:
        std::memcpy(&bytes[at / 4 * 4], &edge, std::min(sizeof edge, bytes.size() - at / 4 * 4));
    }
  }
}

// Where the checksummed structures lie. A mutation that is sealed again gets past the checksum.
std::vector<Buffer> structures_in(Buffer bytes) {
  std::vector<Buffer> found;
  for (const std::size_t size : {sizeof(FileHeader), sizeof(RecordHeader), sizeof(IndexPage),
                                 sizeof(Root), sizeof(SectorHeader)}) {
    for (std::size_t at = 0; at + size <= bytes.size(); ++at) {
      const auto crc = host::world::structure_at<std::uint32_t>(bytes.subspan(at + size - 4));
      if (crc != UINT32_MAX && crc == engine::crc32(bytes.subspan(at, size - 4))) {
        found.push_back(bytes.subspan(at, size));
      }
    }
  }
  return found;
}

// Calls `use` on that many mutations of `bytes`, which it may change.
void for_each_mutation(Image bytes, int trials, auto use) {
  std::mt19937 random(trials);
  const Image original = bytes;
  const std::vector<Buffer> structures = structures_in(bytes);
  for (int trial = 0; trial < trials; ++trial) {
    for (unsigned count = 1 + random() % 3; count > 0; --count) {
      const Buffer structure = structures[random() % structures.size()];
      const Buffer body = structure.first(structure.size() - 4);
      mutate(body, random);
      const std::uint32_t crc = engine::crc32(body);
      if (random() % 8 != 0) std::ranges::copy(bytes_of(crc), body.end());
    }
    if (random() % 4 == 0) mutate(bytes, random);
    use(Buffer(bytes));
    std::ranges::copy(original, bytes.begin());
  }
}

void fuzz_payloads(int trials) {
  std::mt19937 random(trials);
  const auto chunk = std::make_unique<ChunkData>(), again = std::make_unique<ChunkData>();
  Image sound;
  int accepted = 0;
  for (int trial = 0; trial < trials; ++trial) {
    if (trial % 20 == 0) sound = encoded(*random_chunk(random));
    Image bytes = trial % 10 == 0 ? noise(random, random() % 300) : sound;
    mutate(bytes, random);
    if (trial % 7 == 0) bytes = Image(bytes.begin(), bytes.begin() + random() % (bytes.size() + 1));

    engine::Design design;
    engine::WorldSettings settings;
    NamedBlockType type;
    decode(bytes, design);
    unpack(bytes, settings);
    unpack(bytes, type);
    if (!decode(bytes, *chunk)) continue;
    ++accepted;
    if (!decode(encoded(*chunk), *again) || *again != *chunk) FAIL("trial " << trial);
  }
  CHECK(accepted > trials / 20);
  CHECK(accepted < trials * 9 / 10);
}

void fuzz_files(int trials) {
  int opened = 0;
  for_each_mutation(file_of(sample_world(30)), trials, [&](Buffer bytes) {
    try {
      Reader({bytes.begin(), bytes.end()}, "fuzzed").settings();
      ++opened;
    } catch (const std::runtime_error& error) {
      if (!std::string_view(error.what()).starts_with("fuzzed: ")) FAIL(error.what());
    }
    Reader(host::world::assemble(host::world::salvage(bytes).records, "salvaged"), "salvaged")
        .settings();
  });
  CHECK(opened < trials / 10);
}

// Whatever the flash holds, the store stays within it, comes to an end, and keeps what it saves.
void fuzz_flash(int trials) {
  std::mt19937 random(1);
  const Contents file = some_chunks(random, 70, 30);
  Rig rig(512 * 1024, file_of(file));
  for (int save = 0; save < 12; ++save) rig.save(some_chunks(random, 1 + random() % 3, 3000));

  int saved = 0;
  Image buffer(kLargestPayload);
  const Image edit = noise(random, 5000);
  for_each_mutation({rig.chip.bytes().begin(), rig.chip.bytes().end()}, trials, [&](Buffer bytes) {
    MemoryFlash flash(bytes);
    host::world::OpenStore store(flash, 256);
    for (const auto& [key, ignored] : file) {
      store->heights(key);
      store->read_now(key, buffer);
    }
    if (!store->stage(Key::player(), edit) || !store->commit()) return;
    while (store->step()) {
    }
    if (store->save_state() != SaveState::kSaved) return;
    store->open();
    saved += std::ranges::equal(store->read_now(Key::player(), buffer), edit) ? 1 : 0;
  });
  CHECK(saved > trials / 2);
}

}  // namespace

TEST_CASE("Any chunk comes back from its encoding, within the largest payload") {
  std::mt19937 random(1);
  const auto back = std::make_unique<ChunkData>();
  const auto survives = [&](const ChunkData& chunk) {
    return decode(encoded(chunk), *back) && *back == chunk;
  };
  for (int trial = 0; trial < 2000; ++trial) REQUIRE(survives(*random_chunk(random)));

  const auto chunk = std::make_unique<ChunkData>();
  CHECK(encoded(*chunk).size() == 6);
  for (int cell = ChunkData::kCells - 1; cell >= 0; --cell) {
    chunk->cells[cell] = random();
    chunk->add({static_cast<std::uint16_t>(cell), 1, 2, static_cast<engine::Block>(random())});
  }
  CHECK(survives(*chunk));
}

TEST_CASE("The decoders withstand mutated payloads, files and flash") {
  fuzz_payloads(20'000);
  fuzz_files(1000);
  fuzz_flash(1000);
}

TEST_CASE("The decoders withstand many more", "[.long][fuzz]") {
  fuzz_payloads(300'000);
  fuzz_files(10'000);
  fuzz_flash(20'000);
}
