// A stream of picolibc's over two functions. Its own macro for that is not C++.
#pragma once

#include <cstdio>

namespace runtime {

// Either may be null.
constexpr FILE make_stream(int (*put)(char, FILE*), int (*get)(FILE*)) {
  FILE stream{};
  stream.put = put;
  stream.get = get;
  stream.flags = (put != nullptr ? _FDEV_SETUP_WRITE : 0) | (get != nullptr ? _FDEV_SETUP_READ : 0);
  return stream;
}

}  // namespace runtime
