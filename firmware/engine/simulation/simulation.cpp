#include "engine/simulation/simulation.hpp"

#include <algorithm>
#include <utility>

#include "engine/storage/records.hpp"

namespace engine {
namespace {

// The record is a run of sections: docs/reference/world-format.md.
struct SectionHeader {
  static constexpr std::size_t kBytes = 3;
  static constexpr std::uint8_t kUpdates = 255;

  std::uint8_t owner = 0;  // a system's number, or that
  std::uint16_t size = 0;

  void fields(auto&& visit) { visit(owner, size); }
};

constexpr std::size_t kBytesPerUpdate = 18;
static_assert(UpdateQueue::kCapacity * kBytesPerUpdate + Simulation::kBytesForSystems +
                  (Simulation::kMostSystems + 1) * SectionHeader::kBytes <=
              storage::kLargestPayload);

constexpr Author author_of(Cause cause) {
  return cause >= Cause::kFlow ? Author::kWorld : Author::kPlayer;
}

bool are_close(const Changes& changes) {
  return std::ranges::all_of(kAxes, [&](Axis axis) {
    int least = INT_MAX, most = INT_MIN;
    const auto note = [&](const auto& change) {
      least = std::min(least, change.cell.*axis);
      most = std::max(most, change.cell.*axis);
    };
    std::ranges::for_each(changes.blocks, note);
    std::ranges::for_each(changes.values, note);
    return std::int64_t{most} - least < kChunkSide;
  });
}

}  // namespace

System::System(Simulation& simulation, std::uint8_t own_number) : number(own_number) {
  simulation.systems_.add(this);
}

bool Simulation::tick() {
  if (!std::exchange(in_mid_tick_, true)) {
    updates.begin_tick();
    systems_moved_ = 0;
  }
  for (; systems_moved_ < systems_.size(); ++systems_moved_) {
    systems_[systems_moved_]->move();
    if (grid.stalled()) return false;
  }
  if (updates.run()) do_rounds();
  in_mid_tick_ = grid.stalled();
  return !in_mid_tick_;
}

// The players take turns.
void Simulation::do_rounds() {
  if (const std::optional<Int3>& cell = players_cells[seat_of_round_]) {
    rounds_[seat_of_round_].tick(*cell, systems_.items());
  }
  if (grid.stalled()) return;
  do {
    seat_of_round_ = (seat_of_round_ + 1) % kMostPlayers;
  } while (seat_of_round_ != 0 && !players_cells[seat_of_round_]);
}

void Simulation::begin_rounds_again() {
  for (Rounds& rounds : rounds_) rounds.begin_again();
}

void Simulation::tell_systems(const Changed& changed) {
  if (changed.cause == Cause::kQuiet || changed.before == changed.after) return;
  for (System* const system : systems_.items()) system->hear(changed);
  noises.hear(changed);
}

[[gnu::hot, gnu::flatten]] bool Simulation::put(const Int3& cell, const Contents& contents,
                                                Cause cause) {
  Changed changed{cell, {}, contents, cause};
  if (!grid.apply({cell, contents}, author_of(cause), changed.before)) return false;
  tell_systems(changed);
  return true;
}

bool Simulation::change(const Changes& changes, Cause cause) {
  if (changes.blocks.size() > kMostBlocksChangedAtOnce || !are_close(changes)) return false;
  List<Contents, kMostBlocksChangedAtOnce> before;
  for (const BlockChange& change : changes.blocks) before.add(grid.at(change.cell));
  if (!grid.apply(changes, author_of(cause))) return false;
  for (unsigned i = 0; i < before.size(); ++i) {
    tell_systems({changes.blocks[i].cell, before[i], changes.blocks[i].contents, cause});
  }
  return true;
}

void Simulation::restart() {
  in_mid_tick_ = false;
  grid.forget_shapes();
  updates.clear();
  begin_rounds_again();
  updates.set_dimension(world.dimension());
  for (System* const system : systems_.items()) system->reset();
  read(world.recall(storage::Key::simulation()));
}

bool Simulation::is_ready_to_leave() const {
  return std::ranges::all_of(systems_.items(), &System::is_ready_to_leave);
}

void Simulation::change_dimension() {
  updates.set_dimension(world.dimension());
  begin_rounds_again();
  for (System* const system : systems_.items()) system->leave_dimension();
}

void Simulation::add_to(Digest& digest) const {
  for (const System* const system : systems_.items()) system->add_to(digest);
  updates.add_to(digest);
}

storage::Bytes Simulation::write(storage::Buffer out) {
  std::size_t used = 0;
  const auto add_section = [&](std::uint8_t owner, auto fill) {
    const std::size_t size = fill(out.subspan(used + SectionHeader::kBytes));
    if (size == 0) return;
    storage::pack(SectionHeader{owner, static_cast<std::uint16_t>(size)}, out.subspan(used));
    used += SectionHeader::kBytes + size;
  };
  add_section(SectionHeader::kUpdates, [this](storage::Buffer room) {
    std::size_t size = 0;
    updates.for_each([&](const UpdateQueue::Saved& saved) {
      size += storage::pack(saved, room.subspan(size)).size();
    });
    return size;
  });
  for (System* const system : systems_.items()) {
    add_section(system->number,
                [system](storage::Buffer room) { return system->write(room).size(); });
  }
  return out.first(used);
}

[[gnu::cold]] void Simulation::read(storage::Bytes bytes) {
  for (SectionHeader header; bytes.size() >= SectionHeader::kBytes;) {
    storage::unpack(bytes.first(SectionHeader::kBytes), header);
    bytes = bytes.subspan(SectionHeader::kBytes);
    if (header.size > bytes.size()) return;
    storage::Bytes section = bytes.first(header.size);
    bytes = bytes.subspan(header.size);
    for (System* const system : systems_.items()) {
      if (system->number == header.owner) system->read(section);
    }
    if (header.owner != SectionHeader::kUpdates) continue;
    for (UpdateQueue::Saved saved; section.size() >= kBytesPerUpdate;) {
      storage::unpack(section.first(kBytesPerUpdate), saved);
      updates.restore(saved);
      section = section.subspan(kBytesPerUpdate);
    }
  }
}

}  // namespace engine
