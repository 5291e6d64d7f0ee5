#include "host/board/link.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <random>

#include "engine/protocol/loan.hpp"
#include "engine/share/datagram.hpp"
#include "gen/regs.hpp"

namespace host::board {
namespace {

using engine::service::Header;

constexpr std::string_view kBootFailurePrefix = "Boot failed: ";
constexpr std::size_t kLongestLine = 200;
// Well within engine::service::kRomWaitSeconds and kHoldSeconds.
constexpr double kLongestBackOff = 0.5;

// What a real board takes over a request, USB's delay included.
double usual_seconds(const Request& request) {
  constexpr double kTurnaround = 4e-3, kByteOnWire = 10.0 / regs::kUartBaud;
  constexpr double kByteRead = 1e-6, kByteProgrammed = 4e-6, kSectorErased = 45e-3,
                   kBlockErased = 150e-3;
  switch (request.operation) {
    case Operation::kErase:
      return request.length == engine::service::kFlashBlock ? kBlockErased : kSectorErased;
    case Operation::kChecksum: return kTurnaround + request.length * kByteRead;
    case Operation::kProgram: return kTurnaround + request.length * (kByteOnWire + kByteProgrammed);
    default: return kTurnaround + request.length * kByteOnWire;
  }
}

// A Tang Nano's USB chip drops the line when it is sent 18 03, so no 18 is ever sent. Every board's
// decoder takes an escape before any byte.
std::string for_the_wire(Bytes frame) {
  constexpr std::uint8_t kCtrlX = 0x18;
  std::string sent;
  for (const std::uint8_t byte : frame) {
    if (byte == kCtrlX) sent += static_cast<char>(engine::link::kEscape);
    sent += static_cast<char>(byte == kCtrlX ? byte ^ engine::link::kEscapeFlip : byte);
  }
  return sent;
}

}  // namespace

// The first number is random, so that a reply to an earlier program cannot pass for one to this.
Link::Link(const std::filesystem::path& port, double timeout)
    : port_(port), timeout_(timeout), request_sequence_(std::random_device()()) {}

Reply Link::ask(const Request& request) {
  const unsigned reconnections = port_.reconnections();
  std::optional<Reply> reply = exchange(request, UINT_MAX);
  if (!reply) give_up();
  if (port_.reconnections() != reconnections) {
    throw Restarted(name() + ": the port keeps going away");
  }
  return std::move(*reply);
}

Buffer Link::demand(const Request& request) {
  Reply reply = ask(request);
  switch (reply.result) {
    case Result::kDone: return std::move(reply.data);
    case Result::kNotServed: throw Restarted(name() + ": the board keeps restarting");
    case Result::kFailed: throw std::runtime_error(name() + ": the flash chip stays busy");
    default:
      throw std::runtime_error(fmt::format("{}: the board refuses {} bytes at {:#x}", name(),
                                           request.length, request.address));
  }
}

Buffer Link::read(Operation operation, std::uint32_t address, std::uint32_t length) {
  Buffer bytes;
  for (std::uint32_t done = 0; done < length; done += engine::service::kLongestData) {
    const std::uint32_t wanted = std::min(length - done, engine::service::kLongestData);
    const Buffer piece = demand({operation, address + done, wanted});
    if (piece.size() != wanted) throw std::runtime_error(name() + ": a reply has the wrong length");
    bytes.insert(bytes.end(), piece.begin(), piece.end());
  }
  return bytes;
}

void Link::mention(const Request& request) {
  constexpr unsigned kTries = 4;
  exchange(request, kTries);
}

// Each try has a number of its own, so a reply tells how long the board really took.
std::optional<Reply> Link::exchange(const Request& request, unsigned most_tries) {
  const double usual = usual_seconds(request);
  const double first_wait = 2.5 * usual * slowness_ + 0.02;
  const double deadline = clock_.seconds() + timeout_ + first_wait;
  const std::uint16_t first = request_sequence_ + 1;
  std::vector<double> sent_at;
  for (double wait = first_wait; sent_at.size() < most_tries && clock_.seconds() < deadline;
       wait = std::max(first_wait, std::min(2 * wait, kLongestBackOff))) {
    if (!sent_at.empty()) ++repeats_;
    sent_at.push_back(clock_.seconds());
    transmit(request);
    for (const double until = sent_at.back() + wait; clock_.seconds() < until;) {
      listen(until - clock_.seconds());
      for (auto& [header, data] : replies_) {
        const std::uint16_t which = header.sequence - first;
        if (which >= sent_at.size() || header.operation != request.operation) continue;
        // The game may save before it leaves, which says nothing about the next request.
        if (request.operation != Operation::kEnterRom) {
          slowness_ = std::max(1.0, (slowness_ + (clock_.seconds() - sent_at[which]) / usual) / 2);
        }
        return Reply{header.result, std::move(data)};
      }
    }
  }
  return std::nullopt;
}

void Link::transmit(const Request& request) {
  write_frame(
      {request.operation, Result::kRequest, ++request_sequence_, request.address, request.length},
      request.data);
}

void Link::answer(Header request, Bytes data) {
  if (request.operation != engine::loan::kRead && request.operation != engine::loan::kWrite)
    return;  // an echo
  const Reply reply = on_request ? on_request(request, data) : Reply{Result::kNotServed, {}};
  request.result = reply.result;
  write_frame(request, reply.data);
}

void Link::write_frame(const Header& header, Bytes data) {
  engine::service::Body body{};
  body.header = header;
  std::ranges::copy(data, body.bytes.begin());
  send_frame(body.with_data(data.size()));
}

void Link::send_frame(Bytes body) {
  Buffer frame;
  engine::link::write_frame(body, [&frame](std::uint8_t byte) { frame.push_back(byte); });
  port_.write(for_the_wire(frame));
}

std::uint8_t Link::send(const engine::Message& message) {
  // Never the number that the newest status has, which would pass for an answer.
  if (++message_sequence_ == status_.value_or(engine::Status{}).acknowledged) ++message_sequence_;
  const engine::link::Frame frame({message_sequence_, message});
  port_.write(for_the_wire(frame.bytes()));
  return message_sequence_;
}

void Link::listen(double seconds) {
  replies_.clear();
  for (const char byte : port_.read(seconds)) {
    const auto [text, packet] = decoder_.take(static_cast<std::uint8_t>(byte));
    if (text) take_text(*text);
    if (const auto* status = packet ? std::get_if<engine::Status>(&packet->message) : nullptr) {
      status_ = *status;
    }
    if (const auto* company =
            packet ? std::get_if<engine::CompanyStatus>(&packet->message) : nullptr) {
      company_ = *company;
    }
    if (const Bytes frame = decoder_.service_frame(); engine::share::is_datagram(frame)) {
      if (on_datagram) on_datagram(frame);
    } else if (frame.size() >= sizeof(Header)) {
      Header header{};
      std::memcpy(&header, frame.data(), sizeof header);
      const Bytes data = frame.subspan(sizeof header);
      header.result == Result::kRequest
          ? answer(header, data)
          : void(replies_.emplace_back(header, Buffer(data.begin(), data.end())));
    }
  }
}

// A frame whose start was lost arrives as text, and must not reach a terminal as it is.
void Link::take_text(char character) {
  if (character >= ' ' && character <= '~' && line_.size() < kLongestLine) line_ += character;
  if (character != '\n' || line_.empty()) return;
  if (line_.starts_with(kBootFailurePrefix) || line_.starts_with(engine::kFaultPrefix)) {
    complaint_ = line_;
  }
  if (on_line) on_line(line_);
  line_.clear();
}

void Link::give_up() const {
  if (!connected()) throw std::runtime_error(name() + ": the port has gone away");
  if (!complaint_.empty()) {
    throw std::runtime_error(fmt::format("{}: the board says \"{}\"", name(), complaint_));
  }
  throw std::runtime_error(
      fmt::format("{}: no answer in {} s. Is voxbeam's bitstream loaded? If the firmware has "
                  "stopped, hold fire 2 while you plug a ULX3S in, or hold S1 and S2 of a running "
                  "Tang Nano for 6 s",
                  name(), timeout_));
}

}  // namespace host::board
