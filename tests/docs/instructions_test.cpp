// The tutorials and how-tos, followed as a reader would. `ARGS='-c PAGE'` takes one of them.
#include <algorithm>
#include <fstream>

#include "tests/docs/follow.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using Catch::Contains;
using docs::Pace;

void follow_all(Pace pace) {
  for (const char* folder : {"docs/tutorial", "docs/how-to"}) {
    for (const docs::Page& page : docs::pages_in(folder)) {
      const auto is_slow = [](const docs::Block& block) { return block.has("slow"); };
      if (pace == Pace::kWithSlowBlocks && std::ranges::none_of(page.blocks, is_slow)) continue;
      DYNAMIC_SECTION(page.path.string()) {
        const std::string mismatch = docs::follow(page, pace);
        INFO(mismatch);
        CHECK(mismatch.empty());
      }
    }
  }
}

}  // namespace

TEST_CASE("each tutorial and how-to does what it says") { follow_all(Pace::kQuick); }

TEST_CASE("so do the steps that rebuild, synthesise or simulate at length", "[.long]") {
  follow_all(Pace::kWithSlowBlocks);
}

TEST_CASE("a page that is wrong is caught") {
  const auto [text, complaint] = GENERATE(table<std::string, std::string>({
      {"```sh\nfalse\ntrue\n```", "page.md:1: status 1"},
      {"```console\n$ echo one two\ntwo ... one\n```", "'two ... one' is not in"},
      {"```cpp\nint x;\n```", "nothing runs this block"},
      {"```cpp not-run\nint x;\n```", "nothing runs this block"},
      {"`Makefile`\n```diff edit=Makefile\n-no such line\n```", "does not have this just once"},
      {"`Makefile`\n```make excerpt=Makefile\nno such line\n```", "this is not in Makefile"},
      {"```text file=new.txt\nwords\n```", "the text never names new.txt"},
      {"```sh\nvoxbeam pull home.vxb\n```", "With no --board"},
  }));
  const support::ScratchDirectory folder;
  std::ofstream(folder / "page.md") << text;
  CHECK_THAT(docs::follow(docs::Page(folder / "page.md"), Pace::kQuick), Contains(complaint));
}
