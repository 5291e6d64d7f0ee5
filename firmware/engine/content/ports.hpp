// The faces by which each machine takes a signal, and gives one. A face is the step out of it.
#pragma once

#include <optional>

#include "engine/content/machines.hpp"

namespace engine {

constexpr Int3 opposite(const Int3& step) { return {-step.x, -step.y, -step.z}; }
constexpr bool is_switch(std::uint8_t number) {
  return number == design::kLever || number == design::kButton || number == design::kPressurePlate;
}

struct Ports {
  enum Faces : std::uint8_t { kNone, kBack, kFront, kAllButFront, kAll };

  Faces in = kNone;
  Faces out = kNone;
};

// A smart block that both takes and gives must not hear itself, so it has a way round.
constexpr Ports ports_of(const Smart& smart) {
  if (smart.trigger != Smart::Trigger::kSignal) {
    return {.out = smart.gives_signal ? Ports::kAll : Ports::kNone};
  }
  return smart.gives_signal ? Ports{Ports::kBack, Ports::kFront} : Ports{Ports::kAll};
}

inline Ports ports_of(std::uint8_t number, const BlockTable& types) {
  if (number < design::kGate) return {};
  if (number >= kFirstOwnDesign) return ports_of(types.smart(number));
  if (is_wire(number)) return {Ports::kAll, Ports::kAll};
  if (is_switch(number)) return {.out = Ports::kAll};
  if (number == design::kInverter || number == design::kDelay) return {Ports::kBack, Ports::kFront};
  if (number == design::kPiston) return {Ports::kAllButFront};
  return is_hinged(number) || number == design::kSignalLamp ? Ports{Ports::kAll} : Ports{};
}

constexpr bool is_among(Ports::Faces faces, const Custom& custom, const Int3& face) {
  if (faces == Ports::kNone || faces == Ports::kAll) return faces == Ports::kAll;
  const Int3 front = front_of(custom);
  if (faces == Ports::kBack) return face == opposite(front);
  return (face == front) == (faces == Ports::kFront);
}

inline bool has_input(const Custom& custom, const Int3& face, const BlockTable& types) {
  return is_among(ports_of(custom.design, types).in, custom, face);
}
inline bool has_output(const Custom& custom, const Int3& face, const BlockTable& types) {
  return is_among(ports_of(custom.design, types).out, custom, face);
}

// For a switch: the face by which it is fixed to a block.
constexpr std::optional<Int3> mount_of(const Custom& custom) {
  if (!is_switch(custom.design)) return std::nullopt;
  return custom.design == design::kPressurePlate ? Int3{0, -1, 0} : opposite(front_of(custom));
}

}  // namespace engine
