// The options that commands are made from. Only command_line.cpp includes this.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "host/cli/command_line.hpp"
#include "host/cli/option_rules.hpp"
#include "host/config/camera_text.hpp"
#include "host/config/look_text.hpp"
#include "host/support/number_text.hpp"

namespace host {

// CLI11's own conversion would wrap negative numbers and read 010 as octal.
template <typename Number>
Number parse_number(const std::string& text, Number least,
                    Number greatest = std::numeric_limits<Number>::max()) {
  if (const auto value = number_within(text, least, greatest)) return *value;
  throw std::invalid_argument(fmt::format("'{}' is not a {}number from {} to {}", text,
                                          std::is_integral_v<Number> ? "whole " : "", least,
                                          greatest));
}

inline Options::From parse_from(const std::string& text) {
  using Kind = sim::Trigger::Kind;
  const std::string key = text.substr(0, text.find(':') + 1), value = text.substr(key.size());
  if (key == "pc:" && !value.empty()) return {Kind::kPc, 0, value};
  if (key != "cycle:" && key != "frame:") {
    throw std::invalid_argument(fmt::format("'{}' is not cycle:N, frame:N or pc:PLACE", text));
  }
  return {key == "cycle:" ? Kind::kCycle : Kind::kFrame, parse_number<std::uint64_t>(value, 0), {}};
}

// For a command that runs no machine.
inline constexpr const char* kNoModel = "";

// Declares one command's options. Each method adds one option or a group of them.
class Command {
 public:
  Command(CLI::App& app, Invocation& invocation, const std::string& name,
          int (*function)(const Options&), const std::string& description,
          const std::string& default_model = "fast")
      : app_(*app.add_subcommand(name, description)), options_(invocation.options) {
    app_.preparse_callback(
        [&o = options_, default_model](std::size_t) { o.model = default_model; });
    app_.callback([&command = app_, &invocation, function] {
      reconcile(command, invocation.options);
      invocation.command = function;
    });
    if (default_model != kNoModel) {
      choice("--model", {"fast", "rtl"},
             fmt::format("The SystemC virtual platform, or the RTL cycle by cycle (default {})",
                         default_model),
             [&o = options_](int index) { o.model = index == 0 ? "fast" : "rtl"; });
      board_model();
    }
    app_.add_flag("--json", options_.json, "Print the results as one JSON object");
  }

  Command& game() {
    file("world", "WORLD", "A world's file, or a model", options_.world);
    models();
    value("--seed", "N", fmt::format("The world to generate (default {})", options_.seed),
          [&o = options_](auto& text) { o.seed = parse_number<std::uint32_t>(text, 0); });
    value("--view", "N", fmt::format("View distance in blocks (default {})", options_.view),
          [&o = options_](auto& text) {
            o.view = parse_number(text, engine::kLeastView, engine::kGreatestView);
          });
    choice("--resolution", {engine::kResolutionNames.begin(), engine::kResolutionNames.end()},
           "400x240 rays shown doubled, 800x480, or 800x480 while frames fit in a refresh",
           [&o = options_](int index) { o.resolution = static_cast<engine::Resolution>(index); });
    look();
    return file("--firmware", "FILE.elf", "Run this instead of the built-in game",
                options_.firmware);
  }

  // For a command that reads models. Only one that writes them can place them.
  Command& models(bool writes = false) {
    for (const auto& [name, type, help] : volume::option_help()) {
      if (name == std::string_view("at") && !writes) continue;
      const auto set = [&o = options_, key = name](const std::string& text) {
        o.import.set(key, text);
      };
      if (type == nullptr)
        last_ = app_.add_flag_callback(fmt::format("--{}", name), [set] { set("on"); }, help);
      if (type != nullptr) value(fmt::format("--{}", name), type, help, set);
      last_->group("Models");
    }
    return *this;
  }

  // For a command that makes a world's file.
  Command& creation(const std::string& when = "") {
    value("--seed", "N", fmt::format("The terrain's seed{} (default {})", when, options_.seed),
          [&o = options_](auto& text) { o.new_seed = parse_number<std::uint32_t>(text, 0); });
    file("--config", "FILE.toml", "The terrain's settings" + when, options_.config);
    return force("Replace a file that exists");
  }

  Command& force(const std::string& help = "Let an output replace a world, or an input") {
    return flag("--force", help, options_.force);
  }

  Command& camera() {
    value("--camera", "X,Y,Z,YAW,PITCH",
          "Blocks and degrees; Y is up, and ~N is N above the surface",
          [&o = options_](auto& text) { o.camera = parse_camera(text); });
    return *this;
  }

  Command& screen(const std::string& default_overlay) {
    choice("--overlay", {"none", "hud", "cpu"},
           fmt::format("The text layer (default: {})", default_overlay),
           [&o = options_](int index) { o.overlay = static_cast<engine::Overlay>(index); });
    file("--screen", "FILE.png", "Save the last frame", options_.screen);
    return file("--screen-text", "FILE", "Save the last frame's 100x60 characters",
                options_.screen_text);
  }

  // The instruments that can follow any number of machines.
  Command& checks() {
    app_.add_flag("--lockstep", options_.lockstep,
                  "Run the RTL, and stop where it first differs from the fast model");
    return file("--profile", "FILE", "Save cycles by function, cache misses, lane and SDRAM use",
                options_.profile);
  }

