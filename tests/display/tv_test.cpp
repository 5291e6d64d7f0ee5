// RASTER=tv at the DVI pins, against a television that takes only 640x480.
#include <random>

#include "sim/pins/dvi_monitor.hpp"
#include "sim/pins/violation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/power_up.hpp"
#include "tv/Vtv.h"

namespace {

// `lag` is of the pixel clock, in bits on the wire.
void show(const sim::Frame& picture, unsigned lag, sim::pins::DviMonitor& monitor) {
  test::RandomPowerUp context(lag + 1);
  Vtv design(&context);
  for (unsigned bit = 0; monitor.frames() == 0; ++bit) {
    design.clk_dvi_i = bit % 2 < 1;
    design.clk_tv_i = bit % 10 < 5;
    design.clk_pix_i = (bit + lag) % 8 < 4;
    design.eval();
    if ((bit + lag) % 8 == 0) {
      design.rst_i = bit < 200;
      const bool inside = design.x_o < sim::Frame::kWidth && design.y_o < sim::Frame::kHeight;
      design.rgb_i = inside ? picture.at(design.x_o, design.y_o) : 0;
    }
    monitor.take_bits(design.dvi_o);
    if (bit > 10'000'000) FAIL("no frame came");
  }
}

}  // namespace

TEST_CASE("a television decodes the TV raster as 640x480, with every column in it") {
  sim::Frame picture;
  std::mt19937 random(1);
  for (sim::Frame::Pixel& pixel : picture.pixels) pixel = random() & 0xFFFFFF;
  sim::pins::DviMonitor television(sim::pins::kCta640x480);
  show(picture, GENERATE(0, 3), television);

  int worst = 0;
  for (unsigned y = 0; y < sim::Frame::kHeight; ++y) {
    for (unsigned x = 0; x < 640; ++x) {
      const unsigned left = x + x / 4, quarters = std::array{3, 2, 2, 1}.at(x % 4);
      for (const unsigned shift : {0, 8, 16}) {
        const auto part = [shift](sim::Frame::Pixel pixel) { return pixel >> shift & 0xFF; };
        const unsigned sum =
            quarters * part(picture.at(left, y)) + (4 - quarters) * part(picture.at(left + 1, y));
        worst = std::max(worst,
                         std::abs(static_cast<int>(sum / 4 - part(television.frame().at(x, y)))));
      }
    }
  }
  CHECK(worst <= 1);

  sim::pins::DviMonitor monitor(sim::pins::kVesa800x600);
  CHECK_THROWS_AS(show(picture, 0, monitor), sim::pins::Violation);
}
