// memset() and memcpy() a word at a time. The C library's take a byte at a time, and the compiler
// calls them for every large structure.
#include <cstddef>
#include <cstdint>

namespace {

using Word [[gnu::may_alias]] = std::uint32_t;

bool is_aligned(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % sizeof(Word) == 0;
}

}  // namespace

extern "C" void* memset(void* to, int value, std::size_t size) {
  auto* byte = static_cast<std::uint8_t*>(to);
  for (; size > 0 && !is_aligned(byte); --size) *byte++ = value;
  const Word pattern = static_cast<std::uint8_t>(value) * 0x0101'0101U;
  auto* word = reinterpret_cast<Word*>(byte);
  for (; size >= 4 * sizeof(Word); size -= 4 * sizeof(Word), word += 4) {
    word[0] = word[1] = word[2] = word[3] = pattern;
  }
  for (byte = reinterpret_cast<std::uint8_t*>(word); size > 0; --size) *byte++ = value;
  return to;
}

extern "C" [[gnu::hot]] void* memcpy(void* to, const void* from, std::size_t size) {
  auto* out = static_cast<std::uint8_t*>(to);
  const auto* in = static_cast<const std::uint8_t*>(from);
  if (is_aligned(out) && is_aligned(in)) {
    for (; size >= sizeof(Word); size -= sizeof(Word), out += sizeof(Word), in += sizeof(Word)) {
      *reinterpret_cast<Word*>(out) = *reinterpret_cast<const Word*>(in);
    }
  }
  for (; size > 0; --size) *out++ = *in++;
  return to;
}
