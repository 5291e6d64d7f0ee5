#include "host/run/probes.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "engine/storage/memory_flash.hpp"
#include "engine/storage/records.hpp"
#include "host/world/open_store.hpp"

namespace host {
namespace {

using namespace engine::storage;

std::string name_of(engine::Block type, Store& store) {
  if (type < engine::kFirstOwnType) return std::string(engine::built_in_name(type));
  std::vector<std::uint8_t> bytes(kLargestPayload);
  NamedBlockType named;
  unpack(store.read_now(engine::storage::Key::block_type(type), bytes), named);
  return named.name.text().empty() ? fmt::format("type {}", type) : std::string(named.name.text());
}

}  // namespace

std::vector<Probed> probe(Session& session, std::span<const engine::Int3> cells) {
  session.send(engine::Save{});
  session.synchronize();
  auto flash = MemoryFlash::read_only(session.machine().flash().subspan(kWorldOffset));
  world::OpenStore store(flash);

  std::vector<Probed> results;
  for (const engine::Int3& at : cells) {
    session.send(engine::AskCell{at});
    session.send(engine::Draw{0});  // which any game acknowledges
    session.synchronize();
    const std::vector<engine::CellReport> answers = session.take_cells();
    if (answers.empty()) throw std::runtime_error("the firmware does not answer probes");
    const engine::CellReport& cell = answers.back();
    results.push_back({at, name_of(cell.block, *store),
                       1.0 * cell.water / engine::CellReport::kFull, cell.powered, cell.open,
                       cell.light});
  }
  return results;
}

std::vector<engine::CreatureReport> list_creatures(Session& session) {
  session.send(engine::AskCreatures{});
  session.send(engine::Draw{0});  // which any game acknowledges
  session.synchronize();
  return session.take_creatures();
}

}  // namespace host
