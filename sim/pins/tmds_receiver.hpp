// One lane of a DVI receiver. It knows only the decoding rules, and nothing of the encoder.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

namespace sim::pins {

class TmdsReceiver {
 public:
  static constexpr unsigned kControl = 0x100;

  // A byte, or kControl plus the two control bits.
  unsigned decode(unsigned symbol) {
    constexpr std::array<unsigned, 4> kControlSymbols = {0x354, 0x0AB, 0x154, 0x2AB};
    for (unsigned bits = 0; bits < kControlSymbols.size(); ++bits) {
      if (symbol != kControlSymbols[bits]) continue;
      disparity_ = 0;
      return kControl | bits;
    }
    disparity_ += 2 * std::popcount(symbol) - 10;
    worst_disparity = std::max(worst_disparity, std::abs(disparity_));
    most_edges = std::max(most_edges, std::popcount((symbol ^ symbol >> 1) & 0x7FU));
    const unsigned chained = (symbol & 0x200) != 0 ? ~symbol : symbol;
    return (chained ^ chained << 1 ^ ((symbol & 0x100) != 0 ? 0 : 0xFE)) & 0xFF;
  }

  int worst_disparity = 0;
  int most_edges = 0;  // among a symbol's 8 data bits

 private:
  int disparity_ = 0;
};

}  // namespace sim::pins
