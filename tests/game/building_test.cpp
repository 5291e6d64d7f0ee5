// The builder's tools on the soft CPU: their pace, and their words in a script.
#include <fstream>

#include "host/run/firmware.hpp"
#include "host/run/session.hpp"
#include "sim/board_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace engine;
using host::Session;

Block block_at(Session& session, const Int3& cell) {
  session.send(AskCell{cell});
  session.synchronize();
  return session.take_cells().at(0).block;
}

// Presses a control in live play, and waits until all that it changes is saved. It reports how long
// the changes took, in simulated seconds.
void do_live(Session& session, Controls control) {
  const std::uint64_t start = session.machine().cycles();
  session.send(Input{control});
  session.send(Input{});
  std::uint64_t last_change = start;
  for (std::uint32_t edits = session.edits();
       session.machine().cycles() - last_change < regs::kCpuHz ||
       session.status().saving != storage::SaveState::kSaved;) {
    session.run(regs::kCpuHz / 10);
    if (std::exchange(edits, session.edits()) != edits) last_change = session.machine().cycles();
  }
  WARN("seconds: " << static_cast<double>(last_change - start) / regs::kCpuHz);
}

// The box is across the ground, the lake and 125 chunks, in plain view. `delay` shifts the
// work against the refreshes and the saves.
void fill_and_undo(const sim::BoardModel& board, std::uint16_t view, std::uint64_t delay) {
  constexpr Int3 kLow{-700, 0, -70}, kHigh{kLow.x + 63, kLow.y + 63, kLow.z + 63};
  constexpr Int3 kInside{kLow.x + 9, kLow.y + 9, kLow.z + 9};
  Session session(sim::make_fast_machine(board), host::load_firmware({}),
                  {.view = view, .resolution = Resolution::kAuto},
                  host::parse_camera("-730,60,-38,90,-15"));
  session.settle();
  const Block ground = block_at(session, kInside);
  session.send(Draw{});
  session.send(Mark{kLow});
  session.send(Mark{kHigh});
  session.run(regs::kCpuHz + delay);
  const std::uint16_t late = session.status().late_frames;
  do_live(session, control::kFill);
  CHECK(session.edits() == 64 * 64 * 64);
  CHECK(block_at(session, kHigh) == blocks::kBrick);
  CHECK(session.status().late_frames == late);
  do_live(session, control::kUndo);
  CHECK(block_at(session, kInside) == ground);
  CHECK(session.status().late_frames == late);
}

}  // namespace

TEST_CASE("a fill of 64 x 64 x 64 makes no frame late, and nor does its undo", "[.long]") {
  const sim::BoardModel board =
      GENERATE(sim::board_named("ulx3s-85f"), sim::board_named("ulx3s-25f"),
               sim::board_named("tangnano20k"));
  CAPTURE(board.name);
  fill_and_undo(board, 200, GENERATE(range(0U, 3U)) * 1'234'567);
}

TEST_CASE("a script's marks and drops are read back as they were written") {
  host::ScriptStep step{control::kPaste | control::kCollapseOff, 1};
  step.mark = {-kWorldReach, 0, 7};
  step.drop = "My Models/100% #1 château.vox";
  CHECK(host::parse_script(host::format_script({step}), "") == host::Script{step});
  for (const char* word :
       {"mark=1,2", "mark=1,2,3,4", "mark=1,2,9999999999", "drop=", "drop=a%2", "drop=%zz"}) {
    CHECK_THROWS_WITH(host::parse_script(std::string("1 ") + word, "s"),
                      Catch::StartsWith("s:1: "));
  }
}

TEST_CASE("a model that a script drops is offered, and pasted where the player aims") {
  const support::ScratchDirectory directory;
  std::ofstream(directory / "Post.toml")
      << "[[solid]]\nshape = \"box\"\nfrom = [0, 0, 0]\nto = [1, 40, 1]\nblock = \"gold\"\n";
  Session session(sim::make_fast_machine(), host::load_firmware({}), {.view = 16},
                  host::parse_camera("0.5,204,0.5,0,-90"));
  session.send(Draw{0});
  session.send(Edit{{0, 200, 0}, blocks::kStone});
  const std::string script = "1 ghost\n1 drop=" + (directory / "Post.toml") + "\n1 paste\n";
  for (const host::ScriptStep& step : host::parse_script(script, "")) session.play(step);
  session.play({});
  CHECK(block_at(session, {0, 201, 0}) == blocks::kGold);
  CHECK(block_at(session, {0, 235, 0}) == blocks::kGold);
  CHECK(block_at(session, {0, 245, 0}) == kAir);
}
