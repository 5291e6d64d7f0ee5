// A builder's tools: docs/reference/building.md. They are the world's owner's, but that a guest may
// pick, paint and decorate.
//
// What changes many cells is a *job*, which does a share in each tick. The world stands still until
// it is over, but the player does not. If they ask for more meanwhile, that tick finishes the job.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "engine/play/aim.hpp"
#include "engine/play/player.hpp"
#include "engine/play/tools/box_job.hpp"
#include "engine/play/tools/brush.hpp"
#include "engine/play/tools/paste_job.hpp"
#include "engine/play/tools/replay_job.hpp"
#include "engine/play/tools/selection.hpp"

namespace engine {

class Tools {
 public:
  // The history and the clipboard share `room`.
  Tools(Systems& systems, std::span<std::uint8_t> room);
  // For another world. If that is another machine's, `owner` takes the deeds, and `room` is left
  // alone from then on.
  void restart(Doer* owner = nullptr);

  // Returns the keys that are left for the bar and the hands.
  Keys begin_tick(const Keys& keys);
  // Just before the hands. If the grid stalls, call it again, or if it may_wait(), in the next
  // tick.
  void tick(Player& player);
  bool is_busy() const { return !std::holds_alternative<std::monostate>(job_); }
  bool may_wait() const { return is_busy() && !hurried_ && wanted_ == 0; }
  // In place of begin_tick(): the next tick() only finishes the job.
  void hurry();

  // Between ticks.
  void mark(const Int3& cell);
  Selection& selection() { return selection_; }
  // As Clipboard::receive(). It must not be busy.
  void receive(std::uint32_t total, std::uint32_t offset, std::span<const std::uint8_t> bytes);
  bool collapses() const { return mason_.simulation.collapses; }
  void set_collapses(bool collapses);
  // The history leaves out what that does.
  void unnoted(auto act) {
    journal_.is_deaf = true;
    act();
    journal_.is_deaf = false;
  }

  // What there is to show.

  // The marked box, which reaches to the cell aimed at until it has its second corner.
  std::optional<CellBox> marked_box() const { return selection_.box_towards(aimed_cell_); }
  // Where the clipboard would be pasted, while that is being previewed.
  const std::optional<CellBox>& paste_box() const { return paste_box_; }
  // Of that preview, in the world's cells. Calls `visit(box, type)` for up to `most`.
  void for_each_lump(unsigned most, auto visit) const;
  // How far the job has got, if that is known.
  std::optional<int> percent() const;
  // For a few seconds after something has happened.
  std::string_view notice() const { return notice_; }
  bool is_painting() const { return (held_ & control::kPaint) != 0; }

  void add_to(Digest& digest) const;

 private:
  struct ClipboardJob {};  // the clipboard keeps its own place

  void work();
  bool step_job();
  void end_job();
  void take_aim(const Walker& walker);
  void carry_out(Controls command, Player& player);
  void ask_owner(Controls command, const Bar& bar);
  void lay_on(const Stroke& stroke);
  void pick(Bar& bar);
  void change_box(Controls command, const Bar& bar);
  void handle_paste(Controls command, const Walker& walker);
  void tell(std::string_view notice);

  Doer* owner_ = nullptr;
  Clipboard clipboard_;
  Journal journal_;
  Mason mason_;
  Selection selection_;
  std::variant<std::monostate, BoxJob, PasteJob, ReplayJob, ClipboardJob> job_;
  bool previews_ = false;
  bool is_new_stroke_ = false;  // all that one stroke paints is one action
  Orientation orientation_;
  std::uint8_t dimension_ = 0;  // of the marks

  // Of this tick.
  Controls held_ = 0;
  Controls wanted_ = 0;  // the commands that are still to be obeyed
  Controls taken_ = 0;   // from the hands, until they are let go
  bool hurried_ = false;
  int effort_ = 0;
  std::optional<Aim> aim_;
  Int3 aimed_cell_;
  std::optional<CellBox> paste_box_;

  std::string_view notice_;
  unsigned ticks_of_notice_ = 0;
};

void Tools::for_each_lump(unsigned most, auto visit) const {
  if (!paste_box_) return;
  const auto in_world = [&](const Int3& cell) {
    return paste_box_->low + orientation_.moved(cell, clipboard_.clip()->size());
  };
  const auto lumps = clipboard_.silhouette().lumps();
  for (const Silhouette::Lump& lump : lumps.first(std::min<std::size_t>(lumps.size(), most))) {
    visit(CellBox::between(in_world(lump.box().low), in_world(lump.box().high)), lump.type);
  }
}

}  // namespace engine
