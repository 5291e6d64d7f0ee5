// The rules that join several options. Only command_line.cpp includes this.
#pragma once

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <string>

#include "host/options.hpp"

namespace host {

// Throws CLI::ValidationError. It also fills in what one option implies.
inline void reconcile(const CLI::App& command, Options& options) {
  const auto given = [&](const std::string& name) {
    const CLI::Option* option = command.get_option_no_throw(name);
    return option != nullptr && option->count() != 0;
  };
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
