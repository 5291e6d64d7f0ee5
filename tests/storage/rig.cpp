#include "tests/storage/rig.hpp"

#include <stdexcept>

namespace storage_test {

using namespace std::chrono_literals;

Image noise(std::mt19937& random, std::size_t bytes) {
  Image image(bytes);
  for (std::uint8_t& byte : image) byte = random();
  return image;
}

Contents merged(Contents world, const Contents& changes) {
  for (const auto& [key, payload] : changes) world[key] = payload;
  std::erase_if(world, [](const auto& record) { return record.second.empty(); });
  return world;
}

std::vector<host::world::Record> records_of(const Contents& world) {
  std::vector<host::world::Record> records;
  for (const auto& [key, payload] : world) records.push_back({key, payload});
  return records;
}

Image file_of(const Contents& world) { return host::world::assemble(records_of(world), "test"); }

Contents contents_of(const host::world::Reader& world) {
  Contents contents;
  for (const auto& [key, payload] : world.records())
    contents[key] = {payload.begin(), payload.end()};
  return contents;
}

Key nth_chunk(int number) {
  return Key::chunk({number / 4 % 9 - 4, number % 4 - 1, number / 36 - 2});
}

Contents some_chunks(std::mt19937& random, int count, std::size_t most_bytes) {
  Contents chunks;
  for (int n = 0; n < count; ++n) chunks[nth_chunk(n)] = noise(random, 1 + random() % most_bytes);
  return chunks;
}

Rig::Rig(std::size_t chip_bytes, const Image& file) : chip(chip_bytes) {
  if (!file.empty()) chip.load(0, host::world::flash_image(file, 1));
  boot();
}

void Rig::boot(std::uint32_t most_keys) { store_.emplace(flash_.emplace(Bus{this}, 0), most_keys); }

bool Rig::save(const Contents& changes) {
  for (const auto& [key, payload] : changes) {
    if (!store().stage(key, payload)) throw std::logic_error("the store would not stage a record");
  }
  if (!store().commit()) return false;
  while (store().save_state() == SaveState::kSaving) store().step();
  return true;
}

bool Rig::install(const Image& file) {
  Installer installer(store(), file.size());
  while (installer.written() < file.size() && !installer.failed()) {
    installer.write(Bytes(file).subspan(installer.written()));
  }
  return installer.finish(engine::crc32(file));
}

Contents Rig::read(const Contents& wanted) {
  Contents found;
  Image buffer(kLargestPayload);
  for (const auto& [key, ignored] : wanted) {
    const Bytes payload = store().read_now(key, buffer);
    if (!payload.empty()) found[key] = {payload.begin(), payload.end()};
  }
  return found;
}

void Rig::cut_power(const Write& write, std::mt19937& random) {
  const FlashChip::Time duration = write.erase ? 45ms : 700us;
  // Some cuts come so late that the write is complete, or lacks a bit or two.
  const bool late = random() % 4 == 0;
  now += duration * (late ? 990 + random() % 20 : random() % 1000) / 1000;
  chip.cut_power(now, random());
  throw PowerCut{};
}

void Rig::Bus::select(bool selected) const {
  const std::uint64_t writes = rig->chip.writes();
  Image& command = rig->command_;
  rig->chip.select(selected, rig->now);
  if (selected) return command.clear();
  if (command[0] == FlashChip::kReadStatus) rig->now += 400us;  // the game does other things
  if (rig->chip.writes() == writes || !rig->on_write) return;
  const std::uint32_t address = command[1] << 16 | command[2] << 8 | command[3];
  rig->on_write({command[0] != FlashChip::kProgram, address});
}

void Rig::Bus::send(std::uint8_t byte) const {
  rig->command_.push_back(byte);
  rig->chip.exchange(byte, rig->now);
}

}  // namespace storage_test
