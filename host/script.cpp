#include "host/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <stdexcept>
#include <string>

namespace host {
namespace {

// An hour. The game works through every tick, so a slip of the finger could take all day.
constexpr unsigned kMostTicksInLine = 3600 * engine::kTicksPerSecond;

struct Control {
  std::string_view name;
  engine::Controls bit;
};
using namespace engine::control;
constexpr std::array<Control, 13> kControls{{{"forward", kForward},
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
                                             {"look-down", kLookDown}}};

// Drops a byte-order mark, narrows UTF-16, and makes line ends and no-break spaces plain.
std::string plain_text(std::string_view bytes) {
  std::string text;
  if (const bool little = bytes.starts_with("\xFF\xFE"); little || bytes.starts_with("\xFE\xFF")) {
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
      const char low = bytes[little ? i : i + 1], high = bytes[little ? i + 1 : i];
      text += high != 0 ? '?' : low == '\xA0' ? ' ' : low;
    }
  } else {
    text = bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  }
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const bool no_break = rest.starts_with("\xC2\xA0");
    plain += no_break ? ' ' : rest.front() == '\r' ? '\n' : rest.front();
    rest.remove_prefix(no_break || rest.starts_with("\r\n") ? 2 : 1);
  }
  return plain;
}

// Takes the next word off `line`, in lower case. It is empty if there is none.
std::string take_word(std::string_view& line) {
  constexpr std::string_view kSpaces = " \t\f\v";
  line.remove_prefix(std::min(line.find_first_not_of(kSpaces), line.size()));
  std::string word(line.substr(0, line.find_first_of(kSpaces)));
  line.remove_prefix(word.size());
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return word;
}

// The file may not be text at all.
std::string printable(std::string word) {
  constexpr std::size_t kLongest = 24;
  if (word.size() > kLongest) word = word.substr(0, kLongest) + "...";
  std::ranges::replace_if(
      word, [](char c) { return c < ' ' || c > '~'; }, '?');
  return word;
}

unsigned parse_ticks(const std::string& word) {
  unsigned ticks = 0;
  const char* const end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, ticks);
  if (error == std::errc{} && stop == end && ticks <= kMostTicksInLine) return ticks;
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

void parse_line(std::string_view line, Script& script) {
  line = line.substr(0, line.find('#'));
  std::string word = take_word(line);
  if (word.empty()) return;
  unsigned ticks = parse_ticks(word);
  engine::Controls controls = 0;
  while (!(word = take_word(line)).empty()) controls |= parse_control(word);
  while (ticks > 0) {
    script.push_back({controls, static_cast<std::uint16_t>(std::min(ticks, 0xFFFFU))});
    ticks -= script.back().ticks;
  }
}

}  // namespace

Script parse_script(std::string_view text, std::string_view name) {
  const std::string plain = plain_text(text);
  Script script;
  std::size_t number = 1;
  for (std::size_t start = 0; start < plain.size(); ++number) {
    const std::size_t end = std::min(plain.find('\n', start), plain.size());
    try {
      parse_line(std::string_view(plain).substr(start, end - start), script);
    } catch (const std::invalid_argument& error) {
      throw std::runtime_error(fmt::format("{}:{}: {}", name, number, error.what()));
    }
    start = end + 1;
  }
  return script;
}

}  // namespace host
