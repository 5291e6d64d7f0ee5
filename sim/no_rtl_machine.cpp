// Takes the place of sim/rtl in the program that `make run` builds.
#include <stdexcept>

#include "sim/rtl_options.hpp"

namespace sim {
namespace {

[[noreturn]] void refuse() { throw std::runtime_error(kNoRtlMachine); }

}  // namespace

bool has_rtl_machine() { return false; }
std::unique_ptr<Machine> make_rtl_machine(const RtlOptions& /*options*/) { refuse(); }
std::string gtkwave_layout(const std::filesystem::path& /*waves*/) { refuse(); }

}  // namespace sim