  Command& instruments() {
    checks();
    value("--gdb", "PORT", "Wait for GDB on 127.0.0.1; port 0 is any free one",
          [&o = options_](auto& text) { o.gdb_port = parse_number<std::uint16_t>(text, 0); });
    file("--trace", "FILE", "Write each instruction there, disassembled", options_.trace);
    file("--waves", "FILE.fst", "Run the RTL, and write its waveforms and FILE.gtkw",
         options_.waves);
    value("--from", "WHEN", "Begin those at cycle:N, frame:N, pc:0xADDRESS or pc:FUNCTION",
          [&o = options_](auto& text) { o.from = parse_from(text); });
    value("--for", "N", "End them N CPU clocks later (default for waves: 10000)",
          [&o = options_](auto& text) { o.for_cycles = parse_number<std::uint64_t>(text, 1); });
    file("--heat-map", "FILE.png", "Save the passes that each pixel of the last picture takes",
         options_.heat_map);
    file("--load-snapshot", "FILE", "Start from this state", options_.load_snapshot);
    file("--save-snapshot", "FILE", "Save the state at the end", options_.save_snapshot);
    return file("--script", "FILE", "Recorded input to play", options_.script);
  }

  Command& board(const std::string& help = "Its serial port (default: the only ULX3S's)") {
    constexpr double kShortest = 0.1, kLongest = 86400;
    file("--board", "PORT", help, options_.board);
    return value(
        "--timeout", "N",
        fmt::format("Seconds to wait for an answer (default {})", options_.timeout),
        [&o = options_](auto& text) { o.timeout = parse_number(text, kShortest, kLongest); });
  }

  Command& programmer() {
    file("bitstream", "BITSTREAM", "A .bit or .fs file, or an installed one, such as ulx3s-85f",
         options_.bitstream);
    required();
    value("--programmer", "COMMAND", "Default: openFPGALoader, with -b for that board",
          [&o = options_](auto& text) { o.programmer = text; });
    return firmware("--firmware");
  }

  Command& firmware(const std::string& name) {
    return file(name, "FILE", "An ELF file or .img, instead of the built-in game",
                options_.firmware);
  }

  Command& flag(const std::string& name, const std::string& help, bool& given) {
    app_.add_flag(name, given, help);
    return *this;
  }

  // For a command that has no results.
  Command& without_json() {
    app_.remove_option(app_.get_option("--json"));
    return *this;
  }

  Command& progress() {
    app_.add_flag("--progress", options_.progress,
                  "Report progress even if standard error is not a terminal");
    return *this;
  }

  Command& file(const std::string& name, const std::string& type, const std::string& help,
                OptionalPath& path) {
    value(name, type, help, [&path](auto& text) {
      if (text.empty()) throw std::invalid_argument("the file's name is empty");
      path = text;
    });
    return *this;
  }

  // `take` throws std::invalid_argument to refuse the value.
  Command& value(const std::string& name, const std::string& type, const std::string& help,
                 const std::function<void(const std::string&)>& take) {
    const auto checked = [name, take](const std::string& text) {
      try {
        take(text);
      } catch (const std::invalid_argument& error) {
        throw CLI::ValidationError(name, error.what());
      }
    };
    last_ = app_.add_option_function<std::string>(name, checked, help)->type_name(type);
    return *this;
  }

  // These two apply to the option added last.
  Command& repeatable() {
    last_->trigger_on_parse();
    return *this;
  }

  Command& required() {
    last_->required();
    return *this;
  }

  void example(const std::string& arguments) {
    app_.footer(fmt::format("Example:\n  voxbeam {} {}", app_.get_name(), arguments));
  }

 private:
  void board_model() {
    std::vector<std::string> names(sim::kBoardModels.size());
    std::ranges::transform(sim::kBoardModels, names.begin(), &sim::BoardModel::name);
    choice("--board-model", names, fmt::format("The board to simulate (default {})", names.front()),
           [&o = options_](int index) { o.board_model = sim::kBoardModels.at(index); });
    last_->type_name("NAME");
  }

  void look() {
    engine::Look& look = options_.look;
    choice("--shadows", {"on", "off"},
           "The sun's, or a placed lamp's (default: on if it has effects)", [&look](int index) {
             if (index == 1) leave_out("shadows", look);
           });
    value("--time", "HH:MM", fmt::format("The time of day (default {})", format_time(look.minute)),
          [&look](auto& text) { look.minute = parse_time(text); });
    value("--lamp", "eye|X,Y,Z[,REACH]", "A point light, carried or in that block",
          [&look](auto& text) { parse_lamp(text, look); });
    value("--detail", "N", "Draw from cells 2^N blocks wide, or wider (default 0)",
          [&look](auto& text) { look.detail = parse_number(text, 0, 3); });
    value("--without", "EFFECT,...", "Switch off textures, water or other effects, or all",
          [&look](auto& text) { leave_out(text, look); });
  }

  void choice(const std::string& name, const std::vector<std::string>& words,
              const std::string& help, const std::function<void(int)>& take) {
    std::string listed;
    for (const std::string& word : words) listed += (listed.empty() ? "" : "|") + word;
    value(name, listed, help, [=](const std::string& text) {
      const auto word = std::ranges::find(words, text);
      if (word == words.end()) {
        throw std::invalid_argument(fmt::format("'{}' is not one of {}", text, listed));
      }
      take(static_cast<int>(word - words.begin()));
    });
  }

  CLI::App& app_;
  Options& options_;
  CLI::Option* last_ = nullptr;
};

}  // namespace host
