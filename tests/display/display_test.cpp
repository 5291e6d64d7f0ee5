// The display's RTL, seen through the LCD panel's model, against the C++ model.
#include "display_lcd25/Vdisplay_lcd25.h"
#include "display_lcd33/Vdisplay_lcd33.h"
#include "display_svga/Vdisplay_svga.h"
#include "tests/display/display_bench.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frames.hpp"

namespace {

namespace reg = regs::display;
using test::difference;
using test::kSame;
using Bench = test::DisplayBench<Vdisplay_svga>;

constexpr std::uint32_t kHalf = reg::kPictureEnable.mask;
constexpr std::uint32_t kNative = kHalf | reg::kPictureNative.mask;
constexpr std::uint32_t kText = reg::kControlText.mask, kPage = reg::kControlCpuPage.mask;
constexpr std::uint32_t kCells = regs::kTextColumns * regs::kTextRows;
constexpr std::uint64_t kLineCpuCycles = 1320;

// Some links get a value of any size, which may be the one that they had, and a few get none.
void scramble_links(auto& bench, unsigned percent) {
  for (auto& link : bench.feed.links) {
    if (bench.random() % 100 >= percent) continue;
    const std::uint32_t value = bench.random();
    link = value >> (bench.random() % 2 == 0 ? 29 : bench.random() % 32);
    if (bench.random() % 16 == 0) link.reset();
  }
}

// Any character and colours, a third of them transparent; and any links.
void scramble(auto& bench) {
  for (std::uint32_t cell = 0; cell < kCells; ++cell) {
    const std::uint32_t hidden = bench.random() % 3 == 0 ? regs::text::kCellBackground.mask : 0;
    bench.write(regs::text::kCell + 4 * cell, bench.random() & ~hidden);
  }
  scramble_links(bench, 100);
}

void check_next_frame(auto& bench) {
  CHECK(difference(bench.finish_frame(), bench.model_frame()) == kSame);
}

bool starved(auto& bench) { return reg::kStatusStarved.get(bench.read(reg::kStatus)) != 0; }

void run_to_line(Bench& bench, unsigned line) {
  bench.run_until([&] { return bench.panel.in_frame(); });
  bench.run_cpu_cycles(line * kLineCpuCycles);
}

void check_both_resolutions(auto& bench) {
  scramble(bench);
  bench.write(reg::kControl, kText | kPage);
  for (const std::uint32_t picture : {0x8000'1230 | kHalf, 0x8010'0000 | kNative}) {
    bench.write(reg::kPicture, picture);
    check_next_frame(bench);
  }
  CHECK_FALSE(starved(bench));
}

}  // namespace

