// Each end is given what the other would never send. `make fuzz-share` runs these under sanitizers.
#include "tests/share/party.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace share_test;
using namespace engine::control;
using share::Envelope;

constexpr Int3 kEye{0, 6, 0};

// Numbers at their limits are likelier to find a fault than random ones.
void mutate(Datagram& datagram, std::size_t from, std::mt19937& rng) {
  constexpr std::array<std::uint32_t, 8> kEdges{0,           1,           0xFFFF'FFFF, 0x7FFF'FFFF,
                                                0x8000'0000, 0x4000'0000, 0x0400'0000, 0xFFF};
  for (auto faults = 1 + rng() % 3; faults > 0 && datagram.size() > from; --faults) {
    const std::size_t at = from + rng() % (datagram.size() - from);
    const std::uint32_t value = rng() % 2 == 0 ? rng() : kEdges[rng() % kEdges.size()];
    std::memcpy(&datagram[at], &value, std::min<std::size_t>(1 << rng() % 3, datagram.size() - at));
    if (rng() % 30 == 0) datagram.resize(at + 1);
  }
}

// A guest that speaks the channel soundly, so that whatever it says reaches the owner's handlers.
class Impostor final : share::Carrier {
 public:
  explicit Impostor(Party& party) : party_(party) {
    connection.begin(0);
    party.meddle = [this](unsigned from, Datagram& datagram) {
      if (from == 0 && datagram[0] == kPeer) hear(datagram);
    };
  }

  void run(int ticks) {
    for (; ticks > 0; --ticks) {
      connection.keep_time();
      connection.send(Envelope::Cargo::kPose, share::Pose{epoch_, ++poses_, posture});
      while (connection.transmit()) continue;
      party_.run(1);
    }
  }

  static constexpr std::uint8_t kPeer = share::kFirstPeer + 2;
  Datagram ring = Datagram(1 << 16);
  share::Connection connection{*this, kPeer, ring};
  Posture posture{.feet = Position::middle_of(kEye)};
  std::vector<storage::Key> records;  // that it has been sent, and are not empty

 private:
  bool has_room() override { return true; }
  void send(storage::Bytes datagram) override { party_.owner().owner->receive(datagram); }
  bool wait() override { return true; }

  void hear(storage::Bytes datagram) {
    Envelope envelope;
    if (!share::take_from(datagram, envelope) || envelope.cargo == Envelope::Cargo::kStranger)
      return;
    connection.receive(envelope, datagram);
    for (share::Channel& channel = connection.channel; !channel.front().empty(); channel.pop()) {
      share::dispatch<share::Welcome>(channel.front(),
                                      [this](const share::Welcome& welcome, storage::Bytes) {
                                        connection.put(share::Arrived{epoch_ = welcome.epoch});
                                        return true;
                                      });
      share::dispatch<share::RecordPart>(channel.front(),
                                         [this](const share::RecordPart& part, storage::Bytes) {
                                           if (part.total != 0) records.push_back(part.key);
                                           return true;
                                         });
    }
  }

  Party& party_;
  std::uint8_t epoch_ = 0, poses_ = 0;
};

template <typename Message>
Datagram bytes_of(const Message& message) {
  Datagram bytes(1 + sizeof message, static_cast<std::uint8_t>(Message::kType));
  bytes.resize(1 + fields::pack(message, std::span(bytes).subspan(1)).size());
  return bytes;
}

Datagram sound_message(const Posture& posture, std::mt19937& rng) {
  const Int3 cell{static_cast<int>(rng() % 9) - 4, -1, static_cast<int>(rng() % 9) - 4};
  struct OfBreed : Breed {
    enum : std::uint8_t { kType = static_cast<std::uint8_t>(share::Type::kBreed) };
  };
  Datagram addition(rng() % 2 == 0 ? 20 : 1028);
  addition[0] = static_cast<std::uint8_t>(addition.size() == 20 ? share::Type::kBlockType
                                                                : share::Type::kDesign);
  switch (rng() % 24) {
    case 0: return addition;
    case 1: return bytes_of(OfBreed{built_in_breed(static_cast<int>(rng() % 6))});
    case 2: return bytes_of(share::LostTrack{});
    case 3:
    case 4: return bytes_of(share::AskTile{{static_cast<int>(rng() % 4), cell}});
    case 5:
    case 6: return bytes_of(share::AskRecord{storage::Key::chunk(cell)});
    default: break;
  }
  const Item item{static_cast<Item::Form>(rng() % 3), static_cast<Block>(rng() % 260),
                  static_cast<std::uint8_t>(rng() % 66)};
  const Deed deed{static_cast<Deed::Kind>(rng() % 9),
                  {cell, cell + kFaces[rng() % 6]},
                  item,
                  static_cast<std::uint8_t>(rng() % 4),
                  static_cast<std::uint16_t>(rng() % 18)};
  return bytes_of(share::Act{deed, posture});
}

// An honest guest's block still arrives, is saved, and shows.
void check_world_works(Party& party, Machine& guest) {
  const std::uint32_t edits = guest.guest->edits();
  guest.hover_at({-28, 6, -28}, 0, -90);
  party.run(30);
  party.tap(guest, kPlace);
  party.run_until([&] { return guest.guest->progress().saved == edits + 1; });
  test::Builder reopened(party.owner().builder.world->flash_bytes, {});
  CHECK(type_of(reopened.get({-28, 0, -28}).cube) == blocks::kBrick);
}

void fuzz_messages(unsigned seed) {
  Party party(yard(), {20, 6, 20}, {}, seed);
  Machine& honest = party.admit_guest();
  Impostor impostor(party);
  impostor.posture.pitch = degrees(-70);
  impostor.run(10);
  for (int count = 0; count < 1200; ++count) {
    Datagram message = sound_message(impostor.posture, party.rng);
    if (party.rng() % 4 != 0) mutate(message, 0, party.rng);
    while (!impostor.connection.channel.has_room()) impostor.run(1);
    impostor.connection.channel.put(message, {});
    impostor.run(2);
  }
  CHECK(party.owner().world.edits() > 30);
  check_world_works(party, honest);
}

// Whichever end that machine is at.
void fuzz_datagrams(unsigned seed, bool of_owner) {
  Party party(yard(), {20, 6, 20}, {}, seed);
  Machine &honest = party.admit_guest(), &victim = party.admit_guest(Machine::kSmallBytes);
  party.meddle = [&](unsigned from, Datagram& datagram) {
    const bool is_meant = of_owner ? from == 0 && datagram[0] == share::kFirstPeer + 1 : from == 2;
    if (is_meant && party.rng() % 6 == 0)
      mutate(datagram, party.rng() % 8 == 0 ? 2 : Envelope::kBytes + 6, party.rng);
  };
  for (int turn = 0; turn < 100; ++turn) {
    if (victim.guest->is_over() || turn % 20 == 0) victim.guest->knock(party.rng());
    victim.controls =
        std::array{kPlace, kDig, kPaint | kLookDown, kForward, kTurnLeft}[party.rng() % 5];
    party.owner().builder.set({turn % 30, 0, turn / 3},
                              {kAir, Custom{0, design::kStairs, 0, blocks::kRed}});
    party.run(10);
  }
  victim.is_hung = true;
  check_world_works(party, honest);
}

}  // namespace

