// States, coats and smart designs in a world's records.
#include <memory>

#include "engine/content/designs.hpp"
#include "engine/storage/codec.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;

TEST_CASE("a chunk keeps the state and the coat of every custom block") {
  const int stride = GENERATE(1, 700);
  const auto chunk = std::make_unique<ChunkData>(), read = std::make_unique<ChunkData>();
  for (int cell = 0; cell < ChunkData::kCells; cell += stride) {
    const auto block = static_cast<Block>((1 + cell % 4000) | cell % kStates * kOn);
    const auto coat = static_cast<std::uint16_t>(cell % 3 == 1 ? 0 : kMostCoats - 1 - cell);
    chunk->add({static_cast<std::uint16_t>(cell), design::kDoor, 1, block, coat});
  }
  const auto buffer = std::make_unique<storage::PayloadBuffer>();
  const storage::Bytes bytes = storage::encode(*chunk, *buffer);
  REQUIRE(storage::decode(bytes, *read));
  CHECK((*read == *chunk));
  CHECK_FALSE(storage::decode(bytes.first(bytes.size() - 1), *read));
}

TEST_CASE("a design keeps what makes it smart, and one that is read over it loses that") {
  const auto buffer = std::make_unique<storage::PayloadBuffer>();
  Design design = built_in_design(design::kChest), read;
  for (const Smart& smart : {Smart{Smart::Trigger::kSignal, true, 255},
                             Smart{Smart::Trigger::kUse, false, 0}, Smart{}}) {
    design.smart = smart;
    REQUIRE(storage::decode(storage::encode(design, *buffer), read));
    CHECK((read == design));
  }
}

}  // namespace
