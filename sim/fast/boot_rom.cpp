#include "sim/fast/boot_rom.hpp"

#include "sim/embed.hpp"

namespace sim::fast {

EMBED_FILE(boot_rom_image, BOOT_ROM_FILE)

}  // namespace sim::fast
