// A file that is played in place, on a disk that is slow and may stop.
#include "engine/storage/file_flash.hpp"
#include "host/world/save_file.hpp"
#include "tests/storage/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace storage_test;
using host::world::Reader;

class SlowDisk final : public Disk {
 public:
  explicit SlowDisk(Image& file) : file_(file) {}

  void begin_read(std::uint32_t number, Block& block) override {
    transfer_ = [this, number, &block] {
      std::copy_n(&file_.at(number * kBlockBytes), kBlockBytes, block.begin());
    };
  }
  void begin_write(std::uint32_t number, const Block& block) override {
    transfer_ = [this, number, &block] {
      if (writes_left-- == 0) throw PowerCut();
      std::ranges::copy(block, &file_.at(number * kBlockBytes));
    };
  }
  State poll() override {
    if (++polls_ % 3 != 0) return State::kBusy;
    std::exchange(transfer_, nullptr)();
    return State::kDone;
  }

  unsigned writes_left = UINT_MAX;

 private:
  Image& file_;
  std::function<void()> transfer_;
  unsigned polls_ = 0;
};

// It has saves after its index, and then room that is full of junk.
Image file_with_room(Contents& world, std::mt19937& random) {
  const support::ScratchDirectory folder;
  write_image(folder / "a.vxb", file_of(world));
  const Contents changes = some_chunks(random, 3, 900);
  host::world::SaveFile(folder / "a.vxb").add(records_of(changes));
  world = merged(world, changes);
  Image file = read_image(folder / "a.vxb");
  std::ranges::copy(noise(random, start_of_tail(file.size()) + kTailBytes - file.size()),
                    std::back_inserter(file));
  return file;
}

}  // namespace

TEST_CASE("a tail has every save that was finished, through power cuts and round its journal") {
  std::mt19937 random(GENERATE(1, 2));
  Contents saved = some_chunks(random, 60, 2000);
  Image file = file_with_room(saved, random);
  const auto header = host::world::structure_at<FileHeader>(file);
  const auto scratch = std::make_unique<PayloadBuffer>();
  for (const unsigned writes : {0, 3, 8, 9, 10, 11, 12, 40, 25'000, 77, 15'000, 300}) {
    CAPTURE(writes);
    SlowDisk disk(file);
    disk.writes_left = writes;
    Contents changes;
    try {
      const auto flash = std::make_unique<FileFlash>();
      REQUIRE(flash->open(disk, header, false) == Condition::kSound);
      host::world::OpenStore store(*flash);
      if (!flash->claim(*store, *scratch)) FAIL("the tail was not claimed");
      while (true) {
        changes = {{nth_chunk(random() % 400), noise(random, 1 + random() % 6000)}};
        REQUIRE(store->stage(changes.begin()->first, changes.begin()->second));
        REQUIRE(store->commit());
        while (store->save_state() == SaveState::kSaving) store->step();
        REQUIRE(store->save_state() == SaveState::kSaved);
        saved[changes.begin()->first] = changes.begin()->second;
        for (unsigned idle = random() % 30; idle > 0; --idle) store->step();
      }
    } catch (const PowerCut&) {
      const Contents found = contents_of(Reader(file, "a.vxb"));
      REQUIRE((found == saved || found == merged(saved, changes)));
      saved = found;
    }
  }
  CHECK(saved.size() > 390);
}
