#include "game/worlds/lent_file.hpp"

#include <cstring>

#include "game/serial.hpp"
#include "game/worlds/absence.hpp"

namespace game {

using engine::service::Header;
using engine::service::Result;

void LentFile::borrow(std::uint32_t loan) {
  request_.length = loan;
  has_failed_ = false;
}

void LentFile::begin_read(std::uint32_t number, Block& block) {
  to_ = &block;
  begin(engine::loan::kRead, number);
}

void LentFile::begin_write(std::uint32_t number, const Block& block) {
  from_ = &block;
  begin(engine::loan::kWrite, number);
}

void LentFile::begin(engine::service::Operation operation, std::uint32_t number) {
  request_.operation = operation;
  request_.address = number;
  ++request_.sequence;
  times_asked_ = 0;
  if (!has_failed_) ask();
}

void LentFile::ask() {
  std::array<std::uint8_t, sizeof(Header) + kBlockBytes> body;
  const engine::storage::Bytes data = request_.operation == engine::loan::kWrite
                                          ? engine::loan::shortened(*from_)
                                          : engine::storage::Bytes{};
  std::memcpy(body.data(), &request_, sizeof request_);
  std::ranges::copy(data, &body[sizeof request_]);
  serial::send_frame(std::span(body).first(sizeof request_ + data.size()));
  serial::transmit();
  since_asking_.restart();
  ++times_asked_;
}

LentFile::State LentFile::listen() {
  constexpr std::uint32_t kMicrosecondsToAnswer = 200'000;
  stay_alive();
  serial::deliver();
  const engine::storage::Bytes reply = serial::take_reply();
  Header header{};
  if (!reply.empty()) std::memcpy(&header, reply.data(), sizeof header);
  if (header.operation != request_.operation || header.sequence != request_.sequence ||
      header.length != loan()) {
    if (since_asking_.has_passed(kMicrosecondsToAnswer)) ask();
    return State::kBusy;
  }
  has_failed_ = header.result != Result::kDone;
  if (has_failed_) return State::kFailed;
  if (header.operation == engine::loan::kRead)
    engine::loan::restore(reply.subspan(sizeof header), *to_);
  return State::kDone;
}

LentFile::State LentFile::poll() {
  constexpr unsigned kTimesBeforeAbsence = 15;
  State state = has_failed_ ? State::kFailed : listen();
  if (state != State::kBusy || times_asked_ < kTimesBeforeAbsence) return state;
  Absence absence(controllers_, "The PC that lent this world does not answer.");
  while (state == State::kBusy && !(has_failed_ = absence.is_given_up())) state = listen();
  return has_failed_ ? State::kFailed : state;
}

}  // namespace game
