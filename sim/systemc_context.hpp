// A SystemC simulation context for one machine.
//
// The standard allows one elaboration and one simulation in a process. The reference kernel keeps
// all of that state behind one global pointer, so machines can take turns at it.
#pragma once

#include <memory>

namespace sc_core {
class sc_simcontext;
}

namespace sim {

// Make, use and destroy a machine's modules only while a Scope from enter() is alive, and destroy
// them before the context. Time starts at 0 in each context.
class SystemcContext {
 public:
  // Makes a context the current one, and puts the previous one back at its end.
  class [[nodiscard]] Scope {
   public:
    explicit Scope(sc_core::sc_simcontext* context);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    sc_core::sc_simcontext* previous_;
  };

  SystemcContext();
  SystemcContext(const SystemcContext&) = delete;
  SystemcContext& operator=(const SystemcContext&) = delete;
  ~SystemcContext();

  Scope enter() const { return Scope(context_.get()); }

 private:
  std::unique_ptr<sc_core::sc_simcontext> context_;
};

}  // namespace sim
