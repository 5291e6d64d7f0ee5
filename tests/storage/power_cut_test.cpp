// The power fails inside programs, erases and compaction, again and again on one chip.
#include "tests/storage/rig.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace storage_test;

constexpr std::size_t kChipBytes = 512 * 1024;

// A player who never stops editing.
class Builder {
 public:
  enum Moment { kProgram, kErase, kCompactionProgram, kCompactionErase, kMoments };

  Builder(unsigned seed, std::size_t file_bytes, int keys, std::size_t most_bytes)
      : random_(seed), keys_(keys), most_bytes_(most_bytes) {
    saved_ = some_chunks(random_, 40, 100);
    saved_[Key::game(0)] = {1};
    Contents file = saved_;
    file[Key::attribute_name(0)] = padding_ = noise(random_, file_bytes);
    rig_.chip.load(0, host::world::flash_image(file_of(file), seed));
    rig_.boot();
  }

  void edit_until_cut(Moment moment) {
    const bool erase = moment == kErase || moment == kCompactionErase;
    unsigned spared = random_() % (erase ? 6 : 120);
    rig_.on_write = [&](const Rig::Write& write) {
      const bool compacting = rig_.store().journal().compacting();
      if (write.erase != erase || compacting != (moment >= kCompactionProgram)) return;
      if (spared-- == 0) rig_.cut_power(write, random_);
    };
    try {
      for (int saves = 0; saves < 10'000; ++saves) save_something();
      FAIL("the moment for the cut never came");
    } catch (const PowerCut&) {
      rig_.boot();
    }
  }

  // The save that was under way may be there, but only whole.
  void check() {
    REQUIRE(rig_.store().condition() == Condition::kSound);
    Contents keys = saved_;
    for (int number = 0; number < keys_; ++number) keys[nth_chunk(number)];
    const Contents found = rig_.read(keys);
    if (found != saved_) saved_ = merged(saved_, unsaved_);
    REQUIRE((found == saved_));
    REQUIRE_FALSE(rig_.store().met_damage());
  }

  void check_copy() {
    const host::world::Reader copy = host::world::world_in_flash(rig_.chip.bytes(), "copy");
    REQUIRE((contents_of(copy) == merged(saved_, {{Key::attribute_name(0), padding_}})));
  }

  std::uint32_t laps() {
    return rig_.store().journal().log().head().sequence / rig_.store().layout().journal_sectors();
  }
  unsigned refusals = 0;

 private:
  // Most edits fall on a few chunks, so that the others grow old and must be moved.
  void save_something() {
    unsaved_ = {{Key::game(0), noise(random_, 8)}};
    for (unsigned count = random_() % 4; count > 0; --count) {
      const Key key = nth_chunk(random_() % (random_() % 4 == 0 ? keys_ : 6));
      unsaved_[key] = noise(random_, random_() % 16 == 0 ? 0 : random_() % most_bytes_);
    }
    if (rig_.save(unsaved_)) {
      if (rig_.store().save_state() == SaveState::kFailed) FAIL("the journal gave up");
      for (const auto& [key, payload] : unsaved_) {
        payload.empty() ? void(saved_.erase(key)) : void(saved_[key] = payload);
      }
    } else {
      ++refusals;
    }
  }

  std::mt19937 random_;
  int keys_;
  std::size_t most_bytes_;
  Rig rig_{kChipBytes};
  Image padding_;
  Contents saved_, unsaved_;
};

void survive(Builder& builder, int cuts) {
  for (int cut = 0; cut < cuts; ++cut) {
    CAPTURE(cut);
    builder.edit_until_cut(static_cast<Builder::Moment>(cut % Builder::kMoments));
    builder.check();
    if (cut % 50 == 0) builder.check_copy();
  }
  CHECK(builder.laps() > 10);
}

// With the least journal, filled to the brim with large records.
void survive_when_crowded(unsigned seed, int cuts) {
  Builder builder(seed, largest_file(kChipBytes) - 8000, 30, 12'000);
  survive(builder, cuts);
  CHECK(builder.refusals > 0);
}

}  // namespace

TEST_CASE("1,000 power cuts lose nothing that was reported saved") {
  Builder builder(1, 1000, 60, 1500);
  survive(builder, 1000);
}

TEST_CASE("Power cuts lose nothing from a full journal, and do not wedge it") {
  survive_when_crowded(2, 200);
}

TEST_CASE("40,000 more power cuts", "[.long]") {
  const unsigned seed = GENERATE(range(10U, 20U));
  CAPTURE(seed);
  Builder builder(seed, 1 + seed * 5000, 10 * seed, 40 << seed % 7);
  survive(builder, 2000);
  survive_when_crowded(seed, 2000);
}

TEST_CASE("A cut at any write of an installation leaves the old world or the new") {
  std::mt19937 random(3);
  const Contents old_file = some_chunks(random, 20, 300), edits = some_chunks(random, 5, 2000);
  const Contents old_world = merged(old_file, edits), new_world = some_chunks(random, 50, 400);
  Rig before(kChipBytes, file_of(old_file));
  REQUIRE(before.save(edits));

  int olds = 0, news = 0;
  for (int cut = 0;; ++cut) {
    CAPTURE(cut);
    Rig rig(kChipBytes);
    rig.chip.load(0, before.chip.bytes());
    rig.boot();
    rig.on_write = [&, spared = cut / 4](const Rig::Write& write) mutable {
      if (spared-- == 0) rig.cut_power(write, random);
    };
    try {
      const bool installed = rig.install(file_of(new_world));
      REQUIRE(installed);
      break;
    } catch (const PowerCut&) {
      const Contents found = contents_of(host::world::world_in_flash(rig.chip.bytes(), "flash"));
      REQUIRE((found == old_world || found == new_world));
      ++(found == old_world ? olds : news);
    }
  }
  CHECK(olds > 100);
  CHECK(news >= 4);
}

TEST_CASE("A cut while a blank flash gets its first world leaves it usable") {
  std::mt19937 random(4);
  for (int cut = 0; cut < 90; ++cut) {
    CAPTURE(cut);
    Rig rig(kChipBytes);
    rig.on_write = [&, spared = cut % 3](const Rig::Write& write) mutable {
      if (spared-- == 0) rig.cut_power(write, random);
    };
    rig.store().begin_first_world();
    const auto finish = [&] {
      while (rig.store().save_state() == SaveState::kSaving) rig.store().step();
    };
    REQUIRE_THROWS_AS(finish(), PowerCut);
    rig.boot();
    REQUIRE(rig.store().condition() != Condition::kDamaged);
    REQUIRE((rig.store().condition() == Condition::kSound || rig.store().start_new_world()));
    REQUIRE(rig.save({{Key::player(), {1}}}));
  }
}

TEST_CASE("The chip's model leaves an interrupted program or erase part done") {
  using namespace std::chrono_literals;
  Rig rig(kChipBytes);
  const auto count = [&](std::uint8_t value) {
    return std::ranges::count(rig.chip.bytes().first(Flash::kSectorBytes), value);
  };
  const auto command = [&](const Image& bytes) {
    rig.chip.select(true, rig.now);
    for (const std::uint8_t byte : bytes) rig.chip.exchange(byte, rig.now);
    rig.chip.select(false, rig.now);
  };
  Image program(4 + Flash::kPageBytes, 0);
  program[0] = FlashChip::kProgram;
  command({FlashChip::kWriteEnable});
  command(program);
  rig.chip.cut_power(rig.now += 350us, 1);
  CHECK(count(0) < 20);
  CHECK(count(0xFF) < 4096 - 236);

  command({FlashChip::kWriteEnable});
  command({FlashChip::kErase4K, 0, 0, 0});
  rig.chip.cut_power(rig.now += 28ms, 2);
  CHECK(count(0) + count(0xFF) < 100);
}
