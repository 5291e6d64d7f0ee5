#include "host/world/flash_image.hpp"

#include <deque>
#include <random>
#include <stdexcept>

#include "engine/storage/memory_flash.hpp"
#include "host/world/assemble.hpp"
#include "host/world/open_store.hpp"

namespace host::world {
namespace {

using namespace engine::storage;

[[noreturn]] void refuse(const std::string& name, const char* cause) {
  throw std::runtime_error(name + ": " + cause);
}

}  // namespace

std::uint32_t largest_file_on(std::uint64_t chip_bytes) {
  if (chip_bytes <= kWorldOffset) return 0;
  return largest_file(std::min<std::uint64_t>(chip_bytes - kWorldOffset, UINT32_MAX));
}

Image flash_image(Bytes file, std::uint32_t stamp) {
  Root root;
  root.stamp = stamp;
  root.file_bytes = file.size();
  root.extents[0] = {Root::kSectors, sectors_for(root.file_bytes)};
  Image image;
  append(image, bytes_of(sealed(root)));
  image.resize(Root::kSectors * Flash::kSectorBytes, Flash::kErased);
  append(image, file);
  return image;
}

// The upper half is left for the worlds that a board starts by itself, which count on from here.
std::uint32_t fresh_stamp() { return std::random_device()() >> 1; }

std::vector<Record> read_journal(Store& store, Position from, std::deque<Image>& payloads) {
  const Directory& directory = store.journal().directory();
  std::vector<Record> records;
  for (const Directory::Entry* entry = directory.newest();
       entry != nullptr && entry->position >= from; entry = directory.older(*entry)) {
    const Bytes payload = store.read_now(entry->key, payloads.emplace_back(entry->size));
    if (payload.size() == entry->size) records.push_back({entry->key, payload});
  }
  return records;
}

std::vector<Record> journal_records(Store& store, Position from, std::deque<Image>& payloads,
                                    const std::string& name) {
  std::vector<Record> records = read_journal(store, from, payloads);
  if (store.met_damage()) refuse(name, "the journal in the flash is damaged");
  return records;
}

bool has_tail(Bytes file, std::uint32_t length) {
  return length <= kLongestFileWithTail && file.size() >= start_of_tail(length) + kTailBytes &&
         structure_at<Root>(file.subspan(start_of_tail(length))).magic == Root::kMagic;
}

std::vector<Record> saves_in_tail(Bytes file, std::uint32_t length, std::deque<Image>& payloads,
                                  const std::string& name) {
  MemoryFlash tail = MemoryFlash::read_only(file.subspan(start_of_tail(length), kTailBytes));
  OpenStore store(tail);
  if (store->condition() == Condition::kNewer)
    refuse(name, "a newer voxbeam has played it on a board");
  std::vector<Record> records = read_journal(*store, {}, payloads);
  if (store->condition() != Condition::kSound || store->met_damage()) {
    refuse(name,
           "what a board has saved in it is damaged; 'voxbeam recover' copies what is intact to a "
           "new file");
  }
  return records;
}

Reader world_in_flash(Bytes flash, const std::string& name) {
  MemoryFlash chip = MemoryFlash::read_only(flash);
  OpenStore store(chip);
  switch (store->condition()) {
    case Condition::kSound: break;
    case Condition::kNoWorld: refuse(name, "there is no world in the flash");
    case Condition::kDamaged: refuse(name, "the world in the flash is damaged");
    case Condition::kNewer: refuse(name, "the world in the flash is from a newer voxbeam");
  }

  Image bytes(store->layout().root().file_bytes);
  store->layout().read_file(chip, 0, bytes);
  Reader file(bytes.empty() ? assemble({}, name) : std::move(bytes), name);
  std::deque<Image> payloads;
  const std::vector<Record> saves = journal_records(*store, {}, payloads, name);
  if (saves.empty()) return file;

  std::vector<Record> records(file.records().begin(), file.records().end());
  records.insert(records.end(), saves.begin(), saves.end());
  keep_latest(records);
  return {assemble(records, name), name};
}

}  // namespace host::world
