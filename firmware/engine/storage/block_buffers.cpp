#include "engine/storage/block_buffers.hpp"

#include <algorithm>
#include <utility>

#include "engine/storage/flash.hpp"

namespace engine::storage {

void BlockBuffers::attach(Disk& disk) {
  disk_ = &disk;
  failed_ = is_open_changed_ = false;
  doing_ = Doing::kNothing;
  numbers_.fill(kNone);
  wanted_ = open_number_ = leaving_number_ = kNone;
  to_erase_ = erase_end_ = 0;
}

void BlockBuffers::rest() {
  wanted_ = kNone;
  while (is_writing() || doing_ != Doing::kNothing) work();
}

const Disk::Block* BlockBuffers::find(std::uint32_t number) {
  if (failed_) {
    leaving_.fill(Flash::kErased);
    return &leaving_;
  }
  if (number == open_number_) return &open_;
  if (number == leaving_number_) return &leaving_;
  for (unsigned place = 0; place < kCached; ++place) {
    if (numbers_[place] != number) continue;
    last_used_[place] = ++uses_;
    return &cached_[place];
  }
  wanted_ = number;
  work();
  return nullptr;
}

bool BlockBuffers::is_writing() {
  const auto is_pending = [this] {
    return !failed_ && (leaving_number_ != kNone || to_erase_ != erase_end_);
  };
  if (is_pending()) work();
  return is_pending();
}

void BlockBuffers::erase(std::uint32_t first, std::uint32_t count) {
  send_open_block();
  open_number_ = kNone;
  to_erase_ = first;
  erase_end_ = first + count;
}

Disk::Block& BlockBuffers::open(std::uint32_t number) {
  if (number != open_number_) {
    send_open_block();
    open_number_ = number;
    open_.fill(Flash::kErased);
  }
  is_open_changed_ = true;
  return open_;
}

bool BlockBuffers::flush() {
  if (is_writing()) return false;
  send_open_block();
  return !is_writing();
}

void BlockBuffers::send_open_block() {
  if (!std::exchange(is_open_changed_, false)) return;
  leaving_ = open_;
  leaving_number_ = open_number_;
}

void BlockBuffers::work() {
  if (doing_ != Doing::kNothing) {
    const Disk::State state = disk_->poll();
    if (state == Disk::State::kBusy) return;
    failed_ = state == Disk::State::kFailed;
    end_transfer();
  }
  if (!failed_) begin_transfer();
}

void BlockBuffers::end_transfer() {
  done_last_ = std::exchange(doing_, Doing::kNothing);
  if (done_last_ == Doing::kReading) {
    numbers_[arriving_in_] = arriving_;
    if (wanted_ == arriving_) wanted_ = kNone;
  } else {
    std::ranges::replace(numbers_, std::exchange(leaving_number_, kNone), kNone);
  }
}

// Reads and writes take turns, so that neither streaming nor a long save holds the other up.
void BlockBuffers::begin_transfer() {
  if (leaving_number_ == kNone && to_erase_ != erase_end_) {
    leaving_.fill(Flash::kErased);
    leaving_number_ = to_erase_++;
  }
  if (wanted_ != kNone && (leaving_number_ == kNone || done_last_ != Doing::kReading)) {
    const auto age = [this](std::uint32_t last_used) { return uses_ - last_used; };
    arriving_in_ = std::ranges::max_element(last_used_, {}, age) - last_used_.begin();
    last_used_[arriving_in_] = ++uses_;
    numbers_[arriving_in_] = kNone;
    arriving_ = wanted_;
    doing_ = Doing::kReading;
    disk_->begin_read(arriving_, cached_[arriving_in_]);
  } else if (leaving_number_ != kNone) {
    doing_ = Doing::kWriting;
    disk_->begin_write(leaving_number_, leaving_);
  }
}

}  // namespace engine::storage
