// The check of who may use whom, on a tree of two files.
#include <filesystem>
#include <fstream>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Catch::Matchers::Contains;

std::string complaints(const std::string& user, const std::string& text, const std::string& used) {
  const support::ScratchDirectory tree;
  for (const std::string& file : {user, used})
    create_directories((tree.path() / file).parent_path());
  std::ofstream(tree / user) << text;
  std::ofstream(tree / used) << '\n';
  const auto outcome =
      support::run_command("env -C " + tree.path().string() + " python3 " +
                           std::filesystem::absolute("tools/check_layers.py").string());
  CHECK((outcome.status == 0) == outcome.errors.empty());
  return outcome.errors;
}

}  // namespace

TEST_CASE("RTL may use the modules and packages of lower folders only") {
  for (const std::string use : {"b c (.d);", "b #(.W(1)) c (\n);", "import b::*;", "b::e_t f;"}) {
    CAPTURE(use);
    CHECK(complaints("rtl/cpu/a.sv", use, "rtl/common/b.sv").empty());
    CHECK_THAT(complaints("rtl/common/a.sv", use, "rtl/cpu/b.sv"), Contains("use rtl/cpu/b.sv"));
  }
  CHECK(complaints("rtl/common/a.sv", "// b c (.d);\nlogic b;", "rtl/cpu/b.sv").empty());
  CHECK_THAT(complaints("rtl/cpu/a.sv", "b c ();", "rtl/raycast/b.sv"), Contains("may not use"));
  CHECK_THAT(complaints("rtl/new/a.sv", "", "rtl/cpu/b.sv"), Contains("none of the folders"));
}

TEST_CASE("C++ may include the headers of lower folders only") {
  CHECK(complaints("host/cli/a.cpp", "#include \"sim/b.hpp\"", "sim/b.hpp").empty());
  CHECK_THAT(complaints("sim/a.cpp", "#include \"host/cli/b.hpp\"", "host/cli/b.hpp"),
             Contains("sim may not use host/cli/b.hpp"));
}
