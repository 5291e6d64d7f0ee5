// stdout and stderr are the serial line, with no buffer.
#include <cstdio>

#include "drivers/uart.hpp"

namespace {

int put(char character, FILE* /*stream*/) {
  uart::send(static_cast<std::uint8_t>(character));
  return static_cast<unsigned char>(character);
}

constexpr FILE serial_output() {
  FILE stream{};
  fdev_setup_stream(&stream, put, nullptr, nullptr, _FDEV_SETUP_WRITE);
  return stream;
}

constinit FILE output = serial_output();

}  // namespace

FILE* const stdout = &output;
FILE* const stderr = &output;
