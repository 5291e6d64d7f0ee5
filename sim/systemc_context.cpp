#include "sim/systemc_context.hpp"

#include <systemc>
#include <utility>

// SystemC's shared library refers to this function, though only its own main() would call it.
// That main() is also what prints the banner.
extern "C" __attribute__((weak)) int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

namespace sim {

SystemcContext::Scope::Scope(sc_core::sc_simcontext* context)
    : previous_(std::exchange(sc_core::sc_curr_simcontext, context)) {}

SystemcContext::Scope::~Scope() { sc_core::sc_curr_simcontext = previous_; }

SystemcContext::SystemcContext() : context_(std::make_unique<sc_core::sc_simcontext>()) {}

SystemcContext::~SystemcContext() {
  const Scope scope = enter();
  context_.reset();
}

}  // namespace sim
