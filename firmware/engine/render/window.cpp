#include "engine/render/window.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr std::uint32_t kFormMask = 3;
constexpr std::uint32_t kOpenSky = 0xF000'0000;  // in the light table
constexpr std::size_t kBytesWithBounce = 448 << 10, kMostBytesWithBounce = 1 << 20;  // likewise
constinit const BlockTable kBuiltIn;
constexpr std::size_t kLeastBesideCustoms = 3 << 20;  // bytes for materials
constexpr unsigned kSparePagesForLight = 14;
// Of the room for materials, by ring.
constexpr std::array<std::size_t, kMostRings> kShares{17, 11, 12, 12, 9, 4};

constexpr std::uint32_t uniform_descriptor(Block block) { return std::uint32_t{block} << 16; }

constexpr bool is_stream(Block cube) { return depth_of(cube) < Liquid::kFull; }
// Whether it is drawn round a custom block, which is either dry or under water.
constexpr bool is_deep(Block cube) { return depth_of(cube) > Liquid::kFull / 2; }

// The block that most pillars end in, which is what shows from far away.
Block commonest_top(const Chunk& chunk) {
  std::array<std::uint16_t, Chunk::kIndexMask + 1> votes{};
  for (int i = 0; i < kChunkArea; ++i) {
    const Chunk::Pillar& pillar = chunk.pillar(i % kChunkSide, i / kChunkSide);
    int y = kChunkSide - 1;
    while (y > 0 && pillar[y] == 0) --y;
    if (pillar[y] != 0) ++votes[pillar[y] & Chunk::kIndexMask];
  }
  return chunk.palette()[std::ranges::max_element(votes) - votes.begin()];
}

// Which lines of materials collide in the raycaster's cache goes by their addresses, and shows in
// its speed. So they do not move with the program's size, where there is room to spare.
constexpr std::uint32_t alignment_for(int rings) {
  return rings > 2 ? 64 << 10 : Arena::kLineBytes;
}

Arena& aligned(Arena& arena, std::uint32_t bytes) {
  arena.take<std::uint8_t>(-arena.address_of(arena.take<std::uint8_t>(0).data()) % bytes);
  return arena;
}

}  // namespace

int Window::slots_in(int rings) { return std::min(rings, kStoredRings + 1) * kSlotsPerRing; }

std::size_t Window::fixed_bytes(int rings) {
  constexpr std::size_t kPerSlot = (1 + kChildren) * sizeof(Node) + 2 * sizeof(std::uint32_t);
  return slots_in(rings) * kPerSlot + sizeof next_regions_ + kMostBlockTypes * sizeof(ColourEntry) +
         kSlotsPerRing * sizeof(std::uint32_t) + alignment_for(rings) - Arena::kLineBytes +
         (has_bounce(rings) ? kBytesWithBounce : 0);
}

[[gnu::cold]] Window::Window(Arena& arena, int rings, const Fitted& fitted)
    : arena_(arena),
      textured_(fitted.has(regs::raycaster::kEffectsTextures)),
      shuns_palettes_(rings > 2 && fitted.has_light() &&
                      !fitted.has(regs::raycaster::kEffectsLight)),
      region_nodes_(aligned(arena, alignment_for(rings)).take<Node>(kMostRings * kRegionsPerRing)),
      chunk_nodes_(arena.take<Node>(slots_in(rings))),
      brick_nodes_(arena.take<Node>(slots_in(rings) * kChildren)),
      chunk_table_(arena.take<std::uint32_t>(slots_in(rings))),
      colour_table_(arena.take<ColourEntry>(kMostBlockTypes)),
      normal_table_(arena.take<std::uint32_t>(
          fitted.has(regs::raycaster::kEffectsNormals) ? kSlotsPerRing : 0)) {
  std::ranges::fill(normal_table_, 0);
  if (fitted.has(regs::raycaster::kEffectsCustoms) &&
      arena.bytes_left() >= CustomPages::kBytes + kLeastBesideCustoms) {
    customs_ = CustomPages(arena);
  }
  // The finest ring's materials follow it, so that it can grow into their room.
  light_table_ =
      arena.take<std::uint32_t>(has_bounce(rings, fitted) ? kBytesWithBounce / 4 : slots_in(rings));
  std::ranges::fill(light_table_.first(slots_in(rings)), kOpenSky);
  if (rings == 2) spare_rows_ = SpareRows(brick_nodes_.first(kSlotsPerRing * kChildren));
  const auto share_of = [rings](int ring) -> std::size_t {
    return rings >= kStoredRings ? kShares[ring] : 1;
  };
  std::size_t shares = 0;
  for (int ring = 0; ring < rings; ++ring) shares += share_of(ring);
  const std::size_t lines_in_a_share = arena.bytes_left() / Arena::kLineBytes / shares;
  for (int ring = 0; ring < rings; ++ring) {
    pools_[ring] = MaterialPool(arena.take<std::uint32_t>(4 * lines_in_a_share * share_of(ring)));
  }
  set_types(kBuiltIn);
  next_regions_.fill(uniform_node(kAbsent));
  publish();
}

