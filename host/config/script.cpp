#include "host/config/script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>

#include "gen/regs.hpp"
#include "host/config/camera_text.hpp"
#include "host/config/look_text.hpp"
#include "host/support/number_text.hpp"
#include "host/support/text.hpp"

namespace host {
namespace {

// An hour. The game works through every tick, so a slip of the finger could take all day.
constexpr unsigned kMostTicksInLine = 3600 * engine::kTicksPerSecond;
constexpr unsigned kMostTicksInStep = 0xFFFF;

struct Control {
  std::string_view name;
  engine::Controls bit;
};
using namespace engine::control;
constexpr auto kControls = std::to_array<Control>({{"forward", kForward},
                                                   {"back", kBack},
                                                   {"left", kLeft},
                                                   {"right", kRight},
                                                   {"jump", kJump},
                                                   {"dig", kDig},
                                                   {"place", kPlace},
                                                   {"sink", kSink},
                                                   {"fast", kFast},
                                                   {"turn-left", kTurnLeft},
                                                   {"turn-right", kTurnRight},
                                                   {"look-up", kLookUp},
                                                   {"look-down", kLookDown},
                                                   {"fly", kFly},
                                                   {"ghost", kGhost},
                                                   {"menu", kMenu},
                                                   {"close", kClose},
                                                   {"previous", kPrevious},
                                                   {"next", kNext},
                                                   {"rotate", kRotate},
                                                   {"slot-1", slot(0)},
                                                   {"slot-2", slot(1)},
                                                   {"slot-3", slot(2)},
                                                   {"slot-4", slot(3)},
                                                   {"slot-5", slot(4)},
                                                   {"slot-6", slot(5)},
                                                   {"slot-7", slot(6)},
                                                   {"slot-8", slot(7)},
                                                   {"slot-9", slot(8)},
                                                   {"use", kUse},
                                                   {"undo", kUndo},
                                                   {"redo", kRedo},
                                                   {"pick", kPick},
                                                   {"mark", kMark},
                                                   {"fill", kFill},
                                                   {"hollow", kHollow},
                                                   {"replace", kReplace},
                                                   {"clear", kClear},
                                                   {"copy", kCopy},
                                                   {"mirror", kMirror},
                                                   {"paste", kPaste},
                                                   {"paint", kPaint},
                                                   {"decorate", kDecorate},
                                                   {"tools", kTools},
                                                   {"palette", kPalette},
                                                   {"collapse=off", kCollapseOff},
                                                   {"collapse=on", kCollapseOn}});

struct Button {
  std::string_view name;
  regs::Field field;
};
constexpr std::array<Button, 7> kButtons{{{"power", regs::system::kButtonsPower},
                                          {"fire1", regs::system::kButtonsFire1},
                                          {"fire2", regs::system::kButtonsFire2},
                                          {"up", regs::system::kButtonsUp},
                                          {"down", regs::system::kButtonsDown},
                                          {"left", regs::system::kButtonsLeft},
                                          {"right", regs::system::kButtonsRight}}};

constexpr std::array<std::string_view, 3> kOverlays{"none", "hud", "cpu"};
constexpr std::array<std::string_view, 2> kLamps{"none", "eye"};

// Makes line ends and no-break spaces plain.
std::string plain_text(std::string_view text) {
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const bool no_break = rest.starts_with("\xC2\xA0");
    plain += no_break ? ' ' : rest.front() == '\r' ? '\n' : rest.front();
    rest.remove_prefix(no_break || rest.starts_with("\r\n") ? 2 : 1);
  }
  return plain;
}

std::string in_lower_case(std::string word) {
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return word;
}

// Takes the next word off `line`. It is empty if there is none.
std::string take_word(std::string_view& line) {
  constexpr std::string_view kSpaces = " \t\f\v";
  line.remove_prefix(std::min(line.find_first_not_of(kSpaces), line.size()));
  std::string word(line.substr(0, line.find_first_of(kSpaces)));
  line.remove_prefix(word.size());
  return word;
}

// The file may not be text at all.
std::string printable(std::string word) {
  constexpr std::size_t kLongest = 24;
  if (word.size() > kLongest) word = fmt::format("{}...", word.substr(0, kLongest));
  std::ranges::replace_if(word, [](char c) { return c < ' ' || c > '~'; }, '?');
  return word;
}

unsigned parse_ticks(const std::string& word) {
  if (const auto ticks = number_within(word, 0U, kMostTicksInLine)) return *ticks;
  throw std::invalid_argument(
      fmt::format("'{}' is not a count of ticks from 0 to {}", printable(word), kMostTicksInLine));
}

engine::Controls parse_control(const std::string& word) {
  std::string names;
  for (const auto& [name, bit] : kControls) {
    if (word == name) return bit;
    names += fmt::format(" {}", name);
  }
  throw std::invalid_argument(fmt::format("'{}' is not a control; use{}", printable(word), names));
}

std::uint32_t parse_button(const std::string& word) {
  for (const auto& [name, field] : kButtons) {
    if (word == name) return field.mask;
  }
  throw std::invalid_argument(fmt::format(
      "'{}' is not a button; use power, fire1, fire2, up, down, left or right", printable(word)));
}

engine::Angle parse_degrees(std::string_view text) {
  double degrees = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, degrees);
  if (error == std::errc{} && stop == end && std::isfinite(degrees)) return to_angle(degrees);
  throw std::invalid_argument("a look is two numbers of degrees, as in look=12.5,-3");
}