TEST_CASE("a guest's mangled messages leave the world sound for the others", "[fuzz]") {
  fuzz_messages(Catch::rngSeed() + 1);
}

TEST_CASE("so do mangled datagrams, in either direction", "[fuzz]") {
  fuzz_datagrams(Catch::rngSeed() + 1, GENERATE(false, true));
}

TEST_CASE("both ends withstand many more", "[.long][fuzz]") {
  const unsigned seed = Catch::rngSeed() + GENERATE(range(2U, 14U));
  CAPTURE(seed);
  fuzz_messages(seed);
  fuzz_datagrams(seed, seed % 2 == 0);
}

TEST_CASE(
    "a guest is given no record but what the picture needs, and acts no faster than the limit") {
  using storage::Key;
  Party party(yard(), {20, 6, 20});
  party.owner().builder.set({0, 0, 9}, {blocks::kGold});
  party.owner().world.set_player(party.owner().play->camera());
  party.owner().builder.save();
  Impostor impostor(party);
  impostor.run(10);
  const Key floor = Key::chunk({0, -1, 0});
  for (const Key& key : {Key::settings(), Key::player(), Key::game(0), Key::origin(), floor}) {
    impostor.connection.put(share::AskRecord{key});
  }
  const std::uint32_t edits = party.owner().world.edits();
  impostor.connection.put(
      share::Act{{Deed::Kind::kDig, {{-30, -1, -30}, {-30, 0, -30}}}, impostor.posture});
  for (int n = 0; n < 200; ++n) {
    const Int3 cell{n % 15 - 7, -1, n / 15 - 7};
    impostor.connection.put(share::Act{{Deed::Kind::kDig, {cell, cell + kUp}}, impostor.posture});
  }
  impostor.run(60);
  CHECK(impostor.records == std::vector{floor});
  CHECK(party.owner().world.edits() - edits == 60 / share::Seat::kTicksPerDeed - 1);
  CHECK(party.owner().get({-30, -1, -30}).cube == blocks::kCobble);  // which is out of reach
}
