#include "host/volume/formats/mesh/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace volume::mesh {
namespace {

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

// The length of the space that the text starts with, or 0.
std::size_t space_at(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) return first <= ' ' ? 1 : 0;
  return text.starts_with("\xC2\xA0") ? 2 : text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

void skip_spaces(std::string_view& text) {
  while (!text.empty() && space_at(text) != 0) text.remove_prefix(space_at(text));
}

std::optional<double> plain_number(std::string_view word) {
  double value = 0;
  const char* const end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value);
  if (stop != end || word.empty()) return std::nullopt;
  if (error != std::errc::result_out_of_range) return value;
  return word.find('-', 1) != std::string_view::npos ? 0 : INFINITY;
}

}  // namespace

std::string_view Lines::take() {
  const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(rest_.begin(), end);
  rest_.remove_prefix(line.size());
  if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  ++number_;
  return line;
}

std::string_view trimmed(std::string_view text) {
  skip_spaces(text);
  while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ') text.remove_suffix(1);
  return text;
}

std::string_view take_word(std::string_view& text) {
  skip_spaces(text);
  const char* const start = text.data();
  while (!text.empty() && space_at(text) == 0) text.remove_prefix(1);
  return {start, text.data()};
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

bool is(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {}, lower);
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> keywords) {
  return std::ranges::any_of(keywords, [&](std::string_view keyword) { return is(word, keyword); });
}

std::string_view without_quotes(std::string_view name) {
  const bool quoted = name.size() >= 2 && name.front() == '"' && name.back() == '"';
  return quoted ? name.substr(1, name.size() - 2) : name;
}

bool is_binary(std::string_view text) { return trimmed(text).find('\0') != std::string_view::npos; }

std::optional<double> number_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  if (const auto value = plain_number(word)) return value;
  // Microsoft's C library wrote 1.#INF, -1.#IND and 1.#QNAN.
  if (word.starts_with("1.#") || word.starts_with("-1.#")) return NAN;
  std::string spelling = lower_case(word);
  if (spelling.ends_with(',') || spelling.ends_with('f')) spelling.pop_back();
  std::ranges::replace(spelling, ',', '.');
  std::ranges::replace(spelling, 'd', 'e');
  return plain_number(spelling);
}

std::string not_a_number(const Lines& lines, std::string_view word) {
  return word.empty()
             ? fmt::format("it is truncated or damaged: line {} lacks a number", lines.number())
             : fmt::format("line {}: '{}' is not a number", lines.number(), printable(word));
}

double number_on(const Lines& lines, std::string_view word) {
  if (const auto value = number_in(word)) return *value;
  throw Refusal(not_a_number(lines, word));
}

}  // namespace volume::mesh
