// A person in front of a machine, who has only its buttons and what its LCD shows.
#pragma once

#include <fmt/core.h>

#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "gen/debugger_pages.hpp"
#include "gen/palette.hpp"
#include "sim/elf.hpp"
#include "sim/machine.hpp"
#include "sim/model/display/screen_text.hpp"
#include "tests/support/frames.hpp"

namespace test {

inline constexpr std::uint32_t kPower = regs::system::kButtonsPower.mask,
                               kFire1 = regs::system::kButtonsFire1.mask,
                               kFire2 = regs::system::kButtonsFire2.mask,
                               kUp = regs::system::kButtonsUp.mask,
                               kDown = regs::system::kButtonsDown.mask,
                               kLeft = regs::system::kButtonsLeft.mask,
                               kRight = regs::system::kButtonsRight.mask,
                               kChord = kPower | kFire1 | kFire2;

// A frame, read as words.
class Screen {
 public:
  explicit Screen(const sim::Frame& frame)
      : frame_(frame), text_(sim::display::screen_text(frame)) {}

  const std::string& text() const { return text_; }
  bool says(const std::string& phrase) const { return text_.find(phrase) != std::string::npos; }
  CpuPage cpu() const { return read_cpu_page(frame_); }

  // What follows the first `label` on its line.
  std::vector<std::string> words_after(const std::string& label) const {
    const std::size_t at = end_of(label);
    std::istringstream line(text_.substr(at, text_.find('|', at) - at));
    std::vector<std::string> words;
    for (std::string word; line >> word;) words.push_back(word);
    return words;
  }
  std::uint32_t hex(const std::string& label) const {
    return std::stoul(words_after(label).at(0), nullptr, 16);
  }
  std::uint32_t decimal(const std::string& label) const {
    return std::stoul(words_after(label).at(0));
  }

  // Whether the value after `label` has the highlight's background, which shows in a cell's corner.
  bool highlighted(const std::string& label) const {
    const std::size_t at = text_.find_first_not_of(' ', end_of(label));
    const unsigned column = at % (regs::kTextColumns + 1), row = at / (regs::kTextColumns + 1);
    return frame_.at(8 * column + 7, 8 * row + 7) == palette::kRgb[debugger_pages::kMark];
  }

  // Such as "80000010 0000a583 lw stall".
  std::string stage(const std::string& name) const {
    const std::vector<std::string> words = words_after("| " + name);
    std::string joined;
    for (std::size_t i = 0; i + kRetiredWords < words.size(); ++i) {
      joined += (i == 0 ? "" : " ") + words[i];
    }
    return joined;
  }

  // The retired addresses, as far as there are any, by the numbers that they are shown with.
  std::vector<std::uint32_t> retired() const {
    const std::string list = text_.substr(text_.find('\n', end_of("retired;")));
    std::vector<std::uint32_t> pcs;
    for (unsigned number = 1; number <= 16; ++number) {
      const std::string label = fmt::format(" {:2} ", number);
      const std::string pc = list.substr(list.find(label) + label.size(), 8);
      if (pc[0] != '-') pcs.push_back(std::stoul(pc, nullptr, 16));
    }
    return pcs;
  }

  // Whether any pixel of the phrase has that colour.
  bool shows_in(const std::string& phrase, unsigned colour) const {
    const std::size_t at = end_of(phrase) - phrase.size();
    const unsigned column = at % (regs::kTextColumns + 1), row = at / (regs::kTextColumns + 1);
    for (unsigned x = 8 * column; x < 8 * (column + phrase.size()); ++x) {
      if (frame_.at(x, 8 * row + 3) == palette::kRgb[colour]) return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t kRetiredWords = 4;  // at the end of a stage's row

  std::size_t end_of(const std::string& label) const {
    const std::size_t at = text_.find(' ' + label + (label.ends_with(' ') ? "" : " "));
    if (at == std::string::npos) throw std::runtime_error("no \"" + label + "\" in\n" + text_);
    return at + 1 + label.size();
  }

  sim::Frame frame_;
  std::string text_;
};

// With the subject program running from one of its labels.
class User {
 public:
  User(const std::string& model, const std::string& label)
      : machine(model == "rtl" ? sim::make_rtl_machine(label.size()) : sim::make_fast_machine()),
        program_(sim::read_elf("build/tests/debugger-programs/subject.elf")) {
    program_.entry = address_of(label);
    machine->load(program_);
  }

  std::uint32_t address_of(const std::string& label) const { return program_.symbols.at(label); }

  Screen look() { return Screen(machine->next_frame()); }

  // Presses and releases each in turn, and returns the screen after each. One is pressed while the
  // result of the one before is scanned out, so each takes a single refresh.
  std::vector<Screen> press(const std::vector<std::uint32_t>& gestures) {
    std::vector<Screen> screens;
    machine->set_buttons(gestures.at(0));
    machine->run(kDebounceCycles);
    finish_frame();
    for (std::size_t next = 1; next <= gestures.size(); ++next) {
      machine->set_buttons(0);
      machine->run(kDebounceCycles);
      machine->set_buttons(next < gestures.size() ? gestures[next] : 0);
      finish_frame();
      screens.emplace_back(machine->last_frame());
    }
    return screens;
  }

  std::unique_ptr<sim::Machine> machine;

 private:
  static constexpr std::uint64_t kDebounceCycles = 400'000;

  void finish_frame() {
    const std::uint64_t frames = machine->frames_shown();
    const std::uint64_t limit = machine->cycles() + 2 * sim::display::kRefreshCpuCycles;
    while (machine->frames_shown() == frames) {
      if (machine->cycles() > limit) throw std::runtime_error("the LCD got no frame");
      machine->run(2000);
    }
  }

  sim::Program program_;
};

}  // namespace test
