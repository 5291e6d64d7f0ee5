// The owner's dealings with one guest, who is trusted in nothing but where they are.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/play/play.hpp"
#include "engine/share/arrears.hpp"
#include "engine/share/courier.hpp"

namespace engine::share {

class Seat {
 public:
  // A guest gets no more than these, however much they send.
  static constexpr unsigned kTicksPerDeed = 2, kTicksPerAddition = kTicksPerSecond / 4;
  static constexpr unsigned kTicksPerCatchUp = 2 * kTicksPerSecond;
  static constexpr std::uint16_t kMostQuestions = 160;  // that wait

  // `guest` counts from 0.
  Seat(Play& play, Carrier& carrier, unsigned guest);
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  bool is_taken() const { return is_taken_; }
  // Whether they are in this world and this dimension, and have been heard from lately.
  bool is_present() const;
  void stir(std::uint32_t chance) { connection_.stir(chance); }

  // As Owner's.
  void receive(Bytes datagram);
  void keep_time(std::uint16_t minute, std::span<Box> scratch);
  void act(bool saves_are_kept);
  void dismiss();
  void note_change(const ChunkAddress& chunk, unsigned cell) {
    if (is_in_step()) arrears_.note(chunk, cell);
  }
  // Sends a segment, or queues one message of news. False if there was nothing to do.
  bool step(const std::optional<ChunkAddress>& held_back);

  // For the courier. It is null unless the line has room for an answer.
  const Question* question();
  // It changes whenever the questions are forgotten.
  std::uint8_t epoch() const { return epoch_; }
  bool knows_catalogue() const;
  void note_answered() { questions_.take_first(); }
  Connection& connection() { return connection_; }

 private:
  // How much of each list the guest has been sent.
  struct Known {
    int types = kFirstOwnType;
    unsigned designs = 0, coats = 0, breeds = 0;
  };

  bool is_in_step() const;
  void take(const Pose& pose);
  void welcome(Welcome::Occasion occasion);
  void place_player();
  bool take_message(Bytes message);
  bool take(const Arrived& arrived);
  bool take(const LostTrack&);
  bool take(const Question& question);
  bool take(const Act& act);
  bool take_addition(const Addition& addition);
  void count_edit();
  void follow_saves(bool saves_are_kept);
  std::optional<Addition> take_next_addition();

  Play& play_;
  World& world_;
  std::uint8_t number_;  // as a Player has it
  std::array<std::uint8_t, 64 * 1024> outgoing_;
  Connection connection_;
  bool is_taken_ = false;

  // The world that the guest was last welcomed to.
  std::optional<std::uint32_t> opening_;
  int dimension_ = 0;
  std::uint8_t epoch_ = 0;
  unsigned welcomed_at_ = 0;
  bool has_arrived_ = false;
  bool is_catching_up_ = false;  // so that what they sent before arriving is of this place too
  bool has_lost_track_ = false;
  Known known_;
  Arrears arrears_{connection_};
  List<Question, kMostQuestions> questions_;

  Posture posture_;
  std::optional<std::uint8_t> last_pose_;  // its number
  std::uint8_t sights_ = 0;

  Progress progress_, told_;
  unsigned edited_at_ = 0;
  unsigned may_act_at_ = 0;
  std::optional<std::uint32_t> edits_to_save_;  // the world's, that have all of the guest's in them
};

}  // namespace engine::share
