// The store as the game uses it: reading, saving, filling up, wearing and replacing.
#include <algorithm>
#include <ranges>

#include "tests/storage/rig.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace storage_test;
using host::world::world_in_flash;

constexpr std::size_t kChipBytes = 512 * 1024;

void spoil(Rig& rig, const Image& bytes) {
  const auto found = std::ranges::search(rig.chip.bytes(), bytes);
  REQUIRE_FALSE(found.empty());
  found.front() ^= 0x10;
}

Image header_of(const Key& key, const Image& payload) {
  const RecordHeader header = RecordHeader::of(key, payload);
  return {bytes_of(header).begin(), bytes_of(header).end()};
}

}  // namespace

TEST_CASE("The store finds every record of a file, however deep its index, and no other") {
  const int count = GENERATE(0, 1, 32, 33, 1024, 1025, 6000);
  std::mt19937 random(count);
  const Contents all = some_chunks(random, 2 * count + 2, 20);
  Contents world;
  for (int n = 0; n < count; ++n) world[nth_chunk(2 * n + 1)] = all.at(nth_chunk(2 * n + 1));
  Rig rig(1 << 20, file_of(world));
  CHECK((rig.read(all) == world));
  CHECK(std::ranges::all_of(all, [&](const auto& record) {
    return rig.store().contains(record.first) == world.contains(record.first);
  }));
  CHECK_FALSE(rig.store().met_damage());
  CHECK(rig.chip.writes() == 0);
}

TEST_CASE("A column's heights join the file, the journal and what is staged") {
  const auto at = [](int y) { return Key::chunk({7, y, -3}); };
  Contents file{{Key::chunk({7, 2, -4}), {1}}, {Key::chunk({7, 2, -3}, 1), {1}}};
  for (int y = -100; y < 2; ++y) file[at(y)] = {1};
  Rig rig(kChipBytes, file_of(file));
  REQUIRE(rig.save({{at(1), {}}, {at(5), {2}}, {at(70), {2}}}));
  REQUIRE(rig.store().stage(at(3), Image{3}));

  const Heights heights = rig.store().heights(at(-1)).value_or(Heights{});
  CHECK(heights.mask == 0b1010011);
  CHECK(heights.lowest == -100);
  CHECK(heights.highest == 70);
  CHECK(rig.store().heights(Key::chunk({8, 0, -3})).value_or(heights).empty());
}

TEST_CASE("Nothing waits for an erase, and a read survives its record being replaced") {
  std::mt19937 random(1);
  const Key key = nth_chunk(0);
  Rig rig(kChipBytes, file_of({{key, noise(random, 5000)}}));
  Store& store = rig.store();
  REQUIRE((store.stage(Key::player(), Image{1}) && store.commit()));
  while (rig.chip.writes() == 0) store.step();

  Image buffer(kLargestPayload);
  Reading reading(key, buffer);
  const FlashChip::Time erase_began = rig.now;
  CHECK_FALSE(store.contains(key).has_value());
  CHECK_FALSE(store.heights(key).has_value());
  CHECK(store.read(reading) == Progress::kWorking);
  CHECK_FALSE(store.step());
  CHECK_FALSE(store.can_stage());
  CHECK(rig.now - erase_began < std::chrono::milliseconds(2));

  while (store.save_state() == SaveState::kSaving) store.step();
  CHECK(store.read(reading) == Progress::kWorking);
  const Image later = noise(random, 3000);
  REQUIRE(rig.save({{key, later}}));
  while (store.read(reading) == Progress::kWorking) {
  }
  CHECK(std::ranges::equal(reading.payload(), later));
  CHECK(store.saves() == 2);
}

