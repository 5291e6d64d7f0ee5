// The engine's FAT32, against dosfstools and mtools.
#include <random>

#include "engine/card/world_file.hpp"
#include "tests/devices/cards.hpp"

namespace {

using namespace devices_test;
using namespace engine::card;
using support::contents_of;

std::vector<std::string> worlds_on(sim::pins::CardMedium& card) {
  BareDisk disk(card);
  Volume volume(disk);
  Folder folder(volume);
  std::vector<std::string> names;
  while (const std::optional<File> file = folder.next_world()) names.emplace_back(file->name());
  return names;
}

Trouble prepare(sim::pins::CardMedium& card, std::string_view name,
                unsigned writes_before_cut = UINT_MAX) {
  BareDisk disk(card);
  disk.writes_before_cut = writes_before_cut;
  Volume volume(disk);
  Folder folder(volume);
  FileMap map;
  while (std::optional<File> file = folder.next_world()) {
    if (file->name() != name) continue;
    prepare_world(volume, *file, map);
    break;
  }
  return volume.blocks.trouble();
}

void put_junk(const Card& card, const std::string& name, std::size_t bytes) {
  std::ofstream(card.folder / "junk") << std::string(bytes, 'j');
  card.put(card.folder / "junk", name);
}

// Whether the file on the card has been lengthened. Either way it begins as it did.
bool has_room_for_tail(const Card& card, const std::string& name, const std::string& original) {
  const std::string now = contents_of(card.fetch(name));
  REQUIRE(now.starts_with(original));
  if (now.size() == original.size()) return false;
  REQUIRE(now.size() ==
          engine::storage::start_of_tail(original.size()) + engine::storage::kTailBytes);
  return true;
}

// The layouts are those that each system's documents and users report, laid down by mkfs.fat.
const std::array kFormats{
    Format{"by mkfs.fat, with no partitions", 300, ""},
    Format{"as an 8 GB card is sold", 7576, "-a -s 64 -R 4406 -h 8192", "start=8192, type=b", 8192},
    Format{"by Windows", 2000, "-a -s 8 -R 4254 -h 128 -n PHOTOS", "start=128, type=c, bootable",
           128},
    Format{"by macOS, with a master boot record", 1000, "-a -s 8 -R 32 -h 2", "start=2, type=b", 2},
    Format{"by macOS, with a GUID table", 1000, "-a -s 8 -R 32 -n UNTITLED",
           "label: gpt\nfirst-lba: 34\nstart=40, size=409600, type=U\nstart=411648, "
           "type=EBD0A0A2-B9E5-4433-87C0-68B6B72699C7",
           411648},
    Format{"as a second partition", 100, "-s 2",
           "start=2048, size=2048, type=83\nstart=4096, type=c", 4096},
    Format{"on 128 GB", 122'000, "-s 64", "start=32768, type=c", 32768}};

}  // namespace

TEST_CASE("a world is found and lengthened on a card, however that was formatted") {
  const Format& format = kFormats.at(GENERATE(range<std::size_t>(0, kFormats.size())));
  CAPTURE(format.name);
  Card card(format);
  const std::string world = new_world(card.folder);
  card.put(world, "My first world.vxb");
  put_junk(card, "after.txt", 70'000);
  REQUIRE(worlds_on(card) == std::vector<std::string>{"My first world.vxb"});

  REQUIRE(prepare(card, "My first world.vxb") == Trouble::kNone);
  card.require_clean();
  CHECK(has_room_for_tail(card, "My first world.vxb", contents_of(world)));
  CHECK(contents_of(card.fetch("after.txt")) == std::string(70'000, 'j'));
  const unsigned writes = card.writes;
  CHECK(prepare(card, "My first world.vxb") == Trouble::kNone);
  CHECK(card.writes == writes);
}

TEST_CASE("worlds are listed by their long names, without what a PC leaves beside them") {
  Card card({.name = "small", .megabytes = 270, .options = "-s 4"});
  for (const char* name : {"CASTLE.VXB", "hut.vxb", "._hut.vxb", "gone for good.vxb", "notes.txt",
                           "Île.Vxb", "hidden.vxb", "thirteen1.vxb", "a.vxb.bak"}) {
    put_junk(card, name, 1);
  }
  put_junk(card, fmt::format("{:n<251}.vxb", ""), 1);
  card.mtool("del", "'::gone for good.vxb'");
  card.mtool("attrib", "+h ::hidden.vxb");
  card.mtool("md", "::folder.vxb");
  CHECK(worlds_on(card) == std::vector<std::string>{"CASTLE.VXB", "hut.vxb", "?le.Vxb",
                                                    "thirteen1.vxb", std::string(56, 'n')});
}

TEST_CASE("a card or a file that cannot be used is named, and left as it is") {
  Card card({.name = "small", .megabytes = 40});
  const std::string world = new_world(card.folder);
  card.put(world, "a.vxb");
  Trouble wanted = Trouble::kNone;
  SECTION("exFAT") {
    shell("mkfs.exfat " + card.volume);
    wanted = Trouble::kExFat;
  }
  SECTION("FAT16") {
    shell("mkfs.fat -F 16 " + card.volume);
    wanted = Trouble::kNotFat32;
  }
  SECTION("one table") {
    shell("mkfs.fat -F 32 -s 1 -f 1 " + card.volume);
    card.put(world, "a.vxb");
    wanted = Trouble::kUnusual;
  }
  SECTION("full") {
    put_junk(card, "film", 33'000'000);
    wanted = Trouble::kFull;
  }
  SECTION("read-only") {
    card.mtool("attrib", "+r ::a.vxb");
    wanted = Trouble::kReadOnly;
  }
  SECTION("no world") {
    card.mtool("del", "::a.vxb");
    put_junk(card, "a.vxb", GENERATE(0, 5000));
    wanted = Trouble::kNotAWorld;
  }
  SECTION("copied in part") {
    std::filesystem::resize_file(world, std::filesystem::file_size(world) - 1);
    card.mtool("copy", "-o " + world + " ::a.vxb");
    wanted = Trouble::kDamagedWorld;
  }
  CHECK(prepare(card, "a.vxb") == wanted);
  CHECK(card.writes == 0);
}

TEST_CASE("a file is lengthened with the file system clean after every write") {
  // The entry is in the folder's first cluster or a later one, and the free space has gaps.
  const int files_before = GENERATE(0, 12);
  Card card({.name = "small", .megabytes = 270, .options = "-s 4"});
  for (int count = 0; count < files_before; ++count)
    put_junk(card, std::string(60, 'f') + std::to_string(count), 3000);
  const std::string original = contents_of(new_world(card.folder));
  card.put(card.folder / "new.vxb", "a world.vxb");
  for (const char* name : {"1", "2", "3", "4"}) put_junk(card, name, 300'000);
  card.mtool("del", "::1 ::3");

  bool was_long = false;
  card.after_write = [&] {
    card.require_clean();
    const bool is_long = has_room_for_tail(card, "a world.vxb", original);
    REQUIRE(is_long >= std::exchange(was_long, is_long));
  };
  REQUIRE(prepare(card, "a world.vxb") == Trouble::kNone);
  CHECK(was_long);
  CHECK(contents_of(card.fetch("4")) == std::string(300'000, 'j'));
}

TEST_CASE(
    "after a cut at any write, the next opening finishes the work, whatever a PC has done since") {
  for (unsigned cut = 0;; ++cut) {
    CAPTURE(cut);
    Card card({.name = "small", .megabytes = 2100, .options = "-s 64"});
    const std::string original = contents_of(new_world(card.folder));
    card.put(card.folder / "new.vxb", "a.vxb");
    if (prepare(card, "a.vxb", cut) == Trouble::kNone) {
      CHECK(cut > 70);
      break;
    }
    if (cut == 6) cut += 56;  // the rest of the copy of one cluster, which nothing refers to yet
    put_junk(card, "since", 100'000);
    card.require_clean();
    REQUIRE(prepare(card, "a.vxb") == Trouble::kNone);
    card.require_clean();
    REQUIRE(has_room_for_tail(card, "a.vxb", original));
    REQUIRE(contents_of(card.fetch("since")) == std::string(100'000, 'j'));
    REQUIRE_THAT(shell("fsck.fat -nv " + card.volume), Catch::Contains("2 FATs"));
  }
}

TEST_CASE("a damaged file system is read to an end, and nothing is written outside the volume") {
  Card card({"partitioned", 40, "-s 1", "start=2048, type=c", 2048});
  card.put(new_world(card.folder), "a long name for a world.vxb");
  sim::pins::CardBlock boot;
  card.read(2048, boot);
  const std::uint64_t table = 2048 + boot[14], root = table + 2 * (boot[36] | boot[37] << 8);
  std::mt19937 random(1);
  std::map<Trouble, int> outcomes;
  for (int trial = 0; trial < 1500; ++trial) {
    Overlay damaged(card);
    const auto [number, first, bytes] =
        std::array<std::array<std::uint64_t, 3>, 5>{
            {{0, 446, 66}, {2048, 0, 64}, {2049, 484, 12}, {table, 0, 24}, {root, 0, 128}}}
            .at(trial % 5);
    card.read(number, damaged.written[number]);
    for (unsigned count = 1 + random() % 3; count > 0; --count) {
      damaged.written[number].at(first + random() % bytes) =
          random() % 2 == 0 ? random() : random() % 5;
    }
    const std::vector<std::string> names = worlds_on(damaged);
    ++outcomes[prepare(damaged, names.empty() ? "" : names[0])];
    REQUIRE(damaged.written.lower_bound(1) == damaged.written.lower_bound(2048));
  }
  CHECK(outcomes[Trouble::kNone] > 100);
  CHECK(outcomes[Trouble::kDamaged] > 100);
  CHECK(outcomes[Trouble::kNotFat32] > 50);
}
