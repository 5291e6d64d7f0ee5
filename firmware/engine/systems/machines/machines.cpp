#include "engine/systems/machines/machines.hpp"

#include <algorithm>

#include "engine/storage/records.hpp"

namespace engine {
namespace {

// What each costs of the queue's budget, beyond the 1 of any update.
constexpr int kEffortOfLooking = 1, kEffortOfWire = 3, kEffortOfSetting = 7, kEffortOfSensing = 8;
constexpr int kEffortOfPiston = 48, kBookingsPerEffort = 8;
// A piston that cannot move tries again on every such beat.
constexpr unsigned kBeatsBetweenTries = 16;

Facing facing_of(const Custom& part) {
  if (part.design != design::kPiston) return std::nullopt;
  return std::ranges::find(kFaces, front_of(part)) - kFaces.begin();
}

Contents with_flag(Contents contents, Block flag, bool set) {
  Block& block = contents.custom->block;
  block = set ? block | flag : block & ~flag;
  return contents;
}

// What a survey must know of the cell's past, since it sees only what is there now.
std::uint16_t losses_between(const Custom& before, const Custom& after, const Circuit& circuit) {
  std::uint16_t losses = 0;
  for (unsigned face = 0; face < kFaces.size(); ++face) {
    if (circuit.is_giving(before, kFaces[face]) && !circuit.is_giving(after, kFaces[face])) {
      losses |= 1 << face;
    }
  }
  const auto is_live_wire = [](const Custom& of) { return is_wire(of.design) && is_on(of); };
  if (is_live_wire(after) && !is_live_wire(before)) losses |= kDrainItself;
  if (is_hinged(after.design) && before.design == after.design) {
    const Block cleared = before.block & ~after.block;
    if ((cleared & kPowered) != 0) losses |= kDrainItself;
    if ((cleared & kOn) != 0) losses |= kShutTheRest;
  }
  return losses;
}

}  // namespace

template <BeatStep Of>
UpdateKind Machines::define(Whereabouts whereabouts) {
  return simulation_.updates.define<&Machines::handle<Of>>(
      *this, update_number(static_cast<std::uint8_t>(Of)), whereabouts);
}

// All but the last soon end, since whatever could go on for ever waits in that one for a player.
Machines::Machines(Simulation& simulation)
    : System(simulation, kMachinesNumber),
      simulation_(simulation),
      grid_(simulation.grid),
      circuit_(simulation.grid),
      agenda_(simulation.updates,
              {define<BeatStep::kSwitch>(), define<BeatStep::kSurvey>(), define<BeatStep::kDrain>(),
               define<BeatStep::kFill>(), define<BeatStep::kSense>(),
               define<BeatStep::kRest>(Whereabouts::kNearPlayers)}) {}

void Machines::reset() {
  agenda_.time = {};
  swept_ = ticks_to_make_way_ = 0;
}

void Machines::move() {
  agenda_.tick();
  if (ticks_to_make_way_ > 0) --ticks_to_make_way_;
}

// A block that is dug or placed may be what a switch works through.
[[gnu::hot]] void Machines::hear(const Changed& changed) {
  const bool is_by_hand = changed.cause == Cause::kDug || changed.cause == Cause::kPlaced;
  if (is_spreading_ || (!is_by_hand && !changed.before.custom && !changed.after.custom)) return;
  const BlockTable& types = grid_.types();
  if (is_by_hand || is_machine(changed.before, types) || is_machine(changed.after, types)) {
    ask_for_survey(changed);
  }
}

[[gnu::noinline]] void Machines::ask_for_survey(const Changed& changed) {
  const Custom before = changed.before.custom.value_or(Custom{});
  const Custom after = changed.after.custom.value_or(Custom{});
  agenda_.ask(BeatStep::kSurvey, changed.cell, losses_between(before, after, circuit_));
  if (const std::optional<Int3> mount = mount_of(before); mount && is_on(before)) {
    agenda_.ask(BeatStep::kSurvey, changed.cell + *mount, kBehindSwitch);
  }
}

// The steps.

[[gnu::section(".text.wires")]] Verdict Machines::take_turn(BeatStep step, const Update& update) {
  if (step == BeatStep::kRest) {
    agenda_.ask(BeatStep::kSurvey, update.cell);
    return Verdict::kDone;
  }
  if (step != agenda_.time.step) return Verdict::kNextTick;
  if (step == BeatStep::kSwitch) {
    switch_part(update);
  } else if ((update.detail & kWholeChunk) != 0) {
    if (sweep(step, update.cell) == Verdict::kAgain) return Verdict::kAgain;
  } else if (step == BeatStep::kSurvey) {
    survey(update);
  } else if (step == BeatStep::kSense) {
    sense(update.cell);
  } else {
    spread(update.cell, step == BeatStep::kFill);
  }
  if (!grid_.stalled()) agenda_.finish_update();
  return Verdict::kDone;
}

// One custom block in each turn. Doors are not drained, or those opened by hand would shut.
Verdict Machines::sweep(BeatStep step, const Int3& corner) {
  if (step == BeatStep::kSurvey) {
    for (const BeatStep next : {BeatStep::kDrain, BeatStep::kFill, BeatStep::kSense}) {
      agenda_.ask_for_chunk(next, corner);
    }
    return Verdict::kDone;
  }
  const std::span<const Custom> customs = grid_.chunk_of(corner).customs();
  const auto next = std::ranges::lower_bound(customs, swept_, {}, &Custom::cell);
  if (grid_.stalled()) return Verdict::kAgain;
  if (next == customs.end()) {
    swept_ = 0;
    return Verdict::kDone;
  }
  const Custom custom = *next;
  const Int3 cell = corner + cell_at_index(custom.cell);
  if (step == BeatStep::kSense) {
    sense(cell);
  } else if (step == BeatStep::kFill ? conducts(custom.design) : is_wire(custom.design)) {
    spread(cell, step == BeatStep::kFill);
  }
  if (!grid_.stalled()) swept_ = custom.cell + 1;
  return Verdict::kAgain;
}

// A booking may outlive its part, and then find another in the cell. That one senses in its turn.
void Machines::switch_part(const Update& update) {
  const Int3& cell = update.cell;
  const Contents contents = grid_.at(cell);
  if (grid_.stalled() || !contents.custom) return;
  const std::optional<Booking> booking = agenda_.take_booking(update);
  if (!booking) return;
  const Custom& part = *contents.custom;
  const bool on = booking == Booking::kTurnOn;
  const bool is_trodden =
      part.design == design::kPressurePlate && simulation_.entities.reaches_into(cell);
  const bool takes_signal =
      ports_of(part.design, grid_.types()).in != Ports::kNone && !is_wire(part.design);
  const bool springs_back = part.design == design::kButton || part.design == design::kPressurePlate;

  if (booking == Booking::kSenseAgain || is_trodden) {
    agenda_.ask(BeatStep::kSense, cell);
  } else if (part.design == design::kPistonHead) {
    if (!Piston::holds(grid_, cell, part)) simulation_.put(cell, {contents.cube}, Cause::kWorld);
  } else if (part.design == design::kPiston) {
    work_piston(cell, contents, *booking);
  } else if (*booking <= Booking::kTurnOn && (takes_signal || (springs_back && !on))) {
    const Block flag = is_hinged(part.design) ? kPowered : kOn;
    if (simulation_.put(cell, with_flag(contents, flag, on), Cause::kWorld)) note_swing(cell, part);
  }
  spend(kEffortOfSetting);
}

// Each piston first looks at the others, and goes to the back of the lane. So all have decided
// before any moves, and their order does not matter.
void Machines::work_piston(const Int3& cell, const Contents& contents, Booking booking) {
  Piston piston(simulation_, cell, contents);
  const bool is_out = is_on(*contents.custom);
  if (booking <= Booking::kTurnOn) {
    if (is_out == (booking == Booking::kTurnOn)) return;
    if (const std::optional<Piston::Stroke> stroke = piston.stroke()) {
      const Booking verdict = weigh_rivals(*stroke, is_out);
      if (!grid_.stalled()) agenda_.book(cell, verdict, 0, facing_of(*contents.custom));
      return;
    }
  } else if (booking != Booking::kGiveWay &&
             (is_out ? piston.pull(booking == Booking::kMove) : piston.push())) {
    return spend(kEffortOfPiston);
  }
  if (grid_.stalled()) return;
  agenda_.book(cell, Booking::kSenseAgain,
               kBeatsBetweenTries - agenda_.time.beat % kBeatsBetweenTries);
}

// A push gives way to any other that would change one of its cells, but for a piston that it would
// only carry along. Two pulls of one block both leave it.
Booking Machines::weigh_rivals(const Piston::Stroke& stroke, bool pulls) {
  bool contested = false;
  int looks = 1;
  const unsigned bookings =
      agenda_.for_each_piston([&](const Int3& cell, Booking booking, const Int3& front) {
        if (contested || cell == stroke.cell || !stroke.meets({cell, front})) return;
        ++looks;
        const Contents rival = grid_.at(cell);
        if (!rival.custom || rival.custom->design != design::kPiston) return;
        const bool is_out = is_on(*rival.custom);
        if ((pulls && !is_out) || booking == (is_out ? Booking::kTurnOn : Booking::kTurnOff))
          return;
        const std::optional<Piston::Stroke> other = Piston(simulation_, cell, rival).stroke();
        contested =
            other && stroke.meets(*other) && (!stroke.holds(cell) || other->holds(stroke.cell));
      });
  spend(looks * kEffortOfLooking + static_cast<int>(bookings) / kBookingsPerEffort);
  if (!contested) return Booking::kMove;
  return pulls ? Booking::kLeaveRow : Booking::kGiveWay;
}

void Machines::survey(const Update& update) {
  const auto& [cell, losses] = update;
  const auto [contents, sides] = circuit_.round(cell);
  if (grid_.stalled()) return;
  const Custom own = contents.custom.value_or(Custom{});

  if (conducts(own.design) && !is_on(own)) agenda_.ask(BeatStep::kFill, cell);
  if (conducts(own.design) && (losses & kDrainItself) != 0) agenda_.ask(BeatStep::kDrain, cell);
  if (is_machine(own, grid_.types()) && !is_wire(own.design)) agenda_.ask(BeatStep::kSense, cell);
  if (const auto mount = mount_of(own); mount && is_on(own) && (losses & kBehindSwitch) == 0) {
    agenda_.ask(BeatStep::kSurvey, cell + *mount, kBehindSwitch);
  }
  for (unsigned face = 0; face < kFaces.size(); ++face) {
    const Custom& side = sides[face];
    const Int3 next = cell + kFaces[face];
    if (is_wire(side.design)) {
      if ((losses >> face & 1) != 0) agenda_.ask(BeatStep::kDrain, next);
      if (circuit_.is_giving(own, kFaces[face])) agenda_.ask(BeatStep::kFill, next);
    } else if (are_linked(own, side, kFaces[face])) {
      if ((losses & kShutTheRest) != 0) agenda_.ask(BeatStep::kDrain, next);
      if (is_on(own)) agenda_.ask(BeatStep::kFill, next);
    } else if (circuit_.takes(side, kFaces[face ^ 1]) || side.design == design::kPiston ||
               side.design == design::kPistonHead) {
      agenda_.ask(BeatStep::kSense, next);
    }
  }
  spend(2 * kEffortOfLooking);
}

// A drain takes all that is linked, and notes the sources that it meets for the fill to start from.
[[gnu::section(".text.wires")]] void Machines::spread(const Int3& cell, bool on) {
  const auto [contents, sides] = circuit_.round(cell);
  if (!contents.custom || !conducts(contents.custom->design) || is_on(*contents.custom) == on)
    return;
  const Custom& own = *contents.custom;
  unsigned linked = 0, lit = 0, parts = 0;
  for (unsigned face = 0; face < kFaces.size(); ++face) {
    if (sides[face].block == kAir) continue;
    (are_linked(own, sides[face], kFaces[face]) ? linked : parts) |= 1U << face;
    if (is_on(sides[face])) lit |= linked & 1U << face;
  }
  const bool is_fed =
      (on && lit != 0) || ((parts != 0 || !is_wire(own.design)) && circuit_.has_source(own, sides));
  if (on && !is_fed) return spend(kEffortOfLooking);
  if (!set_conductor(cell, with_flag(contents, kOn, on))) return;

  const unsigned onwards = on ? linked & ~lit : lit;
  for (unsigned face = 0; (onwards | parts) >> face != 0; ++face) {
    if ((onwards >> face & 1) != 0) {
      agenda_.ask(on ? BeatStep::kFill : BeatStep::kDrain, cell + kFaces[face]);
    } else if ((parts >> face & 1) != 0 && is_wire(own.design) &&
               circuit_.takes(sides[face], kFaces[face ^ 1])) {
      agenda_.ask(BeatStep::kSense, cell + kFaces[face]);
    }
  }
  if (!on && is_fed) agenda_.ask(BeatStep::kFill, cell);
  spend(is_wire(own.design) ? kEffortOfWire : kEffortOfLooking + kEffortOfSetting);
}

// A wire matters to no other system, but water must hear of a door.
[[gnu::section(".text.wires")]] bool Machines::set_conductor(const Int3& cell,
                                                             const Contents& contents) {
  if (is_wire(contents.custom->design)) return simulation_.put(cell, contents, Cause::kQuiet);
  is_spreading_ = true;
  const bool done = simulation_.put(cell, contents, Cause::kWorld);
  is_spreading_ = false;
  if (done) note_swing(cell, *contents.custom);
  return done;
}

void Machines::sense(const Int3& cell) {
  using namespace design;
  const Contents contents = grid_.at(cell);
  if (!contents.custom || is_wire(contents.custom->design)) return;
  const Custom& part = *contents.custom;
  const auto book = [&](bool on, unsigned beats) {
    if (grid_.stalled()) return;
    agenda_.book(cell, on ? Booking::kTurnOn : Booking::kTurnOff, beats, facing_of(part));
  };
  if (part.design == kButton || part.design == kPressurePlate) {
    if (is_on(part)) book(false, part.design == kButton ? kButtonBeats : kPlateBeats);
    return;
  }
  if (part.design == kPistonHead) {
    if (!Piston::holds(grid_, cell, part)) book(false, 1);
    return;
  }
  const Ports ports = ports_of(part.design, grid_.types());
  if (ports.in == Ports::kNone) return;

  const bool is_headless =
      part.design == kPiston && is_on(part) && !Piston(simulation_, cell, contents).has_head();
  const bool wanted = !is_headless && circuit_.has_signal(cell, part) != (part.design == kInverter);
  spend(ports.in == Ports::kBack ? kEffortOfLooking : kEffortOfSensing);
  if (grid_.stalled() || wanted == is_powered(part, grid_.types())) return;
  const bool could_go_on_for_ever = ports.out != Ports::kNone || part.design == kPiston;
  if (could_go_on_for_ever && !simulation_.entities.keeps_awake(cell)) {
    return agenda_.ask(BeatStep::kRest, cell);
  }
  book(wanted, part.design == kDelay ? kDelayTicks[pose_of(part.block)] : 1);
}

// What is saved.

void Machines::add_to(Digest& digest) const {
  const Agenda::Time& time = agenda_.time;
  if (time == Agenda::Time{} && ticks_to_make_way_ == 0) return;
  digest.add(time.step, time.beat, time.beats_booked, swept_, ticks_to_make_way_);
}

// A sweep begins again, which does no harm.
storage::Bytes Machines::write(storage::Buffer out) {
  return agenda_.time == Agenda::Time{} ? storage::Bytes{} : storage::pack(agenda_.time, out);
}

void Machines::read(storage::Bytes bytes) {
  if (!storage::unpack(bytes, agenda_.time)) agenda_.time = {};
}

}  // namespace engine
