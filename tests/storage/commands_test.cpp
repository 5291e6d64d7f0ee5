// new, info and recover, and the worlds of the first release.
#include <filesystem>
#include <fstream>

#include "tests/storage/samples.hpp"
#include "tests/storage/version_1.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace storage_test;
using host::world::Reader;
using support::Outcome;

const std::string kFirstWorld = "tests/storage/version-1.vxb";

struct Shell {
  // In the scratch folder.
  Outcome voxbeam(const std::string& arguments) const {
    return support::run_command("env -C " + folder.path().string() + " SDL_VIDEODRIVER=dummy " +
                                std::filesystem::absolute("build/bin/voxbeam").string() + " " +
                                arguments);
  }
  std::string output_of(const std::string& arguments) const {
    const Outcome outcome = voxbeam(arguments);
    CAPTURE(arguments, outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }
  void check_refused(const std::string& arguments, const std::string& words, int status = 1) const {
    const Outcome outcome = voxbeam(arguments);
    CAPTURE(arguments, outcome.errors);
    CHECK(outcome.status == status);
    CHECK(outcome.errors.starts_with("voxbeam: " + words));
    CHECK(std::ranges::count(outcome.errors, '\n') == 1);
  }

  support::ScratchDirectory folder;
};

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

void check_first_release(const Reader& world) {
  CHECK(world.settings() == version_1::settings());
  CHECK(world.get<NamedBlockType>(Key::block_type(256)) == version_1::kType);
  CHECK(world.get<Place>(Key::start()) == version_1::kStart);
  CHECK(world.get<Place>(Key::player()) == version_1::kPlayer);
  CHECK(world.find(Key{.kind = Kind{200}}).size() == 5000);
  engine::Design design;
  CHECK((world.read(Key::design(64), design) && design == version_1::design()));
  const auto chunk = std::make_unique<engine::ChunkData>();
  for (int x = 0; x < version_1::kChunks; ++x) {
    CAPTURE(x);
    REQUIRE(world.read(Key::chunk({x, 6, -1}), *chunk) == (x != version_1::kRemoved));
    if (x == version_1::kRemoved) continue;
    CHECK((*chunk == *version_1::chunk(x == 0 ? version_1::kRemoved : x)));
  }
}

}  // namespace

TEST_CASE_METHOD(Shell, "A world of the first release opens, from a file and from a flash") {
  check_first_release(Reader(kFirstWorld));
  Image flash = read_image("tests/storage/version-1.flash");
  flash.resize(1 << 20, Flash::kErased);
  check_first_release(host::world::world_in_flash(flash, "flash"));

  const std::string shot = output_of("render --json --view 16 -o 1.png " +
                                     std::filesystem::absolute(kFirstWorld).string());
  CHECK(has(shot, R"("seed":12648430)"));
  CHECK(has(shot, R"("player":[40.0,108.0,12.0])"));
}

TEST_CASE_METHOD(Shell, "new records its settings, and replaces a file only if forced") {
  std::ofstream(folder / "a.toml") << "seed = 9\n";
  output_of("new a.vxb --config a.toml");
  CHECK(has(output_of("info a.vxb"), "seed          9\n"));
  check_refused("new a.vxb", "a.vxb: the file exists");
  check_refused("new a.vxb --force --config absent.toml", "absent.toml");
  check_refused("render a.vxb --seed 1 -o a.png", "--seed: WORLD has its own", 2);
  check_refused("play absent.vxb", "absent.vxb: cannot read");
  CHECK(Reader(folder / "a.vxb").settings().seed == 9);
  CHECK(has(output_of("new a.vxb --force --config a.toml --seed 7 --json"), R"("seed":7,)"));

  output_of("render a.vxb --view 24 -o file.png");
  output_of("render --seed 7 --view 24 -o seed.png");
  CHECK((read_image(folder / "file.png") == read_image(folder / "seed.png")));
}

TEST_CASE_METHOD(Shell, "Every command names a bad world and leaves it, and recover rescues it") {
  const Contents world = sample_world(20);
  Image file = file_of(world);
  std::string words, report;
  SECTION("truncated") {
    file.resize(file.size() - 100);
    words = "truncated";
    report = R"("chunks":20,"lost_bytes":0,"settings_lost":false)";
  }
  SECTION("damaged") {
    file[70] ^= 1;
    words = "damaged";
    report = R"("chunks":20,"lost_bytes":172,"settings_lost":true)";
  }
  SECTION("newer") {
    std::ranges::copy(bytes_of(sealed(FileHeader{.version = 2})), file.begin());
    words = "from a newer voxbeam";
    report = R"("chunks":20,"lost_bytes":null,"settings_lost":false)";
  }
  write_image(folder / "bad.vxb", file);
  for (const std::string command : {"info", "play", "bench", "render -o out.png"}) {
    check_refused(command + " bad.vxb", "bad.vxb: the world is " + words);
  }
  check_refused("recover bad.vxb ./bad.vxb --force", "./bad.vxb: that is the damaged file");
  CHECK(has(output_of("recover bad.vxb good.vxb --seed 77 --json"), report));
  CHECK((contents_of(Reader(folder / "good.vxb")) == world));
  CHECK((read_image(folder / "bad.vxb") == file));
}
