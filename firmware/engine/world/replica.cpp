#include "engine/world/replica.hpp"

#include "engine/content/contents.hpp"

namespace engine {

[[gnu::cold]] Foundations Foundations::of(const Catalogue& catalogue) {
  return {catalogue.settings, catalogue.model_bounds.has_value(), catalogue.normals.has_value(),
          catalogue.model_bounds.value_or(storage::ModelBounds{}), catalogue.normals.value_or(0)};
}

// The player's preferences are their own, and so stay.
[[gnu::cold]] void Replica::begin(const Foundations& foundations) {
  Catalogue& catalogue = world_.catalogue_;
  world_.store_.open(source_);
  world_.maker_ = &maker_;
  ++world_.openings_;
  catalogue.settings = foundations.settings;
  catalogue.too_new = false;
  catalogue.types = {};
  catalogue.own_breeds.clear();
  catalogue.player.reset();
  catalogue.model_bounds = foundations.has_model ? std::optional(foundations.model) : std::nullopt;
  catalogue.normals = foundations.has_normals ? std::optional(foundations.normals) : std::nullopt;
  world_.saver_.restart(false);
}

[[gnu::cold]] void Replica::enter(const storage::Place& beginning) {
  is_renewing_ = false;
  world_.catalogue_.start = beginning;
  world_.restart(beginning.w);
}

[[gnu::cold]] void Replica::learn(const Addition& addition) {
  Catalogue& catalogue = world_.catalogue_;
  if (const auto* type = std::get_if<BlockType>(&addition)) {
    if (const std::optional<Block> number = catalogue.add(*type)) world_.recolour(*number, *type);
  }
  if (const auto* design = std::get_if<Design>(&addition)) catalogue.add(*design);
  if (const auto* coat = std::get_if<Coat>(&addition)) catalogue.add(*coat);
  if (const auto* breed = std::get_if<Breed>(&addition)) catalogue.add(*breed);
}

// The far rings are made from the last of the others.
bool Replica::holds(const ChunkAddress& address) const {
  const Loader& loader = world_.loader_;
  const bool is_under_far_rings =
      address.ring == kStoredRings - 1 &&
      (loader.wants(address.parent()) || loader.wants(address.parent().parent()));
  return loader.wants(address) || is_under_far_rings || world_.chunks_.find(address) != nullptr;
}

OpenChunk* Replica::find_to_patch(const ChunkAddress& address) {
  OpenChunks& chunks = world_.chunks_;
  if (chunks.is_opening(address)) chunks.give_up_opening();
  return chunks.find(address);
}

// So that it stays open until the window has been shown.
bool Replica::pin(OpenChunk& chunk, bool for_custom) {
  OpenChunks& chunks = world_.chunks_;
  const auto attempt = [&] {
    return chunks.pin(chunk, 0) && (!for_custom || chunks.make_room_for_customs(chunk, 1));
  };
  if (attempt()) return true;
  chunks.unpin_finished();
  return attempt();
}

std::optional<Contents> Replica::patch(OpenChunk& chunk, unsigned cell, const Contents& contents) {
  const Contents before = contents_of(*chunk.data, cell);
  chunk.is_patched = true;
  if (before == contents) return before;
  if (!pin(chunk, contents.custom.has_value())) return std::nullopt;
  chunk.put(cell, contents);
  world_.chunks_.note_unshown(chunk, cell);
  return before;
}

// Any other chunk that is being opened may be waiting for the other machine, and so gives way.
bool Replica::renew(const ChunkAddress& address) {
  OpenChunks& chunks = world_.chunks_;
  if (!std::exchange(is_renewing_, true)) {
    chunks.give_up_opening();
    if (OpenChunk* const old = chunks.find(address)) {
      old->open = old->is_patched = false;
      old->unshown = {};
    }
    chunks.unpin_finished();
  }
  if (!chunks.is_opening(address) && chunks.find(address) == nullptr) chunks.give_up_opening();
  OpenChunk* const chunk = chunks.ask_for(address);
  if (chunk == nullptr || !pin(*chunk, false)) return false;
  chunk->is_patched = chunk->show_now = true;
  chunks.note_unshown(*chunk, 0);
  chunk->unshown.fill();
  is_renewing_ = false;
  return true;
}

}  // namespace engine
