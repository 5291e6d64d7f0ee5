// In a file of its own, so that only programs that choose a model by name need the RTL machine.
#include <fmt/core.h>

#include <stdexcept>

#include "sim/rtl_options.hpp"

namespace sim {

std::unique_ptr<Machine> make_machine(std::string_view model, const BoardModel& board) {
  if (model == "fast") return make_fast_machine(board);
  if (model == "rtl" || model == "mixed")
    return make_rtl_machine({.board = board, .mixed = model == "mixed"});
  throw std::invalid_argument(
      fmt::format("no model is called '{}': use fast, mixed or rtl", model));
}

}  // namespace sim
