// Lines, words and numbers, as the programs that write meshes spell them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "host/support/text.hpp"
#include "host/volume/refusal.hpp"

namespace volume::mesh {

using host::Text;

// They may end in LF, CR or both.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }
  std::string_view take();
  // Of the line that was last taken, from 1.
  std::uint64_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::uint64_t number_ = 0;
};

// Control characters, no-break spaces and byte-order marks count as spaces.
std::string_view trimmed(std::string_view text);
// Empty if there is none left.
std::string_view take_word(std::string_view& text);
inline std::string_view first_word(std::string_view text) { return take_word(text); }

std::string lower_case(std::string_view text);
// Whether it is `keyword`, which is in lower case, in either case.
bool is(std::string_view word, std::string_view keyword);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> keywords);
std::string_view without_quotes(std::string_view name);
// Whether it has a zero byte, other than as padding at its end.
bool is_binary(std::string_view text);

// As C, Fortran or a locale with a decimal comma writes it. It may be infinite or NaN.
std::optional<double> number_in(std::string_view word);
// The cause to give for a word of the last line.
std::string not_a_number(const Lines& lines, std::string_view word);
// Refuses a word that is not a number.
double number_on(const Lines& lines, std::string_view word);

// Enough of a file's start to recognise it by.
inline constexpr std::size_t kSniffed = 1 << 16;

}  // namespace volume::mesh
