// Takes the place of host/cli/benchmarks in the program that `make run` builds.
#include <stdexcept>

namespace host {

struct BenchOptions;

int run_benchmark(const BenchOptions& /*options*/) {
  throw std::runtime_error(
      "'make run' built this program without the benchmarks: run 'make' to add them");
}

}  // namespace host
