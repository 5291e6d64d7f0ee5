// What the game sounds like, and the files that --sound saves.
#include <cmath>
#include <cstring>

#include "engine/sound/soundtrack.hpp"
#include "tests/devices/cards.hpp"
#include "tests/devices/console.hpp"

namespace {

using namespace devices_test;
using engine::Noise;
namespace blocks = engine::blocks;
using Samples = std::vector<sim::SoundSample>;

double loudness(const Samples& samples, std::int16_t sim::SoundSample::* side) {
  double sum = 0;
  for (const sim::SoundSample& sample : samples) sum += 1.0 * sample.*side * (sample.*side);
  return std::sqrt(sum / regs::kSoundHz);
}
double loudness(const Samples& samples) {
  return loudness(samples, &sim::SoundSample::left) + loudness(samples, &sim::SoundSample::right);
}

// By a listener at the origin.
Samples heard(Noise::Kind kind, const Noise& noise, int volume = 8, engine::Angle yaw = 0) {
  const auto types = std::make_unique<engine::BlockTable>();
  engine::sound::Soundtrack soundtrack;
  engine::Noises noises;
  noises.add(kind, noise);
  Samples samples;
  for (engine::sound::TickOfSound tick;;) {
    soundtrack.listen(noises, {.position = {}, .yaw = yaw}, *types, volume);
    if (soundtrack.is_silent()) return samples;
    soundtrack.play(tick);
    for (const std::uint32_t word : tick) samples.push_back(std::bit_cast<sim::SoundSample>(word));
    REQUIRE(samples.size() < 5 * regs::kSoundHz);
  }
}

// How often it crosses zero, for each second that it lasts.
double brightness(const Samples& samples) {
  int crossings = 0;
  for (std::size_t at = 1; at < samples.size(); ++at)
    crossings += (samples[at].left < 0) != (samples[at - 1].left < 0);
  return 1.0 * crossings * regs::kSoundHz / static_cast<double>(samples.size());
}

// The header is checked field by field, by the format's definition.
Samples read_wave(const std::string& path) {
  const std::string bytes = support::contents_of(path);
  REQUIRE(bytes.size() >= 44);
  std::array<std::uint32_t, 11> header{};
  std::memcpy(header.data(), bytes.data(), sizeof header);
  const std::uint32_t size = bytes.size();
  REQUIRE(header == std::array<std::uint32_t, 11>{0x4646'4952, size - 8, 0x4556'4157, 0x2074'6D66,
                                                  16, 0x2'0001, 24'000, 96'000, 0x10'0004,
                                                  0x6174'6164, size - 44});
  Samples samples((size - 44) / 4);
  std::memcpy(samples.data(), &bytes[44], size - 44);
  return samples;
}

bool are_same(const Samples& a, const Samples& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

Samples tune_on(const std::string& model) {
  const support::ScratchDirectory folder;
  shell(fmt::format("build/bin/voxbeam exec build/examples/devices/tune.elf --model {} --sound {}",
                    model, folder / "tune.wav"));
  return read_wave(folder / "tune.wav");
}

}  // namespace

TEST_CASE("every noise can be heard, ends, and is never clipped") {
  const auto kind = static_cast<Noise::Kind>(GENERATE(range<int>(0, Noise::kKinds)));
  CAPTURE(kind);
  const Samples samples = heard(kind, {{0, 0, -2}, blocks::kStone}, 10);
  CHECK(loudness(samples) > 100);
  CHECK(std::ranges::none_of(samples,
                             [](auto sample) { return std::abs(sample.left) >= INT16_MAX; }));
}

TEST_CASE("materials sound unlike each other") {
  for (const Noise::Kind kind : {Noise::kStep, Noise::kDig, Noise::kPlace}) {
    const auto of = [&](engine::Block block) {
      return brightness(heard(kind, {{0, 0, -2}, block}));
    };
    CAPTURE(kind, of(blocks::kPlanks), of(blocks::kStone), of(blocks::kSand), of(blocks::kGlass));
    CHECK(of(blocks::kStone) > 1.2 * of(blocks::kPlanks));
    CHECK(of(blocks::kSand) > 1.2 * of(blocks::kStone));
    CHECK(of(blocks::kGlass) > 3 * of(blocks::kPlanks));
  }
}

TEST_CASE("a noise comes from its side, and fades with distance and with the volume") {
  const auto leaning = [](const Samples& samples) {
    return loudness(samples, &sim::SoundSample::right) / loudness(samples, &sim::SoundSample::left);
  };
  const Noise east{{6, 0, 0}, blocks::kStone}, far{{18, 0, 0}, blocks::kStone};
  CHECK(leaning(heard(Noise::kDig, east)) > 2);
  CHECK(leaning(heard(Noise::kDig, east, 8, engine::degrees(180))) < 0.5);
  CHECK(leaning(heard(Noise::kDig, east, 8, engine::degrees(90))) == Approx(1).margin(0.25));
  CHECK(loudness(heard(Noise::kDig, far)) < loudness(heard(Noise::kDig, east)) * 0.7);
  CHECK(loudness(heard(Noise::kDig, east, 4)) < loudness(heard(Noise::kDig, east)) * 0.7);
  CHECK(heard(Noise::kDig, east, 0).empty());
}

TEST_CASE("the game is heard as it is played, until the menu turns the volume down") {
  using namespace engine::control;
  Console console;
  Samples samples;
  console.sockets().earphones = [&](sim::SoundSample sample) { samples.push_back(sample); };
  const auto sound_of = [&](engine::Controls controls, int ticks) {
    samples.clear();
    console.session.send(engine::Input{controls});
    console.wait(ticks);
    console.session.send(engine::Input{});
    console.wait(60);
    return loudness(samples);
  };
  sound_of(0, 1);
  CHECK(sound_of(0, 1) == 0);
  CHECK(sound_of(kForward, 40) > 100);
  CHECK(sound_of(kDig, 2) > 100);
  CHECK(sound_of(kPlace, 2) > 100);

  console.tap(kMenu);
  console.tap(kBack, 4);
  console.tap(kJump);
  REQUIRE_THAT(console.screen(), Catch::Contains("Volume"));
  console.tap(kForward);
  console.tap(kBack, 2);
  console.tap(kLeft, 9);
  console.tap(kClose, 2);
  const int edits = console.status().edits;
  CHECK(sound_of(kDig, 2) == 0);
  CHECK(console.status().edits == edits + 1);
}

TEST_CASE("exec saves a program's sound") {
  const Samples samples = tune_on("fast");
  REQUIRE(samples.size() == 4500);
  CHECK(brightness({samples.begin(), samples.begin() + 1500}) == Approx(2 * 440).margin(30));
}

TEST_CASE("that program's samples on the RTL are the fast model's", "[.long]") {
  CHECK(are_same(tune_on("rtl"), tune_on("fast")));
}

TEST_CASE("a script sounds the same in render and in play, and on the RTL") {
  const support::ScratchDirectory folder;
  std::ofstream(folder / "script") << "2\n1 dig\n3\n";
  const auto sound_by = [&](const std::string& command) {
    shell(
        fmt::format("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=none build/bin/voxbeam {} --view 8 "
                    "--resolution half "
                    "--camera=-440.5,~3.25,-380.5,0,-35 --script {} --sound {}",
                    command, folder / "script", folder / "a.wav"));
    return read_wave(folder / "a.wav");
  };
  const Samples samples = sound_by("render -o " + folder / "a.png");
  CHECK(samples.size() == 6 * engine::sound::kSamplesPerTick);
  CHECK(loudness(samples) > 100);
  // Where the game goes on after the script, and finds no sound device.
  Samples played = sound_by("play --no-save --seconds 3");
  played.resize(std::min(played.size(), samples.size()));
  CHECK(are_same(played, samples));
  CHECK(are_same(sound_by("render --model rtl -o " + folder / "a.png"), samples));
}
