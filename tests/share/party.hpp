// An owner and some guests on the host's copy of the engine, with a network between them that is as
// bad as a test likes. Time goes in ticks, and a seed decides everything.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <vector>

#include "engine/share/guest.hpp"
#include "engine/share/owner.hpp"
#include "engine/world/save_schedule.hpp"
#include "tests/engine/building.hpp"

namespace share_test {

using namespace engine;
using Datagram = std::vector<std::uint8_t>;

struct Weather {
  unsigned delay = 0;   // each way, in ticks
  unsigned jitter = 0;  // at most so many more, which puts datagrams out of order
  unsigned percent_lost = 0;
};
inline constexpr Weather kFoulWeather{9, 2, 5};

class Party;

// One console, with a main loop like the game's.
class Machine final : share::Carrier {
 public:
  // About what the Tang Nano 20K has for its world.
  static constexpr std::size_t kSmallBytes = 7 << 20, kUsualBytes = 17 << 20;
  static constexpr int kView = 48;

  Machine(Party& party, unsigned number, test::FlashBytes flash, std::size_t bytes);

  void run_tick();
  bool is_between_ticks() const { return !is_in_tick_; }
  // In blocks and degrees. They fly.
  void hover_at(const Int3& eye, int yaw = 0, int pitch = 0);
  Contents get(const Int3& cell);
  // The type that the window has there.
  Block shown(const Int3& cell) const { return type_of(builder.shown(cell)); }

  test::Builder builder;
  World& world = builder.manager;
  std::unique_ptr<Play> play = std::make_unique<Play>(world);
  std::unique_ptr<share::Owner> owner;  // one of these two
  std::unique_ptr<share::Guest> guest;

  Controls controls = 0;
  bool is_hung = false;
  bool is_cut_off = false;
  bool saves = true;
  unsigned ticks_missed = 0;  // that have passed while the game's tick was unfinished

 private:
  friend class Party;

  bool has_room() override;
  void send(storage::Bytes datagram) override;
  bool wait() override;
  void take_post();
  void run_background();

  Party& party_;
  unsigned number_;
  std::multimap<unsigned, Datagram> post_;  // by the tick that it arrives in
  int backlog_ = 0;                         // in bytes, on its serial line
  Keypad keypad_;
  SaveSchedule schedule_{world};
  bool is_in_tick_ = false;
  bool is_waiting_ = false;
};

class Party {
 public:
  // The owner is at `eye`.
  Party(test::FlashBytes flash, const Int3& eye, const Weather& its_weather = {},
        unsigned seed = 1);

  Machine& owner() { return *machines_.front(); }
  Machine& add_guest(std::size_t bytes = Machine::kUsualBytes);
  // The same, and waits until they are in.
  Machine& admit_guest(std::size_t bytes = Machine::kUsualBytes);
  void run(int ticks);
  unsigned now() const { return now_; }
  // Fails the test if that takes minutes.
  void run_until(const std::function<bool()>& done);
  // Holds the controls for a tick, and lets go for another.
  void tap(Machine& machine, Controls controls);
  // Until nothing changes any more, and all is saved and shown.
  void settle();

  // Of the catalogue, and of all that a machine shows and has open.
  static std::uint32_t hash_of_view(Machine& machine);
  // The same for the owner's saved world, opened afresh, with the same chunks shown and open.
  std::uint32_t hash_of_saved_world(Machine& machine);

  Weather weather;
  std::mt19937 rng;
  // It sees each datagram, with the number of the machine that sent it, and may change it.
  std::function<void(unsigned, Datagram&)> meddle = [](unsigned, Datagram&) {};

 private:
  friend class Machine;

  void post(unsigned from, Datagram datagram);

  std::deque<std::unique_ptr<Machine>> machines_;
  unsigned now_ = 0;
};

// Empty space with a floor of cobble, 64 x 64 x 16, whose top is at y = 0.
test::FlashBytes yard();

}  // namespace share_test
