// Waveforms from a block's own test: `make test-raycast WAVES=1`.
//
// A test declares its Verilated model as Traceable<Vblock>. Without WAVES that writes nothing.
#pragma once

#include <verilated.h>

#include "gen/waves_setting.hpp"

namespace test {

// A model that has assertions signs off from its context through a global, which another model may
// have changed.
template <typename Model>
class InOwnContext : public Model {
 public:
  using Model::Model;
  ~InOwnContext() override { Verilated::threadContextp(this->contextp()); }
};

}  // namespace test

#if !WAVES

namespace test {
template <typename Model>
using Traceable = InOwnContext<Model>;
}  // namespace test

#else

#include <verilated_fst_c.h>

#include <cctype>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <map>
#include <string>

#include "tests/support/catch.hpp"

namespace test {

// From the running test's name, with a number for each model that it makes.
inline std::string next_wave_file() {
  static std::map<std::string, unsigned> made;
  std::string name = Catch::getResultCapture().getCurrentTestName();
  for (char& c : name) c = std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : '-';
  std::filesystem::create_directories("build/waves");
  return "build/waves/" + name + "-" + std::to_string(++made[name]) + ".fst";
}

// Each evaluation is one nanosecond of the waveform, whatever the test's clocks stand for.
template <typename Model>
class Traceable : public InOwnContext<Model> {
 public:
  explicit Traceable(VerilatedContext* context) : InOwnContext<Model>(context) {
    constexpr int kAllLevels = 99;
    context->traceEverOn(true);
    Model::trace(&file_, kAllLevels);
    const std::string name = next_wave_file();
    file_.open(name.c_str());
    std::printf("Writing %s\n", name.c_str());
  }

  void eval() {
    Model::eval();
    file_.dump(1000 * evaluations_++);
  }

 private:
  VerilatedFstC file_;
  std::uint64_t evaluations_ = 0;
};

}  // namespace test

#endif
