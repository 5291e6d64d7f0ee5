// The DVI encoder, against a receiver that knows only the decoding rules.
#include <random>
#include <vector>

#include "dvi_encoder/Vdvi_encoder.h"
#include "sim/pins/tmds_receiver.hpp"
#include "tests/display/display_bench.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/waves.hpp"

namespace {

using sim::pins::TmdsReceiver;

// The three lanes' symbols for each video_t.
std::vector<std::uint32_t> encode(const std::vector<std::uint32_t>& video) {
  VerilatedContext context;
  test::Traceable<Vdvi_encoder> encoder(&context);
  std::vector<std::uint32_t> symbols;
  for (std::size_t i = 0; i <= video.size(); ++i) {
    encoder.video_i = i < video.size() ? video[i] : 0;
    encoder.clk_pix_i = 0;
    encoder.eval();
    encoder.clk_pix_i = 1;
    encoder.eval();
    if (i > 0) symbols.push_back(encoder.symbols_o);
  }
  return symbols;
}

}  // namespace

TEST_CASE("DVI lanes decode to the video, stay balanced and have few edges") {
  std::mt19937 random(1);
  std::vector<std::uint32_t> video;
  for (unsigned line = 0; line < 512; ++line) {
    for (unsigned syncs = 0; syncs < 4; ++syncs) video.push_back(syncs * test::kVsync);
    for (unsigned x = 0; x < 200; ++x) {  // every flat grey, then noise
      video.push_back(test::kDviEnable | (line < 256 ? line * 0x010101 : random() & test::kRgb));
    }
  }
  const std::vector<std::uint32_t> symbols = encode(video);

  const unsigned lane = GENERATE(0, 1, 2);
  TmdsReceiver receiver;
  for (std::size_t i = 0; i < video.size(); ++i) {
    const unsigned syncs = ((video[i] & test::kHsync) != 0) | ((video[i] & test::kVsync) != 0) << 1;
    const unsigned wanted = (video[i] & test::kDviEnable) != 0
                                ? video[i] >> 8 * lane & 0xFF
                                : TmdsReceiver::kControl | (lane == 0 ? syncs : 0);
    CAPTURE(lane, i);
    REQUIRE(receiver.decode(symbols[i] >> 10 * lane & 0x3FF) == wanted);
  }
  CHECK(receiver.worst_disparity <= 8);
  CHECK(receiver.most_edges <= 3);
}
