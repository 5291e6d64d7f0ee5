#include "engine/window.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr std::uint32_t kFormMask = 3;
constexpr std::size_t kColourTableWords = kMostBlockTypes;
constinit const BlockTable kBuiltIn;

unsigned slot_of(const ChunkAddress& address) {
  const Int3& at = address.at;
  return static_cast<unsigned>(address.ring << 11 | (at.y & 7) << 8 | (at.z & 15) << 4 |
                               (at.x & 15));
}

constexpr std::uint32_t rgb565(std::uint32_t rgb) {
  const auto channel = [rgb](int lsb, unsigned most) {
    return ((rgb >> lsb & 255) * most + 127) / 255;
  };
  return channel(16, 31) << 11 | channel(8, 63) << 5 | channel(0, 31);
}

constexpr std::uint32_t uniform_descriptor(Block block) {
  return std::uint32_t{type_of(block)} << 16;
}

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

}  // namespace

std::size_t Window::fixed_bytes(int rings) {
  constexpr std::size_t kPerSlot = (1 + kChildren) * sizeof(Node) + sizeof(std::uint32_t);
  return rings * kSlotsPerRing * kPerSlot + sizeof next_regions_ + 4 * kColourTableWords;
}

Window::Window(Arena& arena, int rings)
    : arena_(arena),
      region_nodes_(arena.take<Node>(kMostRings * kRegionsPerRing)),
      chunk_nodes_(arena.take<Node>(rings * kSlotsPerRing)),
      brick_nodes_(arena.take<Node>(rings * kSlotsPerRing * kChildren)),
      chunk_table_(arena.take<std::uint32_t>(rings * kSlotsPerRing)),
      colour_table_(arena.take<std::uint32_t>(kColourTableWords)) {
  const std::size_t lines_each = arena.bytes_left() / Arena::kLineBytes / rings;
  for (int ring = 0; ring < rings; ++ring) {
    pools_[ring] = MaterialPool(arena.take<std::uint32_t>(4 * lines_each));
  }
  set_types(kBuiltIn);
  next_regions_.fill(uniform_node(kAbsent));
  publish();
}

void Window::set_types(const BlockTable& types) {
  types_ = &types;
  const auto colours = [](const BlockType& type) {
    return rgb565(type.side) << 16 | rgb565(type.top);
  };
  std::ranges::fill(colour_table_, colours(built_in_type(kBuiltInTypes)));
  for (Block type = 0; type < types.size(); ++type) colour_table_[type] = colours(types[type]);
}

Window::Tables Window::tables() const {
  return {arena_.address_of(region_nodes_.data()), arena_.address_of(chunk_nodes_.data()),
          arena_.address_of(brick_nodes_.data()), arena_.address_of(chunk_table_.data()),
          arena_.address_of(colour_table_.data())};
}

std::size_t Window::material_bytes() const {
  std::size_t bytes = 0;
  for (const MaterialPool& pool : pools_) bytes += pool.bytes_in_use();
  return bytes;
}

Node& Window::region_of(const ChunkAddress& address) {
  const Int3& at = address.at;
  return next_regions_[address.ring << 5 | (at.y & 4) << 2 | (at.z & 12) | (at.x & 12) >> 2];
}

Node Window::store_nodes(unsigned slot, const Chunk& chunk) {
  return encode_nodes(chunk, brick_nodes_.subspan(slot * kChildren).first<kChildren>());
}

void Window::admit(const ChunkAddress& address, const Node& node, std::uint32_t descriptor) {
  chunk_nodes_[slot_of(address)] = node;
  chunk_table_[slot_of(address)] = descriptor;
  // A region node has no way to say "all solid": that value means absent.
  unsigned summary = kMixed;
  for (const Kind kind : {Kind::kEmpty, Kind::kWater}) {
    if (node == uniform_node(static_cast<unsigned>(kind))) summary = static_cast<unsigned>(kind);
  }
  set_child(region_of(address), morton(address.at), summary);
  ++chunks_present_;
  changed_rings_ |= 1U << address.ring;
}

void Window::store(const ChunkAddress& address, Block filling) {
  admit(address, uniform_node(static_cast<unsigned>(types_->kind_of(filling))),
        uniform_descriptor(filling));
}

bool Window::store(const ChunkAddress& address, const Chunk& chunk) {
  const Form form = form_for(chunk);
  const Node node = store_nodes(slot_of(address), chunk);
  if (form == Form::kUniform) {
    admit(address, node, uniform_descriptor(chunk.palette().empty() ? kAir : chunk.palette()[0]));
    return true;
  }
  std::uint32_t* const materials = pools_[address.ring].allocate(form);
  if (materials == nullptr) return false;
  encode_materials(chunk, node, form, materials);
  admit(address, node, arena_.address_of(materials) | static_cast<std::uint32_t>(form));
  return true;
}

void Window::store_plain(const ChunkAddress& address, const Chunk& chunk) {
  admit(address, store_nodes(slot_of(address), chunk), uniform_descriptor(commonest_top(chunk)));
}

void Window::evict(const ChunkAddress& address) {
  Node& region = region_of(address);
  if (child_of(region, morton(address.at)) == kAbsent) return;
  set_child(region, morton(address.at), kAbsent);
  --chunks_present_;
  changed_rings_ |= 1U << address.ring;

  const std::uint32_t descriptor = chunk_table_[slot_of(address)];
  if (const auto form = static_cast<Form>(descriptor & kFormMask); form != Form::kUniform) {
    pools_[address.ring].release(arena_.words_at(descriptor & ~kFormMask), form);
  }
}

void Window::publish() {
  for (int first = 0; changed_rings_ != 0; changed_rings_ >>= 1, first += kRegionsPerRing) {
    if ((changed_rings_ & 1) == 0) continue;
    for (int i = first; i < first + kRegionsPerRing; ++i) region_nodes_[i] = next_regions_[i];
  }
}

}  // namespace engine
