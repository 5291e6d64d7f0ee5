// The text recogniser, the LCD panel's checks and the compiler of fonts and pages.
#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <random>
#include <sstream>

#include "gen/font.hpp"
#include "sim/model/display/display_model.hpp"
#include "sim/model/display/screen_text.hpp"
#include "sim/pins/lcd_panel.hpp"
#include "sim/pins/violation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

// A signal for the sync-mode panel; each check spoils one thing in it.
struct Signal {
  unsigned line_clocks = 1056, frame_lines = 525;
  unsigned left = 46, width = 800, top = 23, height = 480;
  std::function<void(unsigned x, unsigned y, sim::pins::LcdPins&)> glitch = [](auto...) {};
};

sim::pins::LcdPanel shown(const Signal& signal) {
  sim::pins::LcdPanel panel(sim::pins::kSyncModePanel, 33'000'000);
  for (unsigned line = 0; line < 2 * signal.frame_lines; ++line) {
    for (unsigned x = 0, y = line % signal.frame_lines; x < signal.line_clocks; ++x) {
      const bool enable = x - signal.left < signal.width && y - signal.top < signal.height;
      sim::pins::LcdPins pins{x << 12 | y, enable, x >= 20, y >= 10};
      signal.glitch(x, y, pins);
      panel.clock(pins);
    }
  }
  return panel;
}

std::string complaint(const Signal& signal) {
  try {
    shown(signal);
  } catch (const sim::pins::Violation& violation) {
    return violation.what();
  }
  return "none";
}

std::string source_text(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream("rtl/display/" + name + ".txt").rdbuf();
  return text.str();
}

// Compiles the pages with `text` in place of one of the three sources; gives what is printed, with
// "sources" for their folder.
std::string compile_with(const std::string& name, const std::string& text) {
  const support::ScratchDirectory folder;
  for (const std::string source : {"font", "palette", "debugger_pages"}) {
    std::ofstream(folder / (source + ".txt")) << (source == name ? text : source_text(source));
  }
  const support::Outcome outcome = support::run_command(
      fmt::format("python3 -B tools/text_rom/main.py --font {0}/font.txt --palette {0}/palette.txt "
                  "{0}/debugger_pages.txt {0}/page.hpp",
                  folder.path().string()));
  std::string printed = outcome.output + outcome.errors;
  CHECK((outcome.status == 0) == printed.empty());
  if (printed.starts_with(folder.path().string())) {
    printed.replace(0, folder.path().string().size(), "sources");
  }
  return printed;
}