TEST_CASE("Saving one chunk over and over wears every sector alike, and keeps the log short") {
  std::mt19937 random(2);
  Rig rig(kChipBytes);
  REQUIRE(rig.store().start_new_world());
  std::vector<int> erases(kChipBytes / Flash::kSectorBytes);
  rig.on_write = [&](const Rig::Write& write) {
    if (write.erase) ++erases[write.address / Flash::kSectorBytes];
  };
  const Contents old = some_chunks(random, 30, 1000);
  REQUIRE(rig.save(old));
  for (int save = 0; save < 2000; ++save) rig.save({{Key::player(), noise(random, 1000)}});

  const auto [least, most] = std::ranges::minmax(std::span(erases).subspan(Root::kSectors));
  CHECK(least >= 4);
  CHECK(most <= least + 1);
  CHECK(most <= 6);
  const auto used =
      std::ranges::count_if(std::views::iota(0U, unsigned(erases.size())),
                            [&](unsigned sector) { return rig.store().uses(sector); });
  CHECK(used < 32);
  rig.boot();
  CHECK((rig.read(old) == old));
}

TEST_CASE("A full journal says so, drops nothing, and takes more once there is room") {
  const std::uint32_t most_keys = GENERATE(50U, StoreSizes{}.most_keys);
  std::mt19937 random(3);
  Rig rig(kChipBytes);
  rig.boot(most_keys);
  REQUIRE(rig.store().start_new_world());
  Contents saved;
  for (int n = 0;; ++n) {
    const Contents one{{nth_chunk(n), noise(random, 2000)}};
    if (!rig.save(one)) break;
    saved.insert(*one.begin());
  }
  CHECK(saved.size() >= std::min(most_keys, 100U));
  CHECK(rig.store().save_state() == SaveState::kFull);
  CHECK(notice(rig.store()) == "The flash is full: new edits are not saved");

  for (int save = 0; save < 300; ++save) {
    const Contents same_size{{nth_chunk(save % 2), noise(random, 2000)}};
    REQUIRE(rig.save(same_size));
    saved = merged(saved, same_size);
  }
  CHECK(rig.store().save_state() == SaveState::kSaved);
  CHECK(notice(rig.store()).empty());
  rig.boot();
  CHECK((rig.read(saved) == saved));

  rig.boot(10);  // too little RAM to know every record, so it must not move any
  CHECK_FALSE(rig.store().can_stage());
}

TEST_CASE("A worn sector is passed over, and a dead chip is reported") {
  std::mt19937 random(4);
  Rig rig(kChipBytes);
  REQUIRE(rig.store().start_new_world());
  const unsigned stuck_offset = GENERATE(5U, 30U, 2000U);
  rig.on_write = [&](const Rig::Write&) {
    for (const unsigned sector : {2, 7, 8, 40}) {
      rig.chip.bytes()[sector * Flash::kSectorBytes + stuck_offset] = 0x5A;
    }
  };
  Contents saved;
  for (int save = 0; save < 300; ++save) {
    const Contents one{{nth_chunk(random() % 20), noise(random, 3000)}};
    REQUIRE(rig.save(one));
    REQUIRE(rig.store().save_state() == SaveState::kSaved);
    saved = merged(saved, one);
    if (save % 10 != 0) continue;
    rig.boot();
    REQUIRE((rig.read(saved) == saved));
    REQUIRE_FALSE(rig.store().met_damage());
  }

  rig.on_write = [&](const Rig::Write& write) { rig.chip.bytes()[write.address] ^= 1; };
  rig.save({{Key::player(), {1}}});
  CHECK(rig.store().save_state() == SaveState::kFailed);
  CHECK(notice(rig.store()) == "The flash does not keep writes: not saving");
  rig.boot();
  CHECK((rig.read(saved) == saved));
}