TEST_CASE("the display equals its model in every pixel, from the first frame after reset") {
  Bench bench(1, {.latency = 20, .stall_percent = 20});
  scramble(bench);
  struct Setting {
    std::uint32_t control, picture, lines_read;
  };
  for (const Setting& setting :
       {Setting{kText | kPage, 0x8000'0010 | kHalf, 12'000},
        Setting{kText, 0x801F'FFB0 | kNative, 48'000},  // wraps round
        Setting{kPage, 0x8004'0000, 0}, Setting{0, 0xFFFF'0120 | kHalf, 12'000}}) {
    CAPTURE(setting.control, setting.picture);
    bench.lines_read = 0;
    bench.write(reg::kControl, setting.control);
    bench.write(reg::kPicture, setting.picture);
    check_next_frame(bench);
    CHECK(bench.lines_read == setting.lines_read);
  }
  CHECK_FALSE(starved(bench));
  CHECK(bench.read(reg::kRefreshes) == 4);
}

TEST_CASE("each panel family accepts its own raster") {
  test::DisplayBench<Vdisplay_lcd33> common(2, {}, sim::pins::kSyncModePanel, 33'333'333);
  check_both_resolutions(common);
  test::DisplayBench<Vdisplay_lcd25> st7262(3, {}, sim::pins::kSt7262Panel, 25'000'000);
  check_both_resolutions(st7262);
}

TEST_CASE("the default raster is the standard 800x600, with the picture in its middle") {
  Bench bench(4);
  bench.write(reg::kPicture, kNative);
  std::vector<std::uint32_t> video;
  bench.video_log = &video;
  bench.finish_frame();
  bench.run_cpu_cycles(70 * kLineCpuCycles);

  // From the start of the vertical sync: sync, back porch, active, front porch.
  const auto start = std::ranges::find_if(video, [](auto v) { return (v & test::kVsync) != 0; });
  REQUIRE(video.end() - start > 1056 * 628);
  unsigned wrong = 0;
  for (unsigned clock = 0; clock <= 1056 * 628; ++clock) {
    const unsigned x = clock % 1056, y = clock / 1056 % 628;
    const bool across = x >= 128 + 88 && x < 128 + 88 + 800;
    std::uint32_t wanted = (x < 128 ? test::kHsync : 0) | (y < 4 ? test::kVsync : 0);
    if (across && y >= 27 && y < 27 + 600) wanted |= test::kDviEnable;
    if (across && y >= 87 && y < 87 + 480) wanted |= test::kLcdEnable | (start[clock] & test::kRgb);
    wrong += start[clock] != wanted;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a flip, the control bits and the links wait for the vertical blank") {
  Bench bench(5);
  scramble(bench);
  bench.write(reg::kControl, kPage);
  bench.write(reg::kPicture, 0x8000'0000 | kHalf);
  const sim::Frame before = bench.model_frame();
  run_to_line(bench, 50);
  CHECK(bench.flipped());

  bench.write(reg::kControl, kText | kPage);
  bench.write(reg::kPicture, 0x8010'0000 | kNative);
  scramble_links(bench, 100);
  CHECK(difference(bench.finish_frame(), before) == kSame);
  CHECK_FALSE(bench.flipped());
  CHECK(bench.read(reg::kStatus) == reg::kStatusFlipPending.mask);

  // Once the flip is reported, the old picture is free to be drawn over.
  bench.run_until([&] { return bench.flipped(); });
  std::fill_n(bench.ram.begin(), 400 * 240 * 2, 0);
  check_next_frame(bench);
}

TEST_CASE("a flip asked for on any cycle round the latch shows one whole picture, as reported") {
  const auto start = [](Bench& bench) {
    bench.write(reg::kPicture, 0x8000'0000 | kHalf);
    return bench.model_frame();
  };
  Bench scout(6);
  start(scout);
  std::uint64_t latch = 0;
  for (; !scout.flipped(); ++latch) scout.run_cpu_cycles(1);

  const int lateness = GENERATE(-2, -1, 0);
  CAPTURE(lateness);
  Bench bench(6);
  const sim::Frame old_picture = start(bench);
  bench.run_cpu_cycles(latch + lateness);
  bench.write(reg::kPicture, 0x8010'0000 | kNative);
  bench.run_cpu_cycles(2);
  CHECK(bench.flipped() == (lateness == -2));
  const sim::Frame wanted = bench.flipped() ? bench.model_frame() : old_picture;
  CHECK(difference(bench.finish_frame(), wanted) == kSame);
}

TEST_CASE("after starving, the picture is right again as soon as the memory catches up") {
  Bench bench(7);
  bench.write(reg::kPicture, GENERATE(as<std::uint32_t>{}, kHalf, kNative));
  const sim::Frame wanted = bench.model_frame();
  run_to_line(bench, 100);
  bench.memory_answers = false;
  bench.run_cpu_cycles(40 * kLineCpuCycles);
  bench.memory_answers = true;

  sim::Frame got = bench.finish_frame();
  CHECK(starved(bench));
  CHECK(got.at(400, 130) == 0);
  for (unsigned i = 100 * sim::Frame::kWidth; i < 180 * sim::Frame::kWidth; ++i) {
    if (got.pixels[i] == 0) got.pixels[i] = wanted.pixels[i];
  }
  CHECK(difference(got, wanted) == kSame);
}

TEST_CASE("beats that are owed from one frame do not shift the next") {
  Bench bench(8);
  bench.write(reg::kPicture, kNative);
  run_to_line(bench, 400);
  bench.run_until([&] { return bench.lines_read % 8 == 3; });
  bench.memory_answers = false;
  bench.finish_frame();
  bench.write(reg::kPicture, 0x8010'0000 | kHalf);
  bench.run_until([&] { return bench.flipped(); });
  bench.run_cpu_cycles(3 * kLineCpuCycles);  // the next frame's prefetch is due by now
  bench.memory_answers = true;
  check_next_frame(bench);
}

TEST_CASE("every page spells and highlights its links as the model does, with no memory") {
  using enum sim::display::Marking;
  Bench bench(9);
  bench.memory_answers = false;
  scramble(bench);
  bench.write(reg::kControl, kPage);
  bench.feed.links[sim::display::pages::kLinkMcycle] = ~0U;  // the longest decimal
  unsigned page = 0;
  for (const auto marking : {kNone, kChanged, kMore, kChanged}) {
    CAPTURE(page);
    bench.feed.page = page++ % sim::display::pages::kPages;
    bench.feed.marking = marking;
    check_next_frame(bench);
    scramble_links(bench, 40);
  }
}

TEST_CASE("registers and cells read back as in the model, and other offsets as 0") {
  Bench bench(10);
  const auto any_address = [&]() -> std::uint32_t {
    const std::uint32_t word = bench.random() % 8, bit = 1U << bench.random() % 14;
    switch (bench.random() % 4) {
      case 0: return reg::kBase + 4 * word;
      case 1: return reg::kBase + 4 * (word | bit);
      case 2: return regs::text::kBase + 4 * (word | bit);
      default: return regs::text::kBase + 4 * (kCells - 4 + word);
    }
  };
  for (unsigned i = 0; i < 5000; ++i) {
    const std::uint32_t address = any_address();
    CAPTURE(i, address);
    REQUIRE(bench.read(address) == bench.model.read(address));
    bench.write(any_address(), bench.random());
  }
}