void Window::set_types(const BlockTable& types) {
  types_ = &types;
  customs_.set_types(types);
  std::ranges::fill(colour_table_, colour_entry(built_in_type(kBuiltInTypes)));
  for (int type = 0; type < types.size(); ++type) colour_table_[type] = colour_entry(types[type]);
  for (int shade = 0; shade < kDistantGrass.count; ++shade) {
    colour_table_[kDistantGrass.shade(shade)] = distant_grass_entry(shade);
  }
}

// The larger forms fill a lent page exactly, so they leave the end of a ring's own room to the
// palettes.
std::uint32_t* Window::allocate(int ring, unsigned slot, Form form) {
  MaterialPool& pool = pools_[ring];
  const bool borrows_first = form != Form::kPalette && pool.is_nearly_full(form);
  if (std::uint32_t* const own = borrows_first ? nullptr : pool.allocate(form)) return own;
  const int z = static_cast<int>(slot) / kSide % kSide;
  if (ring == 0 && form != Form::kDirect && spare_rows_.pages_left(z) > kSparePagesForLight) {
    return spare_rows_.take(z, true);
  }
  std::uint32_t* const lent = loans_.allocate(form);
  return lent != nullptr ? lent : pool.allocate(form);
}

void Window::release(int ring, std::uint32_t* materials, Form form) {
  if (pools_[ring].holds(materials)) return pools_[ring].release(materials, form);
  if (spare_rows_.holds(materials)) return spare_rows_.give_back(materials, true);
  loans_.release(materials, form);
}

Arena Window::give_up(int ring, std::size_t bytes) {
  std::uint32_t* const words = pools_[ring].give_up(bytes / sizeof(std::uint32_t));
  return {{reinterpret_cast<std::uint8_t*>(words), bytes}, arena_.address_of(words)};
}

[[gnu::cold]] void Window::widen_light_table() {
  const std::span unused = pools_[0].unused();
  if (unused.data() != light_table_.data() + light_table_.size()) return;
  const std::size_t words = std::min(unused.size(), kMostBytesWithBounce / 4 - light_table_.size());
  pools_[0].give_up(words);
  light_table_ = {light_table_.data(), light_table_.size() + words};
}

Window::Tables Window::tables() const {
  const auto address_if_any = [this](const void* table) {
    return table == nullptr ? 0 : arena_.address_of(table);
  };
  return {arena_.address_of(region_nodes_.data()), arena_.address_of(chunk_nodes_.data()),
          arena_.address_of(brick_nodes_.data()),  arena_.address_of(chunk_table_.data()),
          arena_.address_of(colour_table_.data()), address_if_any(customs_.pages()),
          address_if_any(customs_.design_cells()), arena_.address_of(light_table_.data()),
          arena_.address_of(normal_table_.data())};
}

std::size_t Window::material_bytes() const {
  std::size_t bytes = 0;
  for (const MaterialPool& pool : pools_) bytes += pool.bytes_in_use();
  return bytes + loans_.bytes_in_use();
}

std::optional<Kind> Window::kind_at(Int3 block) const {
  const ChunkAddress address = ChunkAddress::holding(block, 0);
  const unsigned kind = child_of(region_nodes_[region_of(address)], morton(address.at));
  if (kind == kAbsent) return std::nullopt;
  return kind == kMixed ? kind_in(slot_of(address), cell_number(block)) : static_cast<Kind>(kind);
}

Kind Window::kind_in(unsigned slot, unsigned cell) const {
  const unsigned brick = cell / kChildren;
  unsigned kind = child_of(chunk_nodes_[slot], brick);
  if (kind == kMixed) kind = child_of(brick_nodes_[slot * kChildren + brick], cell % kChildren);
  return static_cast<Kind>(kind);
}

Block Window::type_at(Int3 block) const {
  return materials_in(slot_of(ChunkAddress::holding(block, 0))).at(cell_number(block));
}

Window::Materials Window::materials_in(unsigned slot) const {
  const std::uint32_t descriptor = chunk_table_[slot];
  const auto form = static_cast<Form>(descriptor & kFormMask);
  return {form, static_cast<Block>(descriptor >> 16),
          form == Form::kUniform ? nullptr : arena_.words_at(descriptor & ~kFormMask)};
}

