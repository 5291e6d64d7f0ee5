#include "sim/fast/boot_rom.hpp"

#include "sim/embed.hpp"

namespace sim::fast {

EMBED_FILE(boot_rom_image)

}  // namespace sim::fast
