// The rules that join several options. Only command_line.cpp includes this.
#pragma once

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <string>

#include "engine/render/frame_buffers.hpp"
#include "gen/regs.hpp"
#include "host/run/options.hpp"

namespace host {

inline void require_effects(const std::string& option, const sim::BoardModel& board) {
  if (board.effects) return;
  throw CLI::ValidationError(
      option, board.name == sim::kDefaultBoard.name
                  ? "this raycaster has no effects; build it with 'make EFFECTS=1'"
                  : "the " + std::string(board.name) + " has no room for the effects");
}

// Throws CLI::ValidationError. It also fills in what one option implies.
inline void reconcile(const CLI::App& command, Options& options) {
  constexpr std::uint32_t kShadows = regs::raycaster::kEffectsShadows.mask;
  const auto given = [&](const std::string& name) {
    const CLI::Option* option = command.get_option_no_throw(name);
    return option != nullptr && option->count() != 0;
  };
  options.given = {.seed = given("--seed"),
                   .view = given("--view"),
                   .shadows = given("--shadows") || (options.look.effects & kShadows) == 0,
                   .time = given("--time"),
                   .lamp = given("--lamp")};
  if (command.get_name() == "play" && options.board) {
    constexpr std::array kForBoards = {
        "--board",   "--seed", "--view", "--resolution", "--shadows", "--camera", "--overlay",
        "--seconds", "--json", "--time", "--lamp",       "--detail",  "--without"};
    for (const CLI::Option* option : command.parse_order()) {
      if (std::ranges::count(kForBoards, option->get_name()) != 0) continue;
      throw CLI::ValidationError(option->get_name(),
                                 "not with --board, which plays what the board holds");
    }
  }
  for (const char* name : {"--lockstep", "--waves"}) {
    if (!given(name)) continue;
    if (given("--model") && options.model != "rtl") {
      throw CLI::ValidationError(name, "only the RTL has this, so leave out --model fast");
    }
    options.model = "rtl";
  }
  if (options.waves && options.board_model.name != sim::kDefaultBoard.name) {
    throw CLI::ValidationError("--waves", "only the default board's model keeps its signals");
  }
  if (given("--shadows") && command.get_option("--shadows")->as<std::string>() == "on") {
    require_effects("--shadows", options.board_model);
  }
  if (options.look.lamp != engine::Lamp::kNone) require_effects("--lamp", options.board_model);
  if (!engine::has_room_for_native(options.board_model.ram_bytes())) {
    if (options.resolution == engine::Resolution::kNative) {
      throw CLI::ValidationError("--resolution", "the " + std::string(options.board_model.name) +
                                                     " has memory only for half");
    }
    options.resolution = engine::Resolution::kHalf;
  }
  for (const char* name : {"--flight", "--pictures", "--lockstep", "--profile"}) {
    if (options.bodies && given(name)) throw CLI::ValidationError(name, "not with --bodies");
  }
  if (command.get_name() == "render" && options.pictures && !options.script) {
    throw CLI::ValidationError("--pictures", "give --script as well");
  }
  if (given("--every") && !options.pictures) {
    throw CLI::ValidationError("--every", "give --pictures as well");
  }
  if (options.flight) {
    if (given("--pictures") || given("--lockstep") ||
        (given("--model") && options.model != "fast")) {
      throw CLI::ValidationError("--flight", "it runs on the fast model, and saves no pictures");
    }
    options.model = "fast";
  } else if (command.get_name() == "bench" && options.camera) {
    throw CLI::ValidationError("--camera", "give --flight as well; the views have their own");
  }
  for (const char* name : {"--from", "--for"}) {
    if (given(name) && !options.trace && !options.waves) {
      throw CLI::ValidationError(name, "give --trace or --waves as well");
    }
  }
  if (options.waves && options.waves->extension() == ".gtkw") {
    throw CLI::ValidationError("--waves", "that is the layout's name; end this one in .fst");
  }
  // The window shows its own.
  if (command.get_option_no_throw("--progress") != nullptr && isatty(STDERR_FILENO) != 0) {
    options.progress = true;
  }
  if (given("--seed") && options.load_snapshot) {
    throw CLI::ValidationError("--seed", "the snapshot has its own world");
  }
  if (given("world") && options.load_snapshot) {
    throw CLI::ValidationError("--load-snapshot", "it has its own world, so leave out WORLD");
  }
  if (given("world") && given("--seed") && !options.new_seed) {
    throw CLI::ValidationError("--seed", "WORLD has its own; 'voxbeam new' takes a seed");
  }
}

}  // namespace host
