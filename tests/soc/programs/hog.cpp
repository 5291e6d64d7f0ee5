// Takes all of the SDRAM's time that it can: keeps the raycaster drawing, and makes loads and
// stores that each miss the cache and open another row.
#include <cstdint>

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

int main() {
  constexpr std::uint32_t kScratch = regs::ram::kBase + 0x1E0'0000, kScratchMask = 0xF'FFFC;
  for (std::uint32_t offset = 0;; mmio::write32(regs::raycaster::kCommand, 1)) {
    for (unsigned access = 0; access < 64; ++access) {
      offset = (offset + 0x1234) & kScratchMask;
      if (access % 8 == 0) {
        mmio::read32(kScratch + offset);
      } else {
        mmio::write32(kScratch + offset, offset);
      }
    }
  }
}
