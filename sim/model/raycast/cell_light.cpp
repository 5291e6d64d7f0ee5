#include "sim/model/raycast/cell_light.hpp"

#include "sim/model/raycast/colour.hpp"

namespace sim::raycast::inline PACKETS {
namespace {

constexpr std::uint32_t kOpenSky = 15;
constexpr unsigned kBounceBit = 2, kSkyBit = 28;  // in a descriptor

// From eighths of a level to 256ths.
INLINED Vector lamp_light(const Vector& level) { return level * (level + 64) * 189 >> 14; }

// Each byte of a page's word has one bit of eight levels.
INLINED Vector level_in(const Vector& word, const Vector& number) {
  return (word >> number & 0x0101'0101) * 0x0102'0408 >> 24;
}

INLINED Vector descriptors_of(const Window& window, const Vector& slot) {
  const Vector address = window.light_table + 4 * slot;
  return any(~equal(slot, slot[0])) ? window.gather<std::uint32_t>(address)
                                    : all(window.read<std::uint32_t>(address[0]));
}

// One cell's whole levels.
struct Reading {
  Mask in_page, has_lamps;
  Vector sky, place, address, word;

  // With lamps, four cells take 2^`lamp_bits` bytes.
  INLINED Reading(const Window& window, const Vector& descriptor, const Cells& cell,
                  unsigned lamp_bits)
      : in_page(bit_of(descriptor, 0)),
        has_lamps(in_page & bit_of(descriptor, 1)),
        place((cell.y & 15) << 8 | (cell.z & 15) << 4 | (cell.x & 15)),
        address((descriptor & ~15U) + select(has_lamps, place >> 2 << lamp_bits, place >> 3 << 2)),
        word(window.gather<std::uint32_t>(address & in_page)) {
    sky = select(in_page, level_in(word, place & (7 + 4 * has_lamps)), descriptor >> kSkyBit);
  }

  INLINED Vector red() const { return level_in(word, place % 4 + 4) & has_lamps; }
  INLINED Triple lamps(const Window& window) const {
    const Vector next = window.gather<std::uint32_t>((address + 4) & has_lamps) & has_lamps;
    return {level_in(next, place % 4 + 4), level_in(next, place % 4), red()};
  }
};

constexpr unsigned kPlainLampBits = 2, kColouredLampBits = 3;

// Where a point lies between the middles of the four nearest cells.
struct Weights {
  Vector u, v;  // in 16ths; both are 0 where the light is not smoothed

  // A neighbour that is more than three levels apart is behind a wall, and counts as no different.
  INLINED Vector blend(const Vector& front, const Vector& beside_u, const Vector& beside_v,
                       const Vector& corner) const {
    const auto is_near = [](const Vector& rise) INLINED_LAMBDA { return less(rise * rise, 10); };
    const Vector rise_u = beside_u - front, rise_v = beside_v - front, rise = corner - front;
    const Mask near_u = is_near(rise_u), near_v = is_near(rise_v);
    const Vector twist = rise - rise_u - rise_v;
    const Mask twists = near_u & near_v & is_near(rise) & equal(twist * twist, 1);
    const Vector slopes = (rise_u * u & near_u) + (rise_v * v & near_v);
    return (16 * front + slopes + (twist * (u * v >> 4) & twists) + 1) >> 1;
  }
};

INLINED void keep_to_faces(const Mask& has_face, CellLight& light) {
  light.sky = select(has_face, light.sky, all(CellLight::kFull));
  light.is_sheltered = any(~equal(light.sky, CellLight::kFull));
  for (unsigned channel = 0; light.has_lamps && channel < 3; ++channel) {
    light.lamps[channel] &= has_face;
  }
}

INLINED void smooth(const Window& window, const Events& events, const Mask& wanted,
                    const Cells& cell, const Vector& descriptor, const Reading& front,
                    CellLight& light) {
  Triple place, step;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    place[axis] = (events.texel[axis] << 3 | events.within[axis]) >> events.ring;
    step[axis] = (~bit_of(place[axis], 5) | 1) & wanted;
  }
  const auto from_middle = [&](const Vector& along) INLINED_LAMBDA {
    return (along >> 2 ^ ~bit_of(along, 5)) & 7 & wanted;
  };
  const Weights weights{from_middle(events.u(place)), from_middle(events.v(place))};
  const Mask across_x = events.is_across(kX), across_y = events.is_across(kY);
  const auto beside = [&](const Mask& along_u, const Mask& along_v) INLINED_LAMBDA {
    const Cells next{cell.ring, cell.x + (step[kX] & along_u & ~across_x),
                     cell.y + (step[kY] & along_v & ~across_y),
                     cell.z + (step[kZ] & ((along_u & across_x) | (along_v & across_y)))};
    const bool straddles =
        any(bit_of((next.x ^ cell.x) | (next.y ^ cell.y) | (next.z ^ cell.z), 4));
    return Reading(window, straddles ? descriptors_of(window, next.slot()) : descriptor, next,
                   kColouredLampBits);
  };
  const Reading beside_u = beside(wanted, Mask{}), beside_v = beside(Mask{}, wanted),
                corner = beside(wanted, wanted);
  light.sky = weights.blend(front.sky, beside_u.sky, beside_v.sky, corner.sky);
  light.has_lamps =
      any(front.has_lamps | beside_u.has_lamps | beside_v.has_lamps | corner.has_lamps);
  if (!light.has_lamps) return;
  const std::array lamps{front.lamps(window), beside_u.lamps(window), beside_v.lamps(window),
                         corner.lamps(window)};
  for (unsigned i = 0; i < 3; ++i) {
    light.lamps[i] = lamp_light(weights.blend(lamps[0][i], lamps[1][i], lamps[2][i], lamps[3][i]));
  }
}

INLINED void add_bounce(const Window& window, const Mask& wanted, const Cells& cell,
                        CellLight& light) {
  constexpr std::uint32_t kFirstSheetOfChunks = 384, kSheets = 8192;
  const auto read = [&](const Vector& sheet, const Vector& place) INLINED_LAMBDA {
    const Vector address = window.light_table + 128 * (sheet % kSheets) + 2 * (place % 64);
    return window.gather<std::uint16_t>(address & wanted);
  };
  const Vector slot = cell.slot(), number = cell.cell_in_chunk();
  const Vector colour =
      read(read(read(kFirstSheetOfChunks + slot / 64 % 128, slot), number / 64), number) & wanted;
  for (unsigned channel = 0; channel < 3; ++channel) {
    const Vector direct = light.has_lamps ? light.lamps[channel] : Vector{};
    light.lamps[channel] = at_most(direct + level_of(colour, channel), 255);
  }
  light.has_lamps = true;
}

}  // namespace

FOR_EACH_CPU void find_smooth_light(const Settings& settings, const Window& window,
                                    const Events& events, CellLight& light) {
  const Mask has_face = events.has_face();
  const Cells cell = cells_at(events.front, events.front_ring() & has_face);
  const Vector descriptor = descriptors_of(window, cell.slot());
  constexpr std::uint32_t kTelling = 15U << kSkyBit | 1 << kBounceBit | 1;
  light.is_sheltered = light.has_lamps = false;
  light.smoothed = light.bounced = 0;
  light.in_page = Mask{};
  if (!any(has_face & ~equal(descriptor & kTelling, kOpenSky << kSkyBit))) return;

  const Reading front(window, descriptor, cell, kColouredLampBits);
  const Mask smoothed =
      has_face & front.in_page & equal(events.ring, settings.first_ring) & ~events.at_seam;
  if (any(smoothed)) {
    smooth(window, events, smoothed, cell, descriptor, front, light);
  } else {
    light.sky = front.sky << 3;
    light.has_lamps = any(front.has_lamps);
    const Triple lamps = light.has_lamps ? front.lamps(window) : Triple{};
    for (unsigned channel = 0; channel < 3; ++channel)
      light.lamps[channel] = lamp_light(lamps[channel] << 3);
  }
  const Mask bounces = has_face & bit_of(descriptor, kBounceBit);
  if (any(bounces)) add_bounce(window, bounces, cell, light);
  light.in_page = has_face & front.in_page;
  light.smoothed = count(smoothed);
  light.bounced = count(bounces);
  keep_to_faces(has_face, light);
}

// At a seam the cell in front is in another ring, and the chunk's own sky stands in for it.
FOR_EACH_CPU void find_plain_light(const Window& window, const Events& events, CellLight& light) {
  constexpr std::array<std::uint32_t, 3> kWarmth{3, 1, 0};  // the levels that each channel lacks
  const Mask has_face = events.has_face();
  const Mask is_inner =
      events.in_design & ~is_zero((events.normal(events.texel) ^ events.positive) & 7);
  const Vector step = (~events.positive | 1) & ~is_inner & ~events.at_seam;
  Cells cell = cells_at(events.texel, events.ring & has_face);
  cell.x += step & events.is_across(kX);
  cell.y += step & events.is_across(kY);
  cell.z += step & events.is_across(kZ);
  const Vector descriptor = descriptors_of(window, cell.slot()) & ~(events.at_seam & 1);
  const Reading front(window, descriptor, cell, kPlainLampBits);
  light.sky = front.sky << 3;
  light.has_lamps = any(front.has_lamps);
  for (unsigned channel = 0; channel < 3; ++channel) {
    light.lamps[channel] = lamp_light(not_negative(front.red() - kWarmth[channel]) << 3);
  }
  keep_to_faces(has_face, light);
}

}  // namespace sim::raycast::inline PACKETS