bool Window::is_tangible(Int3 block) const {
  const Kind kind = kind_at(block).value_or(Kind::kEmpty);
  if (kind <= Kind::kSolid) return kind == Kind::kSolid;
  // Glass has water's kind, and a stream a custom block's.
  return types_->kind_of(type_at(block)) == Kind::kSolid;
}

// The kind that it gives its cell, if any. One whose shape cannot be had is a cube, or left out.
[[gnu::noinline]] std::optional<Kind> Window::admit_custom(unsigned slot, unsigned cell,
                                                           const Custom& custom, bool wet) {
  if (slot < kSlotsPerRing && customs_.add(slot, cell, custom, wet)) return Kind::kCustom;
  if (!types_->shows_as_cube(custom)) return std::nullopt;
  return types_->optical_kind(custom.block);
}

// A stream is drawn as a custom block, where there are any, and else as a cube.
[[gnu::noinline]] bool Window::admit_stream(unsigned slot, unsigned cell, Block cube) {
  return slot < kSlotsPerRing &&
         customs_.add(slot, cell, shallow(still_type_of(cube), depth_of(cube)), false);
}

void Window::store_streams(unsigned slot, const Chunk& chunk, Node& node) {
  if (slot >= kSlotsPerRing || customs_.pages() == nullptr) return;
  if (!chunk.overflowed() && std::ranges::none_of(chunk.palette(), is_stream)) return;
  for (Int3 at; at.z < kChunkSide; ++at.z) {
    for (at.x = 0; at.x < kChunkSide; ++at.x) {
      for (at.y = 0; at.y < kChunkSide; ++at.y) {
        const Block cube = chunk.block(at);
        if (!is_stream(cube) || !admit_stream(slot, cell_number(at), cube)) continue;
        set_kind(slot, node, cell_number(at), Kind::kCustom);
      }
    }
  }
}

// `node` is the chunk's.
void Window::set_kind(unsigned slot, Node& node, unsigned cell, Kind kind) {
  const unsigned number = cell / kChildren, value = static_cast<unsigned>(kind);
  Node& stored = brick_nodes_[slot * kChildren + number];
  const unsigned whole = child_of(node, number);
  Node brick = whole == kMixed ? stored : uniform_node(whole);
  set_child(brick, cell % kChildren, value);
  const bool mixed = value == kMixed || !is_uniform(brick, value);
  if (mixed) stored = brick;
  set_child(node, number, mixed ? kMixed : value);
}

Node Window::store_nodes(unsigned slot, const Chunk& chunk) {
  Node node = encode_nodes(chunk, brick_nodes_.subspan(slot * kChildren).first<kChildren>());
  store_streams(slot, chunk, node);
  for (const Custom& custom : chunk.customs()) {
    const Int3 at = cell_of(custom);
    const unsigned cell = cell_number(at);
    const bool wet =
        static_cast<Kind>(chunk.pillar(at.x, at.z)[at.y] >> Chunk::kIndexBits) == Kind::kWater &&
        is_deep(chunk.block(at));
    if (const auto kind = admit_custom(slot, cell, custom, wet)) set_kind(slot, node, cell, *kind);
  }
  return node;
}

void Window::admit(const ChunkAddress& address, const Node& node, std::uint32_t descriptor) {
  chunk_nodes_[slot_of(address)] = node;
  chunk_table_[slot_of(address)] = descriptor;
  ++chunks_present_;
  finish_patches(address);
}

// A region node has no way to say "all solid": that value means absent.
void Window::finish_patches(const ChunkAddress& address) {
  unsigned summary = kMixed;
  for (const Kind kind : {Kind::kEmpty, Kind::kWater}) {
    const auto value = static_cast<unsigned>(kind);
    if (is_uniform(chunk_nodes_[slot_of(address)], value)) summary = value;
  }
  Node& region = next_regions_[region_of(address)];
  if (child_of(region, morton(address.at)) == summary) return;
  set_child(region, morton(address.at), summary);
  changed_rings_ |= 1U << address.ring;
}

// The material of a cell of air is never read.
[[gnu::section(".text.patches"), gnu::flatten]] Window::Patch Window::patch(
    const ChunkAddress& address, unsigned index, const Contents& contents) {
  const unsigned slot = slot_of(address), cell = cell_number(cell_at_index(index));
  Kind kind = types_->optical_kind(contents.cube);
  Block block = shown_as(address.ring, contents.cube);
  if (const auto& custom = contents.custom) {
    kind = admit_custom(slot, cell, *custom, kind == Kind::kWater && is_deep(contents.cube))
               .value_or(kind);
    block = shown_block(*custom);
  } else if (is_stream(contents.cube) && admit_stream(slot, cell, contents.cube)) {
    kind = Kind::kCustom;
  }
  const Patch result =
      kind == Kind::kEmpty ? Patch::kDone : set_material(address.ring, slot, cell, block);
  set_kind(slot, chunk_nodes_[slot], cell, kind);
  return result;
}

