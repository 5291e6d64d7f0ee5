#include "tests/share/party.hpp"

#include "tests/support/catch.hpp"

namespace share_test {
namespace {

constexpr int kBytesPerTick = regs::kUartBaud / 10 / kTicksPerSecond, kBytesOfFraming = 8;
constexpr int kStepsPerTick = 150;

Camera camera_at(const Int3& eye, int yaw, int pitch) {
  const auto angle = [](int count) {
    return static_cast<Angle>(std::int64_t{count} * kQuarterTurn / 90);
  };
  return {Position::middle_of(eye).in_world(), angle(yaw), angle(pitch)};
}

void add_catalogue(const Catalogue& catalogue, Digest& digest) {
  const BlockTable& types = catalogue.types;
  for (int type = kFirstOwnType; type < types.size(); ++type)
    digest.add(types[type].top, types[type].emissive);
  for (const Design& design : types.own_designs()) {
    for (const Block cell : design.cells) digest.add(cell);
  }
  for (const Coat& coat : types.coats()) digest.add(coat.under, coat.form, coat.what, coat.block);
  for (const Breed& breed : catalogue.own_breeds.items()) digest.add(breed.figure.count);
}

// The chunks are those that `machine` has.
std::uint32_t hash_of(test::Builder& builder, Machine& machine) {
  Digest digest;
  add_catalogue(builder.manager.catalogue(), digest);
  const test::WindowReader reader = builder.world->reader();
  for (const ChunkAddress& chunk : test::slots_round(machine.builder.outlook.eye)) {
    if (!machine.world.loader().wants(chunk)) continue;
    digest.add(reader.present(chunk));
    for (unsigned n = 0; reader.present(chunk) && n < ChunkData::kCells; ++n) {
      digest.add(reader.cell(chunk, test::nth_cell(n)));
    }
  }
  for (const OpenChunk& theirs : machine.world.open_chunks()) {
    if (!theirs.open) continue;
    const OpenChunk* chunk = nullptr;
    while ((chunk = builder.manager.ask_for(theirs.address)) == nullptr) builder.step();
    for (unsigned n = 0; n < ChunkData::kCells; ++n) digest.add(contents_of(*chunk->data, n));
  }
  return digest.value();
}

}  // namespace

Machine::Machine(Party& party, unsigned number, test::FlashBytes flash, std::size_t bytes)
    : builder(std::move(flash), {kDefaultSeed, {}, kView}, false, bytes),
      party_(party),
      number_(number) {
  share::Carrier& carrier = *this;
  if (number == 0) {
    owner = std::make_unique<share::Owner>(*play, carrier, party.rng());
  } else {
    guest = std::make_unique<share::Guest>(*play, carrier);
    guest->knock(party.rng());
  }
}

bool Machine::has_room() { return backlog_ < 1200; }

void Machine::send(storage::Bytes datagram) {
  REQUIRE(datagram.size() <= (owner ? share::kLongestDatagram : share::kLongestFromGuest));
  backlog_ += static_cast<int>(datagram.size()) + kBytesOfFraming;
  party_.post(number_, {datagram.begin(), datagram.end()});
}

// The others go on meanwhile.
bool Machine::wait() {
  is_waiting_ = true;
  party_.run(1);
  is_waiting_ = false;
  take_post();
  for (int n = 0; n < kStepsPerTick && guest->step();) ++n;
  return true;
}

void Machine::take_post() {
  backlog_ = std::max(backlog_ - kBytesPerTick, 0);
  while (!post_.empty() && post_.begin()->first <= party_.now_) {
    const Datagram datagram = std::move(post_.extract(post_.begin()).mapped());
    owner ? owner->receive(datagram) : guest->receive(datagram);
  }
}

void Machine::run_tick() {
  take_post();
  owner ? owner->keep_time(0) : guest->keep_time();
  const auto scope = schedule_.tick(false);
  if (scope && saves) {
    world.set_player(play->camera());
    world.save(*scope);
    schedule_.note_save();
  }
  if (is_in_tick_) {
    ++ticks_missed;
  } else {
    owner ? owner->act(true) : guest->enter();
    // Until then a guest stands still, which saves the test its time.
    if (guest && !world.is_elsewhere()) return void(guest->step());
    play->begin_tick(std::array{keypad_.tick(controls)}, Play::Pace::kPlayersFirst);
    is_in_tick_ = true;
  }
  run_background();
}

void Machine::run_background() {
  const auto follow = [this] {
    builder.outlook.eye = play->camera().block();
    builder.world->follow(builder.outlook);
  };
  for (int n = 0; n < kStepsPerTick; ++n) {
    if (is_in_tick_ && play->go_on()) {
      is_in_tick_ = false;
      follow();
    }
    const bool shared = owner ? owner->step() : guest->step();
    if (!world.step() && !shared && !is_in_tick_) break;
  }
  follow();
}

void Machine::hover_at(const Int3& eye, int yaw, int pitch) {
  while (is_in_tick_) party_.run(1);
  play->teleport(camera_at(eye, yaw, pitch));
  play->owner().walker.gait = Gait::kFly;
}

Contents Machine::get(const Int3& cell) {
  std::optional<Contents> contents;
  party_.run_until([&] { return (contents = world.get(cell)).has_value(); });
  return contents.value();
}

Party::Party(test::FlashBytes flash, const Int3& eye, const Weather& its_weather, unsigned seed)
    : weather(its_weather), rng(seed) {
  machines_.push_back(std::make_unique<Machine>(*this, 0, std::move(flash), Machine::kUsualBytes));
  owner().hover_at(eye);
}

Machine& Party::add_guest(std::size_t bytes) {
  const unsigned number = machines_.size();
  return *machines_.emplace_back(
      std::make_unique<Machine>(*this, number, test::blank_flash(), bytes));
}

Machine& Party::admit_guest(std::size_t bytes) {
  Machine& machine = add_guest(bytes);
  run_until([&] { return machine.world.is_elsewhere() && machine.world.settled(); });
  return machine;
}

// As a PC does, it names the sender itself.
void Party::post(unsigned from, Datagram datagram) {
  const unsigned to = from == 0 ? 1 + datagram[0] - share::kFirstPeer : 0;
  meddle(from, datagram);
  if (datagram.empty() || to >= machines_.size()) return;
  datagram[0] = share::kFirstPeer + (from == 0 ? 0 : from - 1);
  const Machine& guest = *machines_[from + to];
  if (guest.is_cut_off || guest.is_hung || rng() % 100 < weather.percent_lost) return;
  const unsigned on_the_line = machines_[from]->backlog_ / kBytesPerTick;
  machines_[to]->post_.emplace(now_ + on_the_line + weather.delay + rng() % (weather.jitter + 1),
                               std::move(datagram));
}

void Party::run(int ticks) {
  for (; ticks > 0; --ticks) {
    ++now_;
    for (const auto& machine : machines_) {
      if (!machine->is_hung && !machine->is_waiting_) machine->run_tick();
    }
  }
}

void Party::run_until(const std::function<bool()>& done) {
  for (unsigned ticks = 0; !done(); run(1)) {
    if (++ticks > 180 * kTicksPerSecond) FAIL("that never comes to pass");
  }
}

void Party::tap(Machine& machine, Controls controls) {
  run_until([&] { return !machine.is_in_tick_; });
  machine.controls = controls;
  run(1);
  machine.controls = 0;
  run_until([&] { return !machine.is_in_tick_; });
  run(1);
}

void Party::settle() {
  const auto is_at_rest = [](const std::unique_ptr<Machine>& machine) {
    const share::Guest* const guest = machine->guest.get();
    const bool is_saved = guest == nullptr || (guest->state() == share::Guest::State::kPresent &&
                                               guest->progress().saved == guest->edits());
    return machine->is_hung || (machine->world.settled() && !machine->is_in_tick_ && is_saved);
  };
  for (const auto& machine : machines_) {
    machine->controls = 0;
    machine->is_cut_off = false;
  }
  // Pose and Sight go on for ever, and anything else means that there is more to come.
  unsigned quiet_since = now_;
  const auto before = std::exchange(meddle, [&](unsigned, Datagram& datagram) {
    const auto cargo = share::Envelope::Cargo{datagram.at(share::Envelope::kBytes - 1)};
    if (cargo == share::Envelope::Cargo::kSegment) quiet_since = now_;
  });
  run_until([&] {
    World& world = owner().world;
    const Simulation& simulation = owner().play->simulation();
    if (!simulation.is_ready_to_leave()) quiet_since = now_;
    if (!world.saver().has_saved_every_change() && !world.saver().busy() && now_ % 60 == 0)
      world.save();
    if (!world.saver().has_saved_every_change() || !std::ranges::all_of(machines_, is_at_rest)) {
      quiet_since = now_;
    }
    return now_ - quiet_since > 200;
  });
  meddle = before;
}

std::uint32_t Party::hash_of_view(Machine& machine) { return hash_of(machine.builder, machine); }

std::uint32_t Party::hash_of_saved_world(Machine& machine) {
  const std::size_t bytes =
      machine.world.room_for_tools().size() < 1 << 20 ? Machine::kSmallBytes : Machine::kUsualBytes;
  test::Builder fresh(owner().builder.world->flash_bytes, machine.builder.outlook, false, bytes);
  REQUIRE(fresh.manager.enter(owner().world.dimension()));
  fresh.settle();
  return hash_of(fresh, machine);
}

test::FlashBytes yard() {
  return test::flash_with(
      WorldSettings::empty_space(),
      [](auto put) {
        const auto floor = std::make_unique<ChunkData>();
        floor->fill(blocks::kCobble);
        for (int n = 0; n < 16; ++n) put(storage::Key::chunk({n % 4 - 2, -1, n / 4 - 2}), *floor);
      },
      4 << 20);
}

}  // namespace share_test
