// A program that is not the game, on its machine, with the instruments and a script's buttons.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/render/settings.hpp"
#include "host/run/instruments.hpp"
#include "host/run/scripted_input.hpp"

namespace host {

class ProgramRun {
 public:
  // Short enough that output appears promptly on the RTL too.
  static constexpr std::uint64_t kSliceCycles = 50'000;

  // Loads the program or the snapshot. The text layer is cleared first if it is to be `looked_at`.
  ProgramRun(Instruments& instruments, const InstrumentOptions& options,
             const sim::Program& program, bool looked_at);

  sim::Machine& machine() { return *machine_; }
  // Its first tick begins now.
  void play(Script script) { buttons_ = {std::move(script), false}; }
  bool is_playing() const { return buttons_.playing(); }

  // Runs for no more than that, nor than a slice.
  void advance(std::uint64_t most = kSliceCycles);
  std::uint64_t cycles() const { return cycles_; }
  // What the program has stored to `tohost`, once it has.
  std::optional<std::uint32_t> exit_code() const { return exit_code_; }

  // With a halted CPU.
  void show_overlay(engine::Overlay overlay);

 private:
  Instruments& instruments_;
  std::unique_ptr<sim::Machine> machine_;
  ScriptedInput buttons_{{}, false};
  std::optional<std::uint32_t> tohost_;
  std::optional<std::uint32_t> exit_code_;
  std::uint64_t cycles_ = 0;
};

}  // namespace host
