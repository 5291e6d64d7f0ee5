// Where `play` keeps edits, whatever it was started with and however it ends.
#include <csignal>
#include <random>
#include <thread>

#include "host/run/recording.hpp"
#include "host/world/save_file.hpp"
#include "tests/storage/samples.hpp"
#include "tests/storage/shell.hpp"

namespace {

using namespace storage_test;
namespace fs = std::filesystem;
using host::world::Reader;
using support::Outcome;
using support::Process;

struct Desk : Shell {
  Desk() {
    write_box();
    std::ofstream(folder / "dig") << "1 dig\n";
  }

  // Plays until its console has that text, does `meanwhile`, and is then sent the signal.
  Outcome play_until(const std::string& text, const std::string& options, int signal = SIGINT,
                     const std::function<void(Process&)>& meanwhile = {}) const {
    Process game(command("play --view 8 " + options));
    await(game, text);
    if (meanwhile) meanwhile(game);
    Outcome outcome = game.stop(signal);
    CAPTURE(options, outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome;
  }
  static void await(Process& game, const std::string& text) {
    REQUIRE(support::eventually([&] { return has(game.errors(), text) || !game.running(); }));
  }
  int voxels_in(const std::string& world) const { return json_of("info " + world)["solid_voxels"]; }
  std::size_t library_size() const { return json_of("worlds")["worlds"].size(); }
};

// From the main menu to the question, and then the answer "yes".
constexpr const char* kNewWorld =
    "1 menu\n1 forward\n1\n1 forward\n1\n1 forward\n1 place\n1 right\n1 forward\n1 place\n"
    "1 back\n1 place\n";

}  // namespace

TEST_CASE_METHOD(Desk, "With no WORLD, play goes on in the library's world for that seed") {
  CHECK(has(output_of("worlds"), "no worlds"));
  const std::string world = in_library("seed-7.vxb");
  const Outcome first = play_until("chunks", "--seed 7 --camera=3.5,~5,9.5,0,0 --json");
  CHECK(first.errors.ends_with("voxbeam: saved in " + world + "\n"));
  const Outcome second = play_until("chunks", "--seed 7 --json", SIGINT, [&](Process&) {
    CHECK(has(play_until("chunks", "--seed 7").errors, "so edits here go to a copy"));
  });
  CHECK(Json::parse(second.output)["player"] == Json::parse(first.output)["player"]);
  CHECK(Json::parse(second.output)["player"][2] == 9.5);

  const Json listed = json_of("worlds")["worlds"];
  REQUIRE(listed.size() == 1);
  CHECK(listed[0]["path"] == world);
  CHECK(listed[0]["seed"] == 7);
}

TEST_CASE_METHOD(Desk, "The library is in the home folder, unless XDG_DATA_HOME names another") {
  const auto folder_with = [&](const std::string& variables) {
    const Outcome outcome =
        support::run_command("env " + variables + " build/bin/voxbeam worlds --json");
    return Json::parse(outcome.output)["folder"].get<std::string>();
  };
  for (const std::string data : {"-u XDG_DATA_HOME", "XDG_DATA_HOME=", "XDG_DATA_HOME=relative"}) {
    CHECK(folder_with(data + " HOME=" + folder / "home") ==
          folder / "home/.local/share/voxbeam/worlds");
  }
  std::ofstream(folder / "data") << "in the way";
  for (const char* command : {"play", "play box.toml"}) {
    CHECK(has(voxbeam(command).errors, "--no-save plays without saving"));
  }
}

TEST_CASE_METHOD(Desk, "Edits to a model or an area go to a new world, which is pointed to later") {
  output_of("convert box.toml box.vxb");
  const Image original = read_image(folder / "box.vxb");
  const std::string source = GENERATE("box.toml", "box.vxb --area 0,0,15,15");
  const std::string dig = source + " --camera=8.5,11.25,8.5,0,-60 --script dig";
  play_until("chunks", source);
  CHECK(library_size() == 0);

  const std::string world = in_library("box.vxb");
  const Outcome first = play_until("| saved", dig, SIGINT,
                                   [&](Process&) { CHECK(voxels_in(world) == kBoxVoxels - 1); });
  CHECK(first.errors.ends_with("voxbeam: saved in " + world + "\n"));
  CHECK(has(play_until("| saved", dig).errors, "are in " + world));
  CHECK(has(output_of("worlds"), in_library("box-2.vxb") + "  (from box."));
  CHECK((read_image(folder / "box.vxb") == original));
  CHECK_FALSE(has(support::contents_of(world), folder.path().filename()));

  fs::create_directory(folder / "other");
  fs::copy_file(folder / "box.toml", folder / "other/box.toml");
  CHECK_FALSE(has(play_until("chunks", "other/box.toml").errors, "are in"));
}

TEST_CASE_METHOD(Desk, "--no-save keeps nothing, and the status line says so from the start") {
  output_of("convert box.toml box.vxb");
  const Image before = read_image(folder / "box.vxb");
  for (const std::string world : {"", "box.vxb --script dig", "box.toml --script dig"}) {
    const Outcome outcome = play_until("fps", world + " --no-save");
    CHECK(has(outcome.errors, "| not saved"));
    CHECK_FALSE(has(outcome.errors, "| saved"));
  }
  CHECK((read_image(folder / "box.vxb") == before));
  CHECK_FALSE(fs::exists(folder / "data"));
}

TEST_CASE_METHOD(Desk,
                 "A new world from the menu leaves the old one in its file, with every edit") {
  output_of("convert box.toml box.vxb");
  std::ofstream(folder / "script") << "1 dig\n" << kNewWorld;
  play_until("The new world is saved in " + in_library("world.vxb"), "box.vxb --script script");
  CHECK(voxels_in("box.vxb") == kBoxVoxels - 1);
  CHECK(Reader(in_library("world.vxb")).settings().seed == engine::kDefaultSeed + 1);
}

TEST_CASE_METHOD(Desk, "If the file is taken away during play, the edits are kept and named") {
  output_of("convert box.toml box.vxb");
  output_of("new other.vxb --seed 1");
  const std::string path = folder / "box.vxb", rescued = in_library("box-rescued.vxb");
  const Image other = read_image(folder / "other.vxb");
  std::function<void()> take_away;
  std::optional<Image> left;
  SECTION("deleted") {
    take_away = [&] { fs::remove(path); };
  }
  SECTION("moved") {
    take_away = [&] { fs::rename(path, folder / "moved"); };
  }
  SECTION("replaced") {
    take_away = [&] { fs::rename(folder / "other.vxb", path); };
    left = other;
  }
  SECTION("overwritten") {
    take_away = [&] { write_image(path, other); };
    left = other;
  }
  const Outcome outcome = play_until("| saved", "box.vxb --script dig", SIGINT, [&](Process& game) {
    take_away();
    await(game, "moved, deleted or replaced, so the world is saved in " + rescued);
  });
  CHECK(outcome.errors.ends_with("voxbeam: saved in " + rescued + "\n"));
  CHECK(voxels_in(rescued) == kBoxVoxels - 1);
  CHECK(fs::exists(path) == left.has_value());
  if (left) CHECK((read_image(path) == *left));
}

TEST_CASE_METHOD(Desk,
                 "A file that is touched, or replaced by its own copy, is still the world's") {
  output_of("new a.vxb --seed 1");
  output_of("new b.vxb --seed 2");
  const std::string path = folder / "a.vxb";
  host::world::SaveFile file(path);
  const Image note{1, 2, 3};
  const auto touch = [&] {
    last_write_time(fs::path(path), last_write_time(fs::path(path)) + std::chrono::hours(1));
  };
  SECTION("so it is saved to") {
    for (const int piece : {5, 6}) {
      touch();
      CHECK(file.is_in_place());
      fs::copy_file(path, folder / "copy");
      fs::rename(folder / "copy", path);
      REQUIRE(file.is_in_place());
      file.add({{{Key::game(piece), note}}});
      CHECK(Reader(path).find(Key::game(piece)).size() == note.size());
    }
  }
  SECTION("but not if it is overwritten by a world with the same header") {
    write_image(path, read_image(folder / "b.vxb"));
    touch();
    CHECK_FALSE(file.is_in_place());
  }
}

TEST_CASE_METHOD(Desk, "Any signal in mid-collapse loses no block, and every output is written") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  output_of("convert box.toml box.vxb");
  std::ofstream script(folder / "blast");
  script << "1 slot-9 fly\n";
  for (int turn = 0; turn < 600; ++turn) script << "15 place look=40,0\n";
  script.close();
  const Outcome outcome =
      play_until("| sav", "box.vxb --script blast --record r --screen s.png --json", signal);
  CHECK(support::contents_of(folder / "s.png").starts_with("\x89PNG"));
  const Json saved = json_of("render box.vxb --view 8 -o /dev/null");
  CHECK(saved["bodies"] > 0);
  CHECK(voxels_in("box.vxb") + saved["bodies"].get<int>() == kBoxVoxels);

