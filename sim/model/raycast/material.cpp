#include "sim/model/raycast/material.hpp"

namespace sim::raycast::inline PACKETS {

FOR_EACH_CPU void find_materials(const Window& window, const Events& events, Materials& materials) {
  const Cells cell = cells_at(events.texel, events.ring);
  const Vector slot = cell.slot(), number = cell.cell_in_chunk();
  const Vector place = slot << 12 | number;
  if (!any(~equal(place, place[0]) | events.in_design)) {
    const std::uint32_t block = window.block_type(slot[0], number[0]);
    const std::uint32_t entry = window.colour_table + 8 * (block & Window::kTypeMask);
    materials = {all(window.read<std::uint32_t>(entry)), all(window.read<std::uint32_t>(entry + 4)),
                 bit_of(all(block), Window::kBuiltBit)};
    return;
  }
  const auto own_type = [&](unsigned i)
                            INLINED_LAMBDA { return window.block_type(slot[i], number[i]); };
  Vector block =
      any(~equal(slot, slot[0])) ? gathered(own_type) : window.block_type(slot[0], number);
  if (any(events.in_design)) {
    const Vector own = window.gather<std::uint16_t>(window.design_cells + events.variant * 1024 +
                                                    2 * texel_in_block(events.texel));
    block = select(events.in_design & ~equal(own, Window::kInherit), own, block);
  }
  const Vector entry = window.colour_table + 8 * (block & Window::kTypeMask);
  materials = {window.gather<std::uint32_t>(entry), window.gather<std::uint32_t>(entry + 4),
               bit_of(block, Window::kBuiltBit)};
}

}  // namespace sim::raycast::inline PACKETS