std::size_t parse_choice(const std::string& word, std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, word);
  if (found != choices.end()) return found - choices.begin();
  throw std::invalid_argument(
      fmt::format("'{}' is not one of {}", printable(word), fmt::join(choices, "|")));
}

engine::Int3 parse_cell(std::string_view text) {
  engine::Int3 cell;
  for (int* at : {&cell.x, &cell.y, &cell.z}) {
    const std::size_t end = at == &cell.z ? text.size() : std::min(text.find(','), text.size());
    const auto number =
        number_within(text.substr(0, end), -engine::kWorldReach, engine::kWorldReach);
    if (!number) throw std::invalid_argument("a mark is a cell of the world, as in mark=4,37,-12");
    *at = *number;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return cell;
}

// As in a URL, %20 stands for a space, and so on.
std::string parse_path(std::string_view text) {
  std::string path;
  while (!text.empty()) {
    auto byte = static_cast<std::uint8_t>(text.front());
    const bool is_escape = byte == '%';
    if (is_escape && (text.size() < 3 ||
                      std::from_chars(&text[1], &text[1] + 2, byte, 16).ptr != &text[1] + 2)) {
      throw std::invalid_argument(
          "in a file's name, write %20 for a space, %23 for # and %25 for %");
    }
    path += static_cast<char>(byte);
    text.remove_prefix(is_escape ? 3 : 1);
  }
  if (path.empty()) throw std::invalid_argument("a drop needs a file, as in drop=castle.vox");
  return path;
}

// Only ASCII is sure to be read back as it is.
std::string format_path(std::string_view path) {
  std::string text;
  for (const unsigned char byte : path) {
    const bool is_plain = byte > ' ' && byte != '#' && byte != '%' && byte <= '~';
    text += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return text;
}

void parse_word(const std::string& as_written, ScriptStep& step) {
  const std::string word = in_lower_case(as_written);
  const std::size_t equals = std::min(word.find('='), word.size());
  const std::string key = word.substr(0, equals + 1), value = word.substr(key.size());
  if (key == "button=") {
    step.buttons |= parse_button(value);
  } else if (key == "look=") {
    const std::size_t comma = value.find(',');
    step.turn_right = parse_degrees(value.substr(0, comma));
    step.turn_up = parse_degrees(comma < value.size() ? value.substr(comma + 1) : "");
  } else if (key == "resolution=") {
    step.resolution =
        static_cast<engine::Resolution>(parse_choice(value, engine::kResolutionNames));
  } else if (key == "overlay=") {
    step.overlay = static_cast<engine::Overlay>(parse_choice(value, kOverlays));
  } else if (key == "time=") {
    step.minute = parse_time(printable(value));
  } else if (key == "lamp=") {
    step.lamp = static_cast<engine::Lamp>(parse_choice(value, kLamps));
  } else if (key == "mark=") {
    if (step.mark) throw std::invalid_argument("each mark needs a line of its own");
    step.mark = parse_cell(value);
  } else if (key == "drop=") {
    step.drop = parse_path(as_written.substr(key.size()));
  } else {
    step.controls |= parse_control(word);
  }
}

void parse_line(std::string_view line, Script& script) {
  std::string word = take_word(line);
  if (word.empty()) return;
  unsigned ticks = parse_ticks(word);
  ScriptStep step;
  while (!(word = take_word(line)).empty()) parse_word(word, step);
  for (; ticks > 0 || step != step.held(); step = step.held()) {
    step.ticks = static_cast<std::uint16_t>(std::min(ticks, kMostTicksInStep));
    ticks -= step.ticks;
    script.push_back(step);
  }
}

std::string format_step(const ScriptStep& step) {
  std::string line = std::to_string(step.ticks);
  for (const auto& [name, bit] : kControls) {
    if ((step.controls & bit) != 0) line += fmt::format(" {}", name);
  }
  for (const auto& [name, field] : kButtons) {
    if ((step.buttons & field.mask) != 0) line += fmt::format(" button={}", name);
  }
  if (step.turn_right != 0 || step.turn_up != 0) {
    // Eleven digits tell any two angles apart.
    line +=
        fmt::format(" look={:.11g},{:.11g}", to_degrees(step.turn_right), to_degrees(step.turn_up));
  }
  if (step.resolution) {
    line +=
        fmt::format(" resolution={}", engine::kResolutionNames[static_cast<int>(*step.resolution)]);
  }
  if (step.overlay) line += fmt::format(" overlay={}", kOverlays[static_cast<int>(*step.overlay)]);
  if (step.minute) line += " time=" + format_time(*step.minute);
  if (step.lamp) line += fmt::format(" lamp={}", kLamps.at(static_cast<int>(*step.lamp)));
  if (step.mark) line += fmt::format(" mark={},{},{}", step.mark->x, step.mark->y, step.mark->z);
  if (step.drop) line += " drop=" + format_path(*step.drop);
  return line + '\n';
}

}  // namespace

Script parse_script(std::string_view text, std::string_view name,
                    const std::function<void(std::string_view)>& take_comment) {
  const std::string plain = plain_text(Text(text, name).view());
  Script script;
  std::size_t number = 1;
  for (std::size_t start = 0; start < plain.size(); ++number) {
    const std::size_t end = std::min(plain.find('\n', start), plain.size());
    const std::string_view line = std::string_view(plain).substr(start, end - start);
    const std::size_t comment = line.find('#');
    try {
      parse_line(line.substr(0, comment), script);
      if (take_comment && comment != std::string_view::npos) take_comment(line.substr(comment));
    } catch (const std::invalid_argument& error) {
      throw std::runtime_error(fmt::format("{}:{}: {}", name, number, error.what()));
    }
    start = end + 1;
  }
  return script;
}

Script read_script(const OptionalPath& file) {
  return file ? parse_script(read_file(*file), file->string()) : Script{};
}

std::string format_script(const Script& script) {
  std::string text;
  for (const ScriptStep& step : script) text += format_step(step);
  return text;
}

std::string format_hash(std::uint32_t hash) { return fmt::format("{:08x}", hash); }

void append(Script& script, const ScriptStep& step) {
  if (!script.empty() &&
      step == ScriptStep{script.back().controls, step.ticks, script.back().buttons} &&
      script.back().ticks <= kMostTicksInStep - step.ticks) {
    script.back().ticks += step.ticks;
  } else {
    script.push_back(step);
  }
}

}  // namespace host
