#include "engine/share/messages.hpp"

#include <algorithm>

namespace engine::share {
namespace {

struct TypeMessage : storage::NamedBlockType {
  static constexpr Type kType = Type::kBlockType;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it is stricter than a file's
  bool valid() const { return NamedBlockType::valid() && (type.top | type.side) <= 0xFF'FFFF; }
};

struct DesignMessage {
  static constexpr Type kType = Type::kDesign;

  Design design;

  void fields(auto&& visit) {
    auto& [trigger, gives_signal, when_on] = design.smart;
    visit(design.cells, trigger, gives_signal, when_on);
  }
  bool valid() const { return design.smart.trigger <= Smart::Trigger::kSignal; }
};

struct CoatMessage : Coat {
  static constexpr Type kType = Type::kCoat;
};

struct BreedMessage : Breed {
  static constexpr Type kType = Type::kBreed;
};

Addition unwrap(const TypeMessage& message) { return message.type; }
Addition unwrap(const DesignMessage& message) { return message.design; }
Addition unwrap(const CoatMessage& message) { return Coat(message); }
Addition unwrap(const BreedMessage& message) { return Breed(message); }

}  // namespace

void put_addition(Connection& connection, const Addition& addition) {
  if (const auto* type = std::get_if<BlockType>(&addition))
    connection.put(TypeMessage{{*type, {}}});
  if (const auto* design = std::get_if<Design>(&addition)) connection.put(DesignMessage{*design});
  if (const auto* coat = std::get_if<Coat>(&addition)) connection.put(CoatMessage{*coat});
  if (const auto* breed = std::get_if<Breed>(&addition)) connection.put(BreedMessage{*breed});
}

std::optional<Addition> addition_in(Bytes message) {
  std::optional<Addition> addition;
  if (Type{message[0]} < Type::kBlockType) return addition;
  dispatch<TypeMessage, DesignMessage, CoatMessage, BreedMessage>(message,
                                                                  [&](const auto& wrapped, Bytes) {
                                                                    addition = unwrap(wrapped);
                                                                    return true;
                                                                  });
  return addition;
}

}  // namespace engine::share
