#include "host/board/bridge_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "engine/wire/crc32.hpp"
#include "host/support/stopwatch.hpp"

namespace host::board {
namespace {

constexpr std::string_view kReplyMark{"\xFC\xFC"};
constexpr std::size_t kAnswerBytes = 5, kBridgeReplyBytes = kReplyMark.size() + kAnswerBytes + 4;

std::string bytes_of(std::uint32_t word) {
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

std::string with_crc(std::string_view bytes) {
  return std::string(bytes) +
         bytes_of(
             engine::crc32({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}));
}

}  // namespace

std::string encode(const BridgeCommand& command) {
  constexpr std::size_t kPause = 3;
  const auto first =
      static_cast<char>(0x40 | (command.write ? 8 : 0) | static_cast<int>(command.operation));
  return with_crc(first + bytes_of(command.address) + bytes_of(command.data)) +
         std::string(kPause, '\0');
}

void ReplySifter::take(std::string_view bytes) {
  undecided_ += bytes;
  std::string_view rest = undecided_;
  while (!rest.empty()) {
    const bool marked = kReplyMark.starts_with(rest.substr(0, kReplyMark.size()));
    if (marked && rest.size() < kBridgeReplyBytes) break;
    const std::string_view answer = marked ? rest.substr(kReplyMark.size(), kAnswerBytes) : "";
    if (!marked || !rest.substr(kReplyMark.size()).starts_with(with_crc(answer))) {
      program_bytes += rest.front();
      rest.remove_prefix(1);
      continue;
    }
    const auto has = [&](int bit) { return (answer.front() >> bit & 1) != 0; };
    replies.push_back({.refused = has(0), .halted = has(1), .crashed = has(2), .greeting = has(3)});
    std::memcpy(&replies.back().data, &answer[1], sizeof replies.back().data);
    rest.remove_prefix(kBridgeReplyBytes);
  }
  undecided_ = std::string(rest);
}

BridgeLine::BridgeLine(const std::filesystem::path& port, double timeout,
                       std::function<void(std::string_view)> console)
    : port_(port), timeout_(timeout), console_(std::move(console)) {
  // The first greeting may only end a command that another host left unfinished.
  constexpr double kSecondsBetweenGreetings = 0.5;
  const Stopwatch clock;
  for (double due = 0; sifter_.replies.empty(); listen(std::min(due, timeout_) - clock.seconds())) {
    if (clock.seconds() >= timeout_) {
      throw std::runtime_error(
          fmt::format("{}: no debug bridge answers in {} s. Every ULX3S has one, with this "
                      "version's bitstream, and so has 'serve --model rtl'. The Tang Nano has none",
                      name(), timeout_));
    }
    if (clock.seconds() < due) continue;
    port_.write(kBridgeGreeting);
    due += kSecondsBetweenGreetings;
  }
}

BridgeLine::~BridgeLine() { port_.write("\xFF"); }

std::vector<BridgeReply> BridgeLine::exchange(std::span<const BridgeCommand> commands) {
  constexpr std::size_t kMostUnanswered = 64;  // so that no buffer on the way fills
  std::vector<BridgeReply>& replies = sifter_.replies;
  replies.clear();
  Stopwatch silence;
  for (std::size_t sent = 0; replies.size() < commands.size();) {
    std::string bytes;
    while (sent < std::min(commands.size(), replies.size() + kMostUnanswered))
      bytes += encode(commands[sent++]);
    port_.write(bytes);

    const std::size_t before = replies.size();
    listen(timeout_ - silence.seconds());
    std::erase_if(replies, [](const BridgeReply& reply) { return reply.greeting; });
    if (replies.size() > before) silence = {};
    if (!port_.connected()) throw std::runtime_error(name() + ": the port has gone away");
    if (silence.seconds() >= timeout_) {
      throw std::runtime_error(
          fmt::format("{}: the debug bridge has not answered for {} s", name(), timeout_));
    }
  }
  return std::exchange(replies, {});
}

void BridgeLine::listen(double seconds) {
  sifter_.take(port_.read(seconds));
  if (!sifter_.program_bytes.empty()) console_(std::exchange(sifter_.program_bytes, {}));
}

}  // namespace host::board
