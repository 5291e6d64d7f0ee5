// The door and the visit, over real sockets on this machine's loopback.
#include <future>

#include "host/share/door.hpp"
#include "host/share/visit.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace host::share;
using engine::share::kFirstPeer;

struct Porch {
  static constexpr std::uint8_t kLast = 0xEE;

  // A visit waits for the door, so it is made aside.
  std::unique_ptr<Visit> knock(const std::string& code, std::uint32_t protocol = kProtocol) {
    auto visit = std::async(std::launch::async, [&] {
      return std::make_unique<Visit>(door.address(), code, protocol);
    });
    while (visit.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready)
      door.receive();
    return visit.get();
  }
  // What the door passes on of these, up to a last one that marks their end.
  std::vector<Datagram> carry(Visit& visit, const std::vector<Datagram>& datagrams) {
    std::vector<Datagram> heard;
    const auto listen = [&] {
      visit.receive();
      for (Datagram& datagram : door.receive()) heard.push_back(std::move(datagram));
      return !heard.empty() && heard.back().back() == kLast;
    };
    for (const Datagram& datagram : datagrams) {
      visit.send(datagram);
      listen();
    }
    REQUIRE(support::eventually([&] { return visit.send(Datagram{0, kLast}), listen(); }));
    std::erase_if(heard, [](const Datagram& datagram) { return datagram.back() == kLast; });
    return heard;
  }

  Door door{{"127.0.0.1", 0}, "open-sesame"};
};

std::pair<Seal, Seal> agree(std::string_view owners_code, std::string_view guests_code) {
  const Word salt = random_word();
  const Handshake owner(owners_code, salt, Side::kOwner), guest(guests_code, salt, Side::kGuest);
  return {owner.finish(guest.point()).value(), guest.finish(owner.point()).value()};
}

}  // namespace

TEST_CASE("only the same code gives both ends the same keys") {
  const auto [owner, guest] = agree("abcd-efgh", "ABCD EFGH");
  CHECK(owner.is_proof_of_other(guest.proof()));
  CHECK(guest.is_proof_of_other(owner.proof()));
  CHECK_FALSE(owner.is_proof_of_other(owner.proof()));
  CHECK(agree("abcd-efgh", "abcd-efgh").first.proof() != owner.proof());

  auto [wary, stranger] = agree("abcd-efgh", "abcd-efgi");
  CHECK_FALSE(wary.is_proof_of_other(stranger.proof()));
  CHECK_FALSE(wary.open(stranger.close(Datagram{1, 2, 3})));
  CHECK_FALSE(Handshake("abcd", {}, Side::kOwner).finish(Word{}));
  CHECK(random_code() != random_code());
}

TEST_CASE("a sealed datagram is unreadable, and opens only unchanged, once, and at the other end") {
  auto [owner, guest] = agree("code", "code");
  const Datagram plain(64, 'a'), sealed = guest.close(plain);
  CHECK(std::ranges::count(sealed, 'a') < 10);
  for (std::size_t place = 0; place < sealed.size(); ++place) {
    Datagram changed = sealed;
    changed[place] ^= 1;
    CHECK_FALSE(owner.open(changed));
    CHECK_FALSE(owner.open(Bytes(sealed).first(place)));
  }
  CHECK_FALSE(guest.open(sealed));
  CHECK(owner.open(sealed) == plain);
  CHECK_FALSE(owner.open(sealed));
}

TEST_CASE("three guests come in, each under the number that the door gives, and a fourth waits") {
  Porch porch;
  std::vector<std::unique_ptr<Visit>> visits;
  for (std::uint8_t seat = 0; seat < 3; ++seat) {
    Visit& visit = *visits.emplace_back(porch.knock("Open Sesame"));
    const std::uint8_t peer = kFirstPeer + seat;
    // The first byte of a frame on the serial line could make it a request to read memory.
    CHECK(porch.carry(visit, {{0x81, 7, seat}}) == std::vector<Datagram>{{peer, 7, seat}});
    porch.door.send(Datagram{peer, 9, seat});
    CHECK(support::eventually([&] {
      porch.door.receive();
      return visit.receive() == std::vector<Datagram>{{kFirstPeer, 9, seat}};
    }));
  }
  for (const auto& visit : visits) porch.carry(*visit, {});
  CHECK_THROWS_WITH(porch.knock("open-sesame"), Catch::Contains("the world is full"));
  visits[1].reset();
  CHECK(porch.carry(*porch.knock("open-sesame"), {{0, 5}}) ==
        std::vector<Datagram>{{kFirstPeer + 1, 5}});
}

TEST_CASE("another version and a wrong code are named, and guessing is slowed") {
  Porch porch;
  CHECK_THROWS_WITH(porch.knock("open-sesame", kProtocol + 1), Catch::Contains("another version"));
  for (int guess = 0; guess < Door::kGuessesAtOnce; ++guess) {
    CHECK_THROWS_WITH(porch.knock(std::to_string(guess)), Catch::EndsWith("the code is wrong"));
  }
  std::string cause;
  for (int guess = 0; guess < 20 && cause.find("too many wrong codes") == std::string::npos;
       ++guess) {
    try {
      porch.knock("wrong");
    } catch (const std::runtime_error& error) {
      cause = error.what();
    }
  }
  CHECK_THAT(cause, Catch::Contains("too many wrong codes"));
}

TEST_CASE("what a guest sends is bounded in size and in rate") {
  Porch porch;
  const std::unique_ptr<Visit> visit = porch.knock("open-sesame");
  const Datagram longest(engine::share::kLongestFromGuest, kFirstPeer);
  CHECK(porch.carry(*visit, {Datagram(longest.size() + 1), Datagram(60'000), longest}) ==
        std::vector(1, longest));

  const host::Stopwatch stopwatch;
  const std::size_t passed =
      porch.carry(*visit, std::vector(5000, longest)).size() * longest.size();
  CHECK(passed > Door::kBytesPerSecond / 2);
  CHECK(static_cast<double>(passed) < Door::kBytesPerSecond * (1 + stopwatch.seconds()));
}

TEST_CASE("an address is a host and a port") {
  CHECK(Address::parse("example.org:4000").port == 4000);
  for (const char* text : {"", "4000", ":4000", "host:", "host:65536", "host:-1", "host:4x"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(Address::parse(text), std::invalid_argument);
  }
}
