#include "host/board/lent_world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "engine/storage/memory_flash.hpp"
#include "host/run/import.hpp"
#include "host/support/printable.hpp"
#include "host/world/assemble.hpp"
#include "host/world/flash_image.hpp"
#include "host/world/library.hpp"
#include "host/world/open_store.hpp"

namespace host::board {

using engine::storage::Disk;
using engine::storage::kTailBytes;

LentWorld::LentWorld(const WorldSource& source) {
  std::filesystem::path path = source.path.value();
  if (needs_importing(source)) {
    world::prepare_library();
    path = world::add_to_library(import_as_world(source), path.stem(), world::Origin::of(path));
    tell("this world saves itself in " + path.string());
  }
  file_.emplace(path);
  file_->read().settings();  // it throws for terrain that the game could not generate
}

engine::LendWorld LentWorld::begin_loan() {
  if (lent_ && !file_->is_in_place()) rescue();
  file_->compact();
  lent_ = file_->read();
  copy_ = lent_->compact() ? world::Image() : lent_->image();
  header_ = world::structure_at<engine::storage::FileHeader>(lent_file());
  if (header_.length > engine::storage::kLongestFileWithTail) {
    throw std::runtime_error(name() + ": the world is too near the 4 GiB that its format allows");
  }
  tail_.assign(kTailBytes, engine::storage::Flash::kErased);
  next_ = {};
  is_borrowed_ = false;
  loan_ = std::random_device()() | 1;
  return {loan_};
}

Reply LentWorld::serve(const engine::service::Header& request, Bytes data) {
  if (request.length != loan_ || loan_ == 0) return {Result::kNotServed, {}};
  const std::uint64_t offset = std::uint64_t{request.address} * Disk::kBlockBytes;
  const std::uint64_t in_tail = offset - engine::storage::start_of_tail(header_.length);
  Disk::Block block;
  if (request.operation == engine::loan::kWrite && in_tail < kTailBytes) {
    engine::loan::restore(data, block);
    std::ranges::copy(block, &tail_[in_tail]);
    is_borrowed_ = true;
    keep_saves();
    return {Result::kDone, {}};
  }
  if (request.operation != engine::loan::kRead ||
      (offset >= header_.length && in_tail >= kTailBytes)) {
    return {Result::kOutOfRange, {}};
  }
  engine::loan::restore(
      in_tail < kTailBytes ? Bytes(tail_).subspan(in_tail) : lent_file().subspan(offset), block);
  if (offset == 0) std::ranges::copy(bytes_of(header_), block.begin());
  const Bytes bytes = engine::loan::shortened(block);
  return {Result::kDone, {bytes.begin(), bytes.end()}};
}

// Reads the tail as the firmware would after a power cut, so only whole commits are seen.
void LentWorld::keep_saves() {
  auto flash = engine::storage::MemoryFlash::read_only(tail_);
  world::OpenStore store(flash);
  std::deque<world::Image> payloads;
  const std::vector<world::Record> saves = world::journal_records(*store, next_, payloads, name());
  if (saves.empty()) return;
  file_->is_in_place() ? file_->add(saves) : rescue();
  next_ = store->journal().directory().newest()->position + 1;
}

// The file that was lent is still mapped, whatever has become of its name.
void LentWorld::rescue() {
  auto flash = engine::storage::MemoryFlash::read_only(tail_);
  std::deque<world::Image> payloads;
  std::vector<world::Record> records(lent_->records().begin(), lent_->records().end());
  std::ranges::copy(world::journal_records(*world::OpenStore(flash), {}, payloads, name()),
                    std::back_inserter(records));
  world::keep_latest(records);
  const std::string old_name = name(), stem = file_->path().stem().string() + "-rescued";
  world::prepare_library();
  file_.emplace(
      world::add_to_library({world::assemble(records, old_name), old_name}, stem, std::nullopt));
  tell(fmt::format("{} was moved, deleted or replaced, so the world is saved in {}", old_name,
                   name()));
}

}  // namespace host::board