Window::Patch Window::set_material(int ring, unsigned slot, unsigned cell, Block block) {
  std::uint32_t& descriptor = chunk_table_[slot];
  for (Patch result = Patch::kDone;; result = Patch::kWidened) {
    const auto form = static_cast<Form>(descriptor & kFormMask);
    if (form != Form::kUniform) {
      if (put_material(arena_.words_at(descriptor & ~kFormMask), form, cell, block)) return result;
    } else if (is_uniform(chunk_nodes_[slot], static_cast<unsigned>(Kind::kEmpty))) {
      descriptor = uniform_descriptor(block);
    }
    if (descriptor == uniform_descriptor(block)) return result;
    if (!widen(ring, slot)) return Patch::kNoRoom;
  }
}

// From the uniform form to the palette's, or from any other to the direct one.
[[gnu::noinline]] bool Window::widen(int ring, unsigned slot) {
  std::uint32_t& descriptor = chunk_table_[slot];
  const auto old_form = static_cast<Form>(descriptor & kFormMask);
  const bool was_uniform = old_form == Form::kUniform;
  const Form form = was_uniform ? Form::kPalette : Form::kDirect;
  std::uint32_t* const words = allocate(ring, slot, form);
  if (words == nullptr) return false;
  if (was_uniform) {
    fill_palette_form(shown_as(ring, static_cast<Block>(descriptor >> 16)), words);
  } else {
    std::uint32_t* const old = arena_.words_at(descriptor & ~kFormMask);
    to_direct_form(old_form, old, words);
    release(ring, old, old_form);
  }
  descriptor = arena_.address_of(words) | static_cast<std::uint32_t>(form);
  return true;
}

void Window::store(const ChunkAddress& address, Block filling) {
  admit(address, uniform_node(static_cast<unsigned>(types_->optical_kind(filling))),
        uniform_descriptor(filling));
}

bool Window::store(const ChunkAddress& address, const Chunk& chunk) {
  std::array<Block, Chunk::kIndexMask + 1> room;
  const std::span shown = std::span(room).first(chunk.palette().size());
  std::ranges::transform(chunk.palette(), shown.begin(),
                         [&](Block block) { return shown_as(address.ring, block); });
  Form form = form_for(chunk, shown);
  if (form == Form::kPalette && shuns_palettes_ && address.ring == 0 && pools_[0].is_half_empty() &&
      wide_form_for(chunk) == Form::kBytes) {
    form = Form::kBytes;
  }
  if (form == Form::kUniform) {
    admit(address, store_nodes(slot_of(address), chunk),
          uniform_descriptor(chunk.palette().empty() ? kAir : chunk.palette()[0]));
    return true;
  }
  std::uint32_t* const materials = allocate(address.ring, slot_of(address), form);
  if (materials == nullptr) return false;
  const Node node = store_nodes(slot_of(address), chunk);
  encode_materials(chunk, shown, node, form, materials);
  admit(address, node, arena_.address_of(materials) | static_cast<std::uint32_t>(form));
  return true;
}

void Window::store_plain(const ChunkAddress& address, const Chunk& chunk) {
  admit(address, store_nodes(slot_of(address), chunk),
        uniform_descriptor(from_afar(commonest_top(chunk))));
}

void Window::show_normals(const ChunkAddress& address, std::uint32_t* page) {
  std::uint32_t& entry = normal_table_[slot_of(address)];
  if (entry != 0) give_back_normals(arena_.words_at(entry - 1));
  chunks_with_normals_ += (page != nullptr ? 1 : 0) - (entry != 0 ? 1 : 0);
  entry = page != nullptr ? arena_.address_of(page) + 1 : 0;
}

void Window::evict(const ChunkAddress& address) {
  Node& region = next_regions_[region_of(address)];
  if (child_of(region, morton(address.at)) == kAbsent) return;
  set_child(region, morton(address.at), kAbsent);
  --chunks_present_;
  changed_rings_ |= 1U << address.ring;

  if (address.ring == 0) customs_.release(slot_of(address));
  const std::uint32_t descriptor = chunk_table_[slot_of(address)];
  if (const auto form = static_cast<Form>(descriptor & kFormMask); form != Form::kUniform) {
    release(address.ring, arena_.words_at(descriptor & ~kFormMask), form);
  }
}

void Window::publish() {
  for (int first = 0; changed_rings_ != 0; changed_rings_ >>= 1, first += kRegionsPerRing) {
    if ((changed_rings_ & 1) == 0) continue;
    for (int i = first; i < first + kRegionsPerRing; ++i) region_nodes_[i] = next_regions_[i];
  }
}

}  // namespace engine
