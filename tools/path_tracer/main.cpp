// Draws a scene as the screen would show it with exact light, at half resolution, for the gallery.
// Usage: path-tracer SCENE X Y Z PATHS >PICTURE.png
#include <iostream>

#include "host/run/screen_files.hpp"
#include "tools/path_tracer/path_tracer.hpp"

int main(int count, char** arguments) try {
  if (count != 6) throw std::invalid_argument("give a scene, an eye, and the paths for each pixel");
  const path_tracer::Scene scene(arguments[1]);
  const path_tracer::Vector eye{std::stod(arguments[2]), std::stod(arguments[3]),
                                std::stod(arguments[4])};
  const int paths = std::stoi(arguments[5]), width = sim::Frame::kWidth;
  sim::Frame frame;
  for (int n = 0; n < std::ssize(frame.pixels); ++n) {
    const int x = n % width, y = n / width;
    if ((x | y) % 2 != 0) {
      frame.pixels[n] = frame.pixels[(y & ~1) * width + (x & ~1)];
      continue;
    }
    for (const double level : scene.colour_of(eye, x, y, 2, paths)) {
      frame.pixels[n] = frame.pixels[n] << 8 | static_cast<unsigned>(level);
    }
  }
  std::cout << host::encode_png(frame);
} catch (const std::exception& error) {
  std::cerr << "path-tracer: " << error.what() << '\n';
  return 1;
}
