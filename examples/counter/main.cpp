// Simulates the counter for a few frames, and writes the last to standard output as a PNG.
#include <exception>
#include <iostream>

#include "examples/counter/bench.hpp"
#include "host/run/screen_files.hpp"

int main() try {
  constexpr int kFrames = 11;
  VerilatedContext context;
  counter::Bench bench(context);
  for (int frame = 1; frame < kFrames; ++frame) bench.next_frame();
  host::print_now(host::encode_png(bench.next_frame()));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "counter: " << error.what() << '\n';
  return 1;
}