TEST_CASE("Damage in the flash is noticed, and costs only what it hit") {
  std::mt19937 random(5);
  const Contents file{{nth_chunk(0), noise(random, 100)}};
  const Image lost = noise(random, 100);
  const Contents kept{{nth_chunk(2), noise(random, 100)}};
  Rig rig(kChipBytes, file_of(file));
  rig.save({{nth_chunk(1), lost}});
  rig.boot();
  rig.save(kept);

  Condition expected = Condition::kSound;
  SECTION("a payload in the journal") { spoil(rig, lost); }
  SECTION("a record's header") { spoil(rig, header_of(nth_chunk(1), lost)); }
  SECTION("a sector's header") { rig.chip.bytes()[3 * Flash::kSectorBytes + 9] ^= 1; }
  SECTION("a payload in the file") { spoil(rig, file.begin()->second); }
  SECTION("the index") { rig.chip.bytes()[2 * Flash::kSectorBytes + 400] ^= 1; }
  SECTION("the root") {
    rig.chip.bytes()[9] ^= 1;
    expected = Condition::kDamaged;
  }
  SECTION("a root from the future") {
    Root root = rig.store().layout().root();
    ++root.version;
    rig.chip.load(0, bytes_of(sealed(root)));
    expected = Condition::kNewer;
  }
  rig.boot();
  REQUIRE(rig.store().condition() == expected);
  const Contents found = rig.read(merged(merged(file, kept), {{nth_chunk(1), lost}}));
  CHECK(found.size() == (expected == Condition::kSound ? 2 : 0));
  CHECK(found.contains(nth_chunk(2)) == (expected == Condition::kSound));
  CHECK(rig.store().can_stage() == (expected == Condition::kSound));
  CHECK_FALSE(notice(rig.store()).empty());
  CHECK_THROWS(world_in_flash(rig.chip.bytes(), "flash"));
}

TEST_CASE("World after world is installed, played and copied from only the sectors in use") {
  std::mt19937 random(6);
  Rig rig(kChipBytes);
  std::map<Installer::Fit, int> fits;
  for (int round = 0; round < 30; ++round) {
    CAPTURE(round);
    const Contents file = some_chunks(random, round % 3 == 0 ? random() % 50 : 110, 4000);
    if (file_of(file).size() > largest_file(kChipBytes)) continue;
    ++fits[Installer::fit(rig.store(), file_of(file).size())];
    REQUIRE(rig.install(file_of(file)));
    Contents world = file;
    for (unsigned save = random() % 40; save > 0; --save) {
      const Contents edits = some_chunks(random, 1 + random() % 20, 3000);
      REQUIRE(rig.save(edits));
      world = merged(world, edits);
    }

    Image copy(kChipBytes);
    for (std::uint32_t at = 0; at < kChipBytes; at += Flash::kSectorBytes) {
      if (!rig.store().uses(at / Flash::kSectorBytes)) continue;
      std::copy_n(&rig.chip.bytes()[at], Flash::kSectorBytes, &copy[at]);
    }
    REQUIRE((contents_of(world_in_flash(copy, "copy")) == world));
  }
  CHECK(fits[Installer::Fit::kBeside] > 10);
  CHECK(fits[Installer::Fit::kInstead] > 0);
}

TEST_CASE("The installer refuses what is too large, incomplete or no world, and keeps the old") {
  std::mt19937 random(7);
  const Contents world = some_chunks(random, 10, 100);
  Rig rig(kChipBytes, file_of(world));
  CHECK_FALSE(rig.install(Image(largest_file(kChipBytes) + 1)));
  CHECK(rig.chip.writes() == 0);
  CHECK_FALSE(rig.install(noise(random, 5000)));
  {
    Installer installer(rig.store(), 5000);
    CHECK_FALSE(rig.store().can_stage());
    CHECK_FALSE(installer.finish(0));
  }
  CHECK(rig.store().can_stage());
  rig.boot();
  CHECK((rig.read(world) == world));
}

TEST_CASE("A chip of over 16 MiB is addressed with four bytes") {
  const std::size_t chip_bytes = GENERATE(32 << 20, 64 << 20);
  const Contents last{{Key::attribute_name(1), {1, 2}}};
  const Contents file = merged({{Key::attribute_name(0), Image(17 << 20, 7)}}, last);
  Rig rig(chip_bytes, file_of(file));
  const Contents edits{{Key::player(), {1, 2, 3}}};
  REQUIRE(rig.save(edits));
  rig.boot();
  CHECK((rig.read({{Key::attribute_name(1), {}}}) == last));
  CHECK((contents_of(world_in_flash(rig.chip.bytes(), "flash")) == merged(file, edits)));
}
