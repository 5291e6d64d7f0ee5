// The host's end of the conversation with a board: engine/wire/service.hpp and
// engine/protocol/link.hpp.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/protocol/link.hpp"
#include "engine/wire/service.hpp"
#include "host/board/serial_port.hpp"
#include "host/support/stopwatch.hpp"

namespace host::board {

using Bytes = std::span<const std::uint8_t>;
using Buffer = std::vector<std::uint8_t>;
using engine::service::Operation;
using engine::service::Result;

struct Request {
  Operation operation{};
  std::uint32_t address = 0;
  std::uint32_t length = 0;
  Bytes data = {};
};

struct Reply {
  Result result{};
  Buffer data;
};

// The board has been replugged or reset, so what was known of it no longer holds.
struct Restarted : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Link {
 public:
  // A board that stays silent for `timeout` seconds is given up.
  Link(const std::filesystem::path& port, double timeout);

  std::string name() const { return port_.name(); }
  bool connected() const { return port_.connected(); }
  double timeout() const { return timeout_; }
  // How many requests have had to be sent again.
  std::uint64_t repeats() const { return repeats_; }

  // Sends the request until it is answered. Throws if it never is, or Restarted.
  Reply ask(const Request& request);
  // The same, and throws unless the result is kDone. Returns the reply's data.
  Buffer demand(const Request& request);
  // As many kReadBus or kReadFlash requests as it takes.
  Buffer read(Operation operation, std::uint32_t address, std::uint32_t length);
  // For a request whose answer may never come: gives up after a few tries, and never throws.
  void mention(const Request& request);

  // One of the game's own messages. Status::acknowledged tells that it has arrived.
  std::uint8_t send(const engine::Message& message);
  // Takes in what arrives, and waits up to that long for something to.
  void listen(double seconds);
  // The game's newest.
  const std::optional<engine::Status>& status() const { return status_; }
  // These three are for shared play. A datagram is the body of a frame.
  void send_frame(Bytes body);
  const engine::CompanyStatus& company() const { return company_; }
  std::function<void(Bytes)> on_datagram;
  // Gets each line that the board prints, in printable ASCII.
  std::function<void(const std::string&)> on_line;
  // Answers each of the game's own requests: engine/protocol/loan.hpp. With none, they are refused.
  std::function<Reply(const engine::service::Header&, Bytes)> on_request;

 private:
  std::optional<Reply> exchange(const Request& request, unsigned most_tries);
  void transmit(const Request& request);
  void write_frame(const engine::service::Header& header, Bytes data);
  void answer(engine::service::Header request, Bytes data);
  void take_text(char character);
  [[noreturn]] void give_up() const;

  SerialPort port_;
  double timeout_;
  Stopwatch clock_;
  // How much longer than a real board this one takes. A simulated one may be far slower.
  double slowness_ = 1;
  std::uint64_t repeats_ = 0;

  engine::link::Decoder decoder_;
  std::uint16_t request_sequence_;
  std::uint8_t message_sequence_ = 0;
  std::vector<std::pair<engine::service::Header, Buffer>> replies_;
  std::optional<engine::Status> status_;
  engine::CompanyStatus company_;
  std::string line_;
  std::string complaint_;  // the last line that told of a failure
};

// Calls `work`, and again from its start if the board restarts under it.
template <typename Work>
auto despite_restarts(const Work& work) {
  constexpr int kMostRestarts = 5;
  for (int restarts = 0; restarts < kMostRestarts; ++restarts) {
    try {
      return work();
    } catch (const Restarted&) {  // NOLINT(bugprone-empty-catch): the loop is the answer
    }
  }
  return work();
}

}  // namespace host::board
