// Ordinary work through picolibc and libgcc: sorting, strings, 64-bit division and soft floats.
#include <array>
#include <csetjmp>
#include <cstdlib>
#include <cstring>

#include "tests/cpu/programs/console.hpp"

namespace {

std::array<std::int16_t, 600> numbers;
std::array<char, 6000> text;  // larger than the smaller data cache
std::jmp_buf way_out;

std::uint32_t crc32(const void* data, std::size_t size) {
  std::uint32_t crc = ~0U;
  for (std::size_t i = 0; i < size; ++i) {
    crc ^= static_cast<const std::uint8_t*>(data)[i];
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (-(crc & 1) & 0xEDB8'8320);
  }
  return ~crc;
}

void sort() {
  for (std::int16_t& number : numbers) number = static_cast<std::int16_t>(next_random());
  std::qsort(numbers.data(), numbers.size(), sizeof numbers[0], [](const void* a, const void* b) {
    return *static_cast<const std::int16_t*>(a) - *static_cast<const std::int16_t*>(b);
  });
  print("sorted %d to %d, %08lx\n", numbers.front(), numbers.back(),
        crc32(numbers.data(), sizeof numbers));
}

void strings() {
  for (char& character : text) character = static_cast<char>('a' + next_random() % 7);
  text.back() = '\0';
  std::memmove(&text[3], text.data(), 5000);
  const char* found = std::strstr(text.data(), "face");
  print("face at %d, %08lx\n", found == nullptr ? -1 : found - text.data(),
        crc32(text.data(), std::strlen(text.data())));
}

void wide_arithmetic() {
  std::int64_t value = 1;
  for (int i = 0; i < 100; ++i) {
    const auto factor = static_cast<std::int32_t>(next_random());
    value = value % 0x7654'3211 * factor / (factor % 1000 | 1) + next_random();
  }
  print("wide %08lx%08lx\n", static_cast<std::uint32_t>(value >> 32),
        static_cast<std::uint32_t>(value));
}

void floating_point() {
  const double square = next_random() % 1000;
  double root = 1;
  for (int i = 0; i < 12; ++i) root = (root + square / root) / 2;
  print("the root of %g is %.12f\n", square, root);
}

// NOLINTNEXTLINE(misc-no-recursion): deep calls are the point
unsigned ackermann(unsigned m, unsigned n) {
  if (m == 0) return n + 1;
  return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

}  // namespace

int main() {
  sort();
  strings();
  wide_arithmetic();
  floating_point();
  if (setjmp(way_out) == 0) {
    print("ackermann %u\n", ackermann(2, 20 + next_random() % 4));
    std::longjmp(way_out, 1);
  }
  return finish();
}
