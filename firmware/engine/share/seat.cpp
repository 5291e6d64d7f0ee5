#include "engine/share/seat.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "engine/share/sight.hpp"

namespace engine::share {
namespace {

// In bytes that are waiting for the line. News goes before answers.
constexpr std::size_t kBacklogForNews = 4096, kBacklogForAnswers = 2048;
constexpr unsigned kTicksPerSight = 3;
// A blast takes its blocks out over several ticks.
constexpr unsigned kTicksOfAftermath = 10;
constexpr unsigned kLongestStride = 6;  // in blocks, between two poses

// A design may hold only what a player could have put in one.
bool is_sound(const Design& design, const BlockTable& types) {
  const auto is_known = [&](Block cell) { return cell < types.size() || cell == Design::kInherit; };
  const Smart& smart = design.smart;
  return std::ranges::all_of(design.cells, is_known) &&
         (smart.is_smart() ? smart.when_on < kFirstOwnDesign + types.own_designs().size()
                           : smart == Smart{});
}

}  // namespace

Seat::Seat(Play& play, Carrier& carrier, unsigned guest)
    : play_(play),
      world_(play.simulation().world),
      number_(1 + guest),
      connection_(carrier, kFirstPeer + guest, outgoing_) {}

bool Seat::is_in_step() const {
  return is_taken_ && opening_ == world_.openings() && dimension_ == world_.dimension();
}

bool Seat::is_present() const { return is_in_step() && !connection_.is_away(); }

// Datagrams.

void Seat::receive(Bytes datagram) {
  using enum Envelope::Cargo;
  Envelope envelope;
  if (datagram.size() > kLongestFromGuest) return;
  const bool is_understood = take_from(datagram, envelope) && envelope.version == kVersion;
  const bool is_known = is_taken_ && envelope.from == connection_.others_name();
  if (is_understood && !is_known && envelope.to == 0 && envelope.cargo == kPose) {
    connection_.begin(envelope.from);
    is_taken_ = true;
    opening_.reset();
    has_arrived_ = false;
    progress_ = told_ = {};
  } else if (!is_understood || !is_known) {
    return connection_.turn_away(envelope);
  }
  connection_.receive(envelope, datagram);
  if (envelope.cargo == kFarewell) is_taken_ = false;
  if (Pose pose; envelope.cargo == kPose && take_from(datagram, pose)) take(pose);
}

void Seat::take(const Pose& pose) {
  const bool is_older = last_pose_ && static_cast<std::uint8_t>(*last_pose_ - pose.number) < 16;
  if (!opening_ || pose.epoch != epoch_ || is_older) return;
  last_pose_ = pose.number;
  posture_ = pose.posture;
}

// Even a guest who is not shown anything must hear which segments have arrived.
void Seat::keep_time(std::uint16_t minute, std::span<Box> scratch) {
  connection_.keep_time();
  if (connection_.is_gone()) is_taken_ = false;
  if (!is_taken_ || connection_.is_away() || (connection_.now() + number_) % kTicksPerSight != 0) {
    return;
  }
  std::array<std::uint8_t, kLongestDatagram - Envelope::kBytes> bytes;
  const Player* const player = is_in_step() ? play_.in_seat(number_) : nullptr;
  const Bytes sight =
      player == nullptr
          ? Bytes{}
          : describe_sight(play_, *player, {epoch_, ++sights_, minute}, scratch, bytes);
  connection_.send(Envelope::Cargo::kSight, sight, {});
}

void Seat::dismiss() {
  constexpr int kTimes = 3;
  if (is_in_step() && progress_.is_saving && world_.saver().edits_saved() == world_.edits()) {
    progress_.saved = progress_.done;
  }
  for (int n = 0; n < kTimes && is_taken_; ++n)
    connection_.send(Envelope::Cargo::kFarewell, progress_);
  is_taken_ = false;
  place_player();
}

// Between ticks.

void Seat::act(bool saves_are_kept) {
  using enum Welcome::Occasion;
  const bool is_behind = (has_lost_track_ || arrears_.has_overflowed()) &&
                         connection_.now() - welcomed_at_ >= kTicksPerCatchUp;
  if (is_taken_ && (!is_in_step() || is_behind) && connection_.channel.unsent() < kBacklogForNews &&
      connection_.channel.has_room()) {
    welcome(opening_ != world_.openings() ? kWorld : is_in_step() ? kCatchUp : kPortal);
  }
  place_player();
  if (!is_present()) return;
  constexpr int kMostMessages = 48;
  for (int count = 0; count < kMostMessages; ++count) {
    const Bytes message = connection_.channel.front();
    if (message.empty() || !take_message(message)) break;
    connection_.channel.pop();
  }
  follow_saves(saves_are_kept);
}

// A newcomer starts where the owner is.
void Seat::welcome(Welcome::Occasion occasion) {
  if (occasion == Welcome::Occasion::kWorld) known_ = {};
  if (occasion != Welcome::Occasion::kCatchUp) {
    posture_ = play_.owner().walker.posture();
    posture_.hovers = true;
  }
  opening_ = world_.openings();
  dimension_ = world_.dimension();
  welcomed_at_ = connection_.now();
  is_catching_up_ = occasion == Welcome::Occasion::kCatchUp && (has_arrived_ || is_catching_up_);
  has_arrived_ = has_lost_track_ = false;
  last_pose_.reset();
  arrears_.clear();
  questions_.clear();
  connection_.put(Welcome{++epoch_,
                          occasion,
                          Foundations::of(world_.catalogue()),
                          {play_.camera(), false, static_cast<std::uint16_t>(dimension_)}});
}

void Seat::place_player() {
  Player* player = play_.in_seat(number_);
  if (!is_present()) {
    if (player != nullptr) play_.leave(*player);
    return;
  }
  if (player == nullptr) player = play_.join({posture_.feet.in_world()}, number_);
  player->is_remote = true;
  if (!are_within(player->walker.feet().cell(), posture_.feet.cell(), kLongestStride)) {
    player->ticks_since_jump = 0;
  }
  player->walker.assume(posture_);
}

// Each of these returns false if it must be called again. What is not understood is dropped.
bool Seat::take_message(Bytes message) {
  if (const std::optional<Addition> addition = addition_in(message))
    return take_addition(*addition);
  const auto handle = [this]<typename Message>(const Message& taken, Bytes) {
    if constexpr (std::is_constructible_v<Question, Message>) {
      return take(Question(taken));
    } else {
      return take(taken);
    }
  };
  return dispatch<Arrived, LostTrack, AskTile, AskRecord, Act>(message, handle).value_or(true);
}

bool Seat::take(const Arrived& arrived) {
  has_arrived_ = arrived.epoch == epoch_;
  return true;
}

bool Seat::take(const LostTrack&) {
  has_lost_track_ = has_arrived_;
  return true;
}

bool Seat::take(const Question& question) {
  const auto* const record = std::get_if<AskRecord>(&question);
  const bool is_of_here = record == nullptr || record->key.kind == storage::Kind::kBlockType ||
                          record->key.w == dimension_;
  if (!has_arrived_ || !is_of_here) return true;
  if (questions_.full()) return false;
  questions_.add(question);
  return true;
}

// The guest has already shown what it expects of a plain edit, and so hears what is really there.
bool Seat::take(const Act& act) {
  const Deed& deed = act.deed;
  Player& player = *play_.in_seat(number_);
  if (static_cast<int>(connection_.now() - may_act_at_) < 0) return false;
  player.walker.assume(act.posture);
  const bool is_possible = deed.is_possible_for(player.walker, world_);
  // Catching up is no reason to lose an edit, but a portal leaves them behind.
  const bool is_in_time = has_arrived_ || is_catching_up_;
  const bool must_wait = is_in_time && is_possible && !play_.perform_for(player, deed);
  player.walker.assume(posture_);
  if (must_wait) return false;
  may_act_at_ = connection_.now() + kTicksPerDeed;
  if (act.is_counted()) count_edit();
  if (is_in_time && deed.is_plain_edit() && is_within(deed.cell(), kWorldReach)) {
    arrears_.note(ChunkAddress::holding(deed.cell(), 0), index_in_chunk(deed.cell()));
  }
  return true;
}

// Coats come only of deeds.
bool Seat::take_addition(const Addition& addition) {
  if (static_cast<int>(connection_.now() - may_act_at_) < 0) return false;
  may_act_at_ = connection_.now() + kTicksPerAddition;
  count_edit();
  if (!has_arrived_ && !is_catching_up_) return true;
  if (const auto* type = std::get_if<BlockType>(&addition)) world_.find_or_add(*type);
  if (const auto* breed = std::get_if<Breed>(&addition)) world_.find_or_add(*breed);
  const auto* const design = std::get_if<Design>(&addition);
  if (design != nullptr && is_sound(*design, world_.catalogue().types)) world_.find_or_add(*design);
  return true;
}

void Seat::count_edit() {
  ++progress_.done;
  edited_at_ = connection_.now();
  edits_to_save_.reset();
}

void Seat::follow_saves(bool saves_are_kept) {
  const Saver& saver = world_.saver();
  progress_.is_saving = saves_are_kept && !saver.refused();
  if (!progress_.is_saving || progress_.saved == progress_.done) return;
  if (!edits_to_save_ && connection_.now() - edited_at_ >= kTicksOfAftermath) {
    edits_to_save_ = world_.edits();
  }
  if (edits_to_save_ && static_cast<int>(saver.edits_saved() - *edits_to_save_) >= 0) {
    progress_.saved = progress_.done;
  }
}

// At any time.

bool Seat::knows_catalogue() const {
  const Catalogue& catalogue = world_.catalogue();
  const BlockTable& types = catalogue.types;
  return known_.types == types.size() && known_.designs == types.own_designs().size() &&
         known_.coats == types.coats().size() && known_.breeds == catalogue.own_breeds.size();
}

std::optional<Addition> Seat::take_next_addition() {
  const Catalogue& catalogue = world_.catalogue();
  const BlockTable& types = catalogue.types;
  if (known_.types < types.size()) return types[known_.types++];
  if (known_.designs < types.own_designs().size()) return types.own_designs()[known_.designs++];
  if (known_.coats < types.coats().size()) return types.coats()[known_.coats++];
  if (known_.breeds < catalogue.own_breeds.size()) return catalogue.own_breeds[known_.breeds++];
  return std::nullopt;
}

// The catalogue goes before the cells that use it, and so does word of the deeds that changed them.
bool Seat::step(const std::optional<ChunkAddress>& held_back) {
  if (!is_taken_) return false;
  const Channel& channel = connection_.channel;
  if (!is_in_step() || channel.unsent() >= kBacklogForNews || !channel.has_room()) {
    return connection_.transmit();
  }
  if (!knows_catalogue()) {
    if (const std::optional<Addition> addition = take_next_addition()) {
      put_addition(connection_, *addition);
    }
  } else if (progress_ != told_) {
    connection_.put(told_ = progress_);
  } else if (!arrears_.tell(world_, posture_.feet.cell(), held_back)) {
    return connection_.transmit();
  }
  return true;
}

const Question* Seat::question() {
  const bool has_room = connection_.channel.unsent() < kBacklogForAnswers;
  return is_present() && knows_catalogue() && has_room && !questions_.empty() ? &questions_[0]
                                                                              : nullptr;
}

}  // namespace engine::share
