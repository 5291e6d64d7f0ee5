#include "host/board/pulled_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "host/support/data_folder.hpp"
#include "host/support/files.hpp"
#include "host/support/printable.hpp"
#include "host/world/flash_image.hpp"

namespace host::board {
namespace {

using namespace engine::storage;

std::filesystem::path receipts() { return data_folder() / "pulled"; }

[[noreturn]] void refuse(const std::string& world, const char* cause) {
  throw std::runtime_error(
      fmt::format("{}: it would replace the board's world, which {}; --force (FORCE=1 for make) "
                  "gives that up",
                  world, cause));
}

}  // namespace

// In the order of their keys, since compaction moves records and changes none.
std::string name_of_edits(Store& store, const std::string& board) {
  std::deque<world::Image> payloads;
  std::vector<world::Record> edits = world::journal_records(store, {}, payloads, board);
  std::erase_if(edits, [](const world::Record& record) {
    return record.key.kind == Kind::kPlayer || record.key.kind == Kind::kGame;
  });
  if (edits.empty()) return {};
  std::ranges::sort(edits, {}, &world::Record::key);
  std::uint32_t crc = 0;
  for (const auto& [key, payload] : edits)
    crc = engine::crc32(payload, engine::crc32(bytes_of(key), crc));
  return fmt::format("{:08x}-{}-{:08x}", store.layout().root().stamp, edits.size(), crc);
}

void note_as_pulled(const std::string& edits) {
  if (edits.empty()) return;
  try {
    make_folder(receipts());
    OutputFile receipt(receipts() / edits);
    receipt.stage({});
    receipt.commit();
  } catch (const std::runtime_error& error) {
    tell(fmt::format("{}; so replacing the board's world will still need --force", error.what()));
  }
}

void require_pulled(Store& store, const std::string& world) {
  if (store.condition() == Condition::kNoWorld) return;
  if (store.condition() != Condition::kSound || store.met_damage()) refuse(world, "cannot be read");
  const std::string edits = name_of_edits(store, "the board");
  if (std::error_code ignored; edits.empty() || exists(receipts() / edits, ignored)) return;
  refuse(world, "has edits that were never pulled ('voxbeam pull' keeps a copy)");
}

}  // namespace host::board
