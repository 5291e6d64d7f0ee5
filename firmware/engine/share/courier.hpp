// Answers what guests ask of the owner's world, one question at a time and in small steps.
#pragma once

#include <optional>
#include <variant>

#include "engine/share/messages.hpp"

namespace engine::share {

using Question = std::variant<AskTile, AskRecord>;

class Courier {
 public:
  enum class Outcome : std::uint8_t { kWorking, kAnswered, kNoRoom };

  explicit Courier(World& world) : world_(world) {}

  // It drops any question that is under way.
  void begin(const Question& question);
  // Once it is anything but kWorking, begin again. The guest must know all of the catalogue.
  Outcome step(Connection& connection);
  // The chunk whose record it is making. Changes to it must not overtake that.
  std::optional<ChunkAddress> chunk() const;

 private:
  void list_unsaved(const ChunkAddress& tile, Connection& connection);
  Outcome step_listing(const ChunkAddress& tile, Connection& connection);
  Outcome step_record(const storage::Key& key, Connection& connection);

  World& world_;
  Question question_;
  int columns_listed_ = 0;
  std::optional<storage::Reading> reading_;
  std::optional<storage::ChunkEncoder> encoder_;
  ChunkData snapshot_;
  storage::PayloadBuffer payload_;
};

}  // namespace engine::share