  // The world has been saved since the recording began, and goes on as it is.
  const Json recorded = Json::parse(outcome.output);
  const Image after = read_image(folder / "box.vxb");
  for (const std::string world : {"box.vxb", ""}) {
    const Json replayed = json_of("render --view 8 -o /dev/null --script r " + world);
    CHECK(replayed["state_hash"] == recorded["state_hash"]);
    CHECK(replayed["ticks"] == recorded["ticks"]);
  }
  play_until("With your edits", "box.vxb --script r");
  CHECK((read_image(folder / "box.vxb") == after));
}

TEST_CASE_METHOD(Desk, "A quit with the CPU halted in the debugger still saves") {
  output_of("convert box.toml box.vxb");
  // It opens the debugger, and halts the CPU straight after the dig.
  std::ofstream(folder / "halt") << "5 button=power button=fire1 button=fire2\n130\n1 dig\n"
                                    "2 button=fire1\n9999\n";
  play_until("fps", "box.vxb --script halt --screen-text screen --trace trace --from frame:130",
             SIGINT, [&](Process&) {
               std::uintmax_t traced = 0;
               REQUIRE(support::eventually([&] {
                 std::this_thread::sleep_for(std::chrono::seconds(1));
                 return std::exchange(traced, fs::file_size(folder / "trace")) == traced &&
                        traced != 0;
               }));
             });
  CHECK(has(support::contents_of(folder / "screen"), "halted"));
  CHECK(voxels_in("box.vxb") == kBoxVoxels - 1);
}

