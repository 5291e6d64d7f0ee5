// The game, heard and spoken to through the serial line alone.
#pragma once

#include <functional>
#include <string>

#include "engine/protocol/link.hpp"
#include "tests/support/catch.hpp"

namespace test {

// A Machine has run(), send() and receive() as sim::Machine does, and must outlive this.
template <typename Machine>
class GameLine {
 public:
  explicit GameLine(Machine& machine) : machine_(machine) {}

  void send(const engine::Message& message) {
    const engine::link::Frame frame({++sequence_, message});
    machine_.send(std::string(frame.bytes().begin(), frame.bytes().end()));
  }

  // Runs until `done`, and until every message has been carried out.
  void await(const std::function<bool()>& done) {
    constexpr std::uint64_t kSlice = 10'000, kCycleLimit = 60'000'000;
    for (std::uint64_t cycles = 0; status.acknowledged != sequence_ || !done(); cycles += kSlice) {
      if (cycles > kCycleLimit) FAIL("no progress; the console says: " << console);
      machine_.run(kSlice);
      for (const char byte : machine_.receive()) {
        const auto [text, packet] = decoder_.take(static_cast<std::uint8_t>(byte));
        if (text) console += *text;
        if (packet) status = std::get<engine::Status>(packet->message);
      }
    }
  }

  void await_text(std::string_view text) {
    await([&] { return console.find(text) != std::string::npos; });
  }

  // Loads the view, and has one frame drawn. It is shown from the next vertical blank.
  void draw_once(const engine::Settings& settings, const engine::Teleport& camera) {
    send(settings);
    send(camera);
    send(engine::Draw{0});
    await([this] { return status.settled; });
    send(engine::Draw{1});
    await([this] { return !status.drawing; });
  }

  engine::Status status;
  std::string console;

 private:
  Machine& machine_;
  engine::link::Decoder decoder_;
  std::uint8_t sequence_ = 0;
};

}  // namespace test
