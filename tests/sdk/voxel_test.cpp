// Programs that use the small API: under `render`, and on a simulated board.
#include <png.h>

#include <array>
#include <nlohmann/json.hpp>

#include "tests/sdk/programs.hpp"

namespace sdk_test {
namespace {

struct Picture {
  explicit Picture(const std::string& script, const std::string& options = "") {
    std::ofstream(folder / "script") << script;
    require_success(kVoxbeam + "render --firmware " + program("walls") + options + " --script " +
                    folder / "script -o " + folder / "png --screen-text " + folder / "text");
    text = support::contents_of(folder / "text");
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_file(&image, (folder / "png").c_str()) != 0);
    image.format = PNG_FORMAT_RGB;
    pixels.resize(std::size_t{image.width} * image.height);
    png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
  }

  // Such as "rg" for yellow.
  std::string channels_in_the_middle() const {
    const auto& [red, green, blue] = pixels.at(240 * 800 + 400);
    return std::string(red > 48 ? "r" : "") + (green > 48 ? "g" : "") + (blue > 48 ? "b" : "");
  }

  support::ScratchDirectory folder;
  std::vector<std::array<std::uint8_t, 3>> pixels;
  std::string text;
};

// A served board, and the program `fates` for it.
class Board {
 public:
  explicit Board(const std::string& options) : server_(kVoxbeam + "serve " + options) {
    REQUIRE(support::eventually([this] { return server_.output().ends_with('\n'); }));
    port_ = server_.output().substr(0, server_.output().find('\n'));
  }

  std::string ask(const std::string& command) const {
    return require_success(kVoxbeam + command + " --timeout 60 --board " + port_).output;
  }

  void replace_with_fate(char fate, const std::string& options) const {
    CAPTURE(fate, options);
    ask("upload " + program("fates") + options);
    await_leds('?');
    std::ofstream(port_) << fate;
    await_leds(fate);
  }

  void await_leds(char letter) const {
    REQUIRE(support::eventually([&] {
      return nlohmann::json::parse(ask("registers --json"))["devices"]["system.leds"] == letter;
    }));
  }

 private:
  support::Process server_;
  std::string port_;
};

}  // namespace

TEST_CASE("render shows a program's blocks and text, on each kind of board") {
  const Picture picture("", GENERATE("", "--board-model ulx3s-25f", "--board-model tangnano20k"));
  CHECK(picture.channels_in_the_middle() == "r");
  CHECK(picture.text.substr(4 * 101, 12) == "   facing 0 ");
  CHECK(picture.text.substr(5 * 101, 18) == "   sees    0 -112 ");
}

TEST_CASE("a script's buttons turn that program's camera, and change its blocks") {
  const std::string turn = "3 button=right\n3\n";
  const Picture east(turn), south(turn + turn), cleared(turn + "3 button=fire1\n3\n");
  CHECK(east.channels_in_the_middle() == "g");
  CHECK_THAT(east.text, Contains("facing 1") && Contains("sees  111    0"));
  CHECK(south.channels_in_the_middle() == "b");
  CHECK(cleared.channels_in_the_middle() == "rgb");  // the sky, and not the wall behind the eye
  CHECK(cleared.pixels.at(240 * 800 + 400)[2] > cleared.pixels.at(240 * 800 + 400)[0] + 8);
  CHECK_THAT(cleared.text, Contains("sees    0    0"));
}

TEST_CASE("the RTL draws that program's picture as the fast model does", "[.long]") {
  CHECK((Picture("", "--model rtl").pixels == Picture("").pixels));
}

TEST_CASE("render refuses the game's options for another program") {
  const support::Outcome outcome = support::run_command(
      kVoxbeam + "render -o /dev/null --seed 3 --firmware " + program("walls"));
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.errors, Contains("--seed: ") && Contains("is not the game"));
}

TEST_CASE("upload replaces a program that draws, hangs, has ended or has crashed") {
  const Board board("--firmware " + program("walls"));
  for (const char fate : {'d', 'h', 'e', 's'})
    board.replace_with_fate(fate, fate == 'h' ? "" : "--ram");
  board.replace_with_fate('e', "");
}

TEST_CASE("so it does on the RTL", "[.long]") {
  const Board board("--model rtl --board-model tangnano20k --firmware " + program("brief"));
  for (int round = 0; round < 2; ++round) {
    board.await_leds('b');
    board.ask("upload --ram " + program("brief"));
  }
}

}  // namespace sdk_test