TEST_CASE_METHOD(Desk, "Ctrl-C in render and exec writes what was asked for") {
  std::ofstream(folder / "long") << "216000 turn-left\n216000\n216000\n216000\n";
  const std::string spin = fs::absolute("build/tests/fast-programs/spin-plain.elf");
  const std::string run = GENERATE_COPY(as<std::string>{}, "exec " + spin + " --screen",
                                        "render --view 8 --script long -o");
  Process program(
      command(run + " a.png --json --profile profile --trace trace --from frame:1 --for 99999"));
  REQUIRE(support::eventually([&] { return !support::contents_of(folder / "trace").empty(); }));
  const Outcome outcome = program.stop(SIGINT);
  CHECK(outcome.status == 130);
  CHECK(has(outcome.errors, "interrupted"));
  CHECK(Json::parse(outcome.output)["model"] == "fast");
  CHECK(support::contents_of(folder / "a.png").starts_with("\x89PNG"));
  CHECK(fs::file_size(folder / "profile") > 0);
}

TEST_CASE_METHOD(Desk,
                 "The menu's settings and the time come back, unless an option gives others") {
  output_of("convert box.toml box.vxb");
  const std::string to_settings = "1 menu\n1 back\n1\n1 back\n1\n1 back\n1\n1 back\n1 place\n";
  // A longer view, no shadows, a still sun, a lamp, and half an hour on from --time.
  std::ofstream(folder / "choose")
      << to_settings << "1 right\n1 back\n1\n1 back\n1 right\n1 back\n1\n1 back\n1 right\n"
      << "1 back\n1 right\n1 forward\n1\n1 forward\n1 right\n1 close\n1 dig\n";
  std::ofstream(folder / "look") << to_settings;
  play_until("| saved", "box.vxb --time 20:00 --script choose");

  const auto settings_with = [&](const std::string& options) {
    Process game(command("play box.vxb --script look --screen-text screen " + options));
    REQUIRE(support::eventually([&] { return has(game.errors(), "fps") || !game.running(); }));
    game.stop(SIGINT);
    return support::contents_of(folder / "screen");
  };
  using Catch::Contains;
  CHECK_THAT(settings_with(""), Contains("< 16 >") && Contains("< off >") && Contains("< on >") &&
                                    Contains("< 20:30 >") && Contains("stands still"));
  CHECK_THAT(settings_with("--view 9 --time 7:00"), Contains("< 9 >") && Contains("< 07:00 >"));
  CHECK_THAT(settings_with(""), Contains("< 16 >") && Contains("< 07:00 >"));
  CHECK(json_of("render box.vxb -o /dev/null --resolution half")["view_blocks"] == 2000);
}

TEST_CASE("A recording's world is read however the file was saved, or is refused by its line") {
  const Image world = file_of({{Key::settings(), packed(engine::WorldSettings{.seed = 9})}});
  std::string text = "\xEF\xBB\xBF# made up\r\n5 dig\r\n";
  for (const std::uint8_t byte : world)
    text += "#vxb " + std::string{"0123456789ABCDEF"[byte >> 4], "0123456789abcdef"[byte & 15]} +
            " \r\n";
  const host::Recording recording = host::parse_recording(text, "r");
  CHECK(recording.script.size() == 1);
  CHECK(recording.world.value().settings().seed == 9);
  CHECK_THROWS_WITH(host::parse_recording("1\n#vxb 0g\n", "r"), Catch::StartsWith("r:2: "));
  CHECK_THROWS_WITH(host::parse_recording(text.substr(0, 600), "r"), Catch::StartsWith("r"));

  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::string damaged = text;
    const std::size_t at = random() % text.size(), removed = random() % 3;
    damaged.replace(at, removed, 1, text[random() % text.size()]);
    try {
      const host::Recording read = host::parse_recording(damaged, "r");
      CHECK(read.world.value().settings().seed == 9);
    } catch (const std::runtime_error&) {
      ++refused;
    }
  }
  CHECK(refused > 250);
}
