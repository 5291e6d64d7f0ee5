// stdout and stderr are the serial line, with no buffer.
#include <cstdio>

#include "drivers/uart.hpp"
#include "runtime/stream.hpp"

namespace {

int put(char character, FILE* /*stream*/) {
  uart::send(static_cast<std::uint8_t>(character));
  return static_cast<unsigned char>(character);
}

constinit FILE output = runtime::make_stream(put, nullptr);

}  // namespace

FILE* const stdout = &output;
FILE* const stderr = &output;
