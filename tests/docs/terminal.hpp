// A reader's terminal: one shell, in a scratch copy of the checkout, with a stand-in for a board.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "tests/board/fake_jtag.hpp"
#include "tests/support/process.hpp"

namespace docs {

class Terminal {
 public:
  // The copy has the built programs. Only with `can_rebuild` does it have their objects too.
  explicit Terminal(bool can_rebuild);

  std::filesystem::path checkout() const { return folder_.path() / "voxbeam"; }

  // Stops at the first command that fails. Variables and background jobs last until the next call.
  // `output` has both streams.
  support::Outcome run(const std::string& commands);

 private:
  support::ScratchDirectory folder_;
  test::FakeJtag jtag_{16 << 20};
  std::optional<support::Process> shell_;
  std::ofstream keyboard_;
  int steps_ = 0;
};

}  // namespace docs