bool contains(const std::string& text, const std::string& part) {
  UNSCOPED_INFO(text);
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("every glyph is read back, in any colours, over any picture") {
  std::mt19937 random(1);
  // Noise; then only black and white, which makes glyph-like shapes; then plain white.
  const unsigned picture = GENERATE(0, 1, 2);
  std::vector<std::uint8_t> ram(1 << 20, 0xFF);
  for (std::size_t i = 0; i < ram.size() && picture != 2; i += 2) {
    ram[i] = picture == 0 ? random() : random() % 2 * 0xFF;
    ram[i + 1] = picture == 0 ? random() : ram[i];
  }

  sim::display::Display display;
  display.write(regs::display::kControl, regs::display::kControlText.mask);
  display.write(regs::display::kPicture,
                regs::display::kPictureEnable.mask | regs::display::kPictureNative.mask);
  std::string wanted;
  for (unsigned cell = 0; cell < regs::kTextColumns * regs::kTextRows; ++cell) {
    const unsigned code = cell % font::kGlyphs.size(), ink = random() % 16;
    const unsigned paper = random() % 2 == 0 ? 0 : (ink + 1 + random() % 15) % 16;
    display.write(regs::text::kCell + 4 * cell, code | regs::text::kCellForeground.put(ink) |
                                                    regs::text::kCellBackground.put(paper));
    wanted += code >= ' ' && code <= '~' ? static_cast<char>(code) : font::kAscii[code];
    if ((cell + 1) % regs::kTextColumns == 0) wanted += '\n';
  }
  sim::Frame frame;
  display.vertical_blank({});
  display.draw(ram, frame);
  CHECK(sim::display::screen_text(frame) == wanted);
}

TEST_CASE("the panel shows a legal signal and names what is wrong with others") {
  const sim::pins::LcdPanel panel = shown({});
  CHECK(panel.frames() == 2);
  CHECK(panel.frame().at(799, 479) == ((46U + 799) << 12 | (23U + 479)));

  CHECK_THROWS_AS(sim::pins::LcdPanel(sim::pins::kSt7262Panel, 40'000'000), sim::pins::Violation);
  CHECK(contains(complaint({.line_clocks = 1000}), "1000 clocks in a line"));
  CHECK(contains(complaint({.frame_lines = 510}), "510 lines in a frame"));
  CHECK(contains(complaint({.frame_lines = 600}), "no vertical sync"));
  CHECK(contains(complaint({.left = 47}), "47 clocks from sync"));
  CHECK(contains(complaint({.left = 10}), "during a sync"));
  CHECK(contains(complaint({.width = 799}), "799 pixels"));
  CHECK(contains(complaint({.width = 801}), "more than 800 pixels"));
  CHECK(contains(complaint({.top = 24}), "24 lines from sync"));
  CHECK(contains(complaint({.height = 479}), "479 lines of pixels"));
  CHECK(contains(complaint({.height = 481}), "481 lines of pixels"));
  const auto no_hsync = [](auto, auto, auto& pins) { pins.hsync_n = true; };
  CHECK(contains(complaint({.glitch = no_hsync}), "no horizontal sync"));
  const auto late_hsync = [](auto x, auto y, auto& pins) { pins.hsync_n |= x == 0 && y == 15; };
  CHECK(contains(complaint({.glitch = late_hsync}), "1057 clocks in a line of this frame"));
  const auto lost_line = [](auto, auto y, auto& pins) { pins.enable &= y != 100; };
  CHECK(contains(complaint({.glitch = lost_line}), "2112 clocks from one line"));
}

TEST_CASE("a mistake in a page, the font or the palette is reported with its line") {
  struct Mistake {
    std::string file, right, wrong, message;
  };
  for (const Mistake& mistake : std::vector<Mistake>{
           {"debugger_pages", "{x7:08x}", "{x32:08x}", "'x32' is not among the links"},
           {"debugger_pages", "{x7:08x}", "{x7:09x}", "expected a format"},
           {"debugger_pages", "{x7:08x}", "{x7:08x",
            "expected printable ASCII, with braces in pairs"},
           {"debugger_pages", "{white}", "{pink}", "the palette has no colour 'pink'"},
           {"debugger_pages", "{cyan}mepc", std::string(30, '.'), "from column 13, this line does"},
           {"debugger_pages", "{trap:cause}", "{trap:caus}", "expected a format"},
           {"debugger_pages", "{watchdog:3d}", "{watchdog:11d}", "expected a format"},
           {"debugger_pages", "{pc:08x}", "{PC:08x}", "expected a link's name"},
           {"debugger_pages", "idle drawing", "\"idle drawing", "expected quotes in pairs"},
           {"debugger_pages", "quiet   page", "quiet   pages", "no field shows 'pages'"},
           {"debugger_pages", "x0-x31", "x0-x999", "there are more than 256 links"},
           {"debugger_pages", "foot", "feet", "expected |, - or one of"},
           {"palette", "fcfcfc", "ffffff", "a picture can hold ffffff"},
           {"font", "41 A", "41 B", "41 is not the code of 'B'"},
           {"font", "########", "#######", "expected 5 groups"}}) {
    std::string text = source_text(mistake.file);
    const std::size_t at = text.find(mistake.right);
    REQUIRE(at != std::string::npos);
    text.replace(at, mistake.right.size(), mistake.wrong);
    const auto line = 1 + std::count(text.begin(), text.begin() + at, '\n');
    CHECK(contains(compile_with(mistake.file, text),
                   fmt::format("{}.txt:{}: {}", mistake.file, line, mistake.message)));
  }
}

TEST_CASE("damaged sources compile, or get one line that names a file") {
  std::mt19937 random(1);
  const std::string name = GENERATE("font", "palette", "debugger_pages");
  for (unsigned trial = 0; trial < 8; ++trial) {
    std::string text = source_text(name);
    constexpr std::string_view kOdd = "{}:|;#. \n\t-0x9\xff";
    for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % text.size(), removed = random() % 4, added = random() % 3;
      text.replace(at, removed, added, kOdd[random() % kOdd.size()]);
    }
    const std::string printed = compile_with(name, text);
    CAPTURE(name, trial, printed);
    CHECK((printed.empty() || printed.find('\n') == printed.size() - 1));
    CHECK((printed.empty() || printed.starts_with("sources/")));
  }
}
