// `render --size-pixels`: pictures that the game draws in tiles.
#include <fmt/core.h>
#include <png.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/render/viewport.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using support::run_command;
using support::ScratchDirectory;

const std::string kView = "--view 24 --camera=0.5,~2,0.5,30,-35 ";

struct Rendered {
  explicit Rendered(const std::string& options) {
    const ScratchDirectory folder;
    const std::string path = folder / "picture.png";
    const support::Outcome outcome =
        run_command(fmt::format("build/bin/voxbeam render --json -o {} {}", path, kView + options));
    CAPTURE(options, outcome.errors);
    REQUIRE(outcome.status == 0);
    report = nlohmann::json::parse(outcome.output);

    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_file(&image, path.c_str()) != 0);
    image.format = PNG_FORMAT_RGBA;
    width = static_cast<int>(image.width);
    height = static_cast<int>(image.height);
    pixels.resize(std::size_t{image.width} * image.height);
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
  }

  std::uint32_t at(int x, int y) const { return pixels[y * width + x]; }
  // So many pixels, `step` apart, round the middle.
  std::vector<std::uint32_t> middle(int columns, int rows, int step = 1) const {
    const int left = (width - 1 - (columns - 1) * step) / 2;
    const int top = (height - 1 - (rows - 1) * step) / 2;
    std::vector<std::uint32_t> part;
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < columns; ++x) part.push_back(at(left + x * step, top + y * step));
    }
    return part;
  }

  nlohmann::json report;
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

double share_alike(const std::vector<std::uint32_t>& a, const std::vector<std::uint32_t>& b) {
  double alike = 0;
  for (std::size_t i = 0; i < a.size(); ++i) alike += a[i] == b.at(i) ? 1 : 0;
  return alike / static_cast<double>(a.size());
}

// It leaves blocks in the air, all over the picture.
std::string blast_in(const ScratchDirectory& folder) {
  std::ofstream(folder / "blast.script") << "1 fly\n1 slot-9\n1 place\n10\n";
  return "--script " + folder / "blast.script ";
}

}  // namespace

TEST_CASE("a picture of the screen's size is the screen, and a tall one is the same turned") {
  const Rendered screen("");
  CHECK((Rendered("--size-pixels 800x480").pixels == screen.pixels));
  const Rendered tall("--size-pixels 480x800");
  CHECK(std::pair(tall.width, tall.height) == std::pair(480, 800));
  CHECK((tall.middle(480, 480) == screen.middle(480, 480)));
}

TEST_CASE("tiles have no seams: those of either size make the same picture, boxes and all") {
  const ScratchDirectory folder;
  const std::string options = blast_in(folder) + "--size-pixels 1003x557 ";
  const Rendered large(options), small(options + "--resolution half");
  CHECK(large.report["tiles"] == 4);
  CHECK(small.report["tiles"] == 9);
  CHECK(large.report["width"] == 1003);
  CHECK((large.pixels == small.pixels));
  CHECK(share_alike(large.pixels, Rendered(options + "--without boxes").pixels) < 0.99);
}

TEST_CASE("every fifth ray of a picture five times as wide is one of the screen's") {
  const ScratchDirectory folder;
  const std::string options = blast_in(folder) + "--without textures,dither ";
  const Rendered wide(options + "--size-pixels 4000x400");
  CHECK(share_alike(wide.middle(800, 80, 5), Rendered(options).middle(800, 80)) > 0.98);
}

TEST_CASE("the thinnest and the smallest pictures are drawn, on the smallest board too") {
  for (const auto& [width, height] : {std::pair{1, 1}, {4096, 1}, {1, 600}, {299, 299}}) {
    const Rendered picture(
        fmt::format("--board-model tangnano20k --size-pixels {}x{}", width, height));
    CHECK(std::pair(picture.width, picture.height) == std::pair(width, height));
    CHECK(std::ranges::count(picture.pixels, 0xFF00'0000) == 0);
  }
}

TEST_CASE("the RTL draws the same tiles", "[.long]") {
  const ScratchDirectory folder;
  const std::string options = blast_in(folder) + "--size-pixels 297x300 ";
  const Rendered rtl(options + "--model rtl");
  CHECK(rtl.report["model"] == "rtl");
  CHECK(rtl.report["tiles"] == 2);
  CHECK((rtl.pixels == Rendered(options).pixels));
}

TEST_CASE("textures keep their grain twice as far in a picture twice as large") {
  const auto sharpness = [](std::uint16_t width, std::uint16_t height) {
    return engine::Viewport(false, {width, height}).sharpness();
  };
  CHECK(sharpness(400, 240) == 70);
  CHECK(sharpness(800, 480) == 86);
  CHECK(sharpness(1200, 3200) == 118);
  CHECK(sharpness(4096, 4096) == 124);
}

TEST_CASE("a tile that the raycaster cannot draw leaves the screen") {
  const engine::Tile screen = engine::Viewport(true).tile();
  for (const engine::Tile tile :
       {engine::Tile{16, 16}, engine::Tile{4097, 100}, engine::Tile{1000, 1000, 30'000, 0}}) {
    CHECK((engine::Viewport(true, tile).tile() == screen));
  }
}

TEST_CASE("a size that is none, and text on a picture in tiles, are wrong usage") {
  const ScratchDirectory folder;
  for (const char* size : {"4097x1", "0x5", "800", "8x8x8", "-4x4", "x", "64x64 --overlay hud"}) {
    const support::Outcome outcome = run_command(
        fmt::format("build/bin/voxbeam render -o {} --size-pixels={}", folder / "a.png", size));
    CAPTURE(size, outcome.errors);
    CHECK(outcome.status == 2);
  }
}
