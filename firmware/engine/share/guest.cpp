#include "engine/share/guest.hpp"

#include <type_traits>

namespace engine::share {
namespace {

constexpr unsigned kTicksPerPose = 2, kTicksPerStroke = 3;
constexpr unsigned kLongestWaitForAddition = 5 * kTicksPerSecond;

}  // namespace

Guest::Guest(Play& play, Carrier& carrier)
    : play_(play), world_(play.simulation().world), carrier_(carrier) {}

void Guest::knock(std::uint32_t chance) {
  connection_.stir(chance);
  edits_ = edits_in_doubt_ = 0;
  progress_ = {};
  begin_conversation();
}

void Guest::begin_conversation() {
  connection_.begin(0);
  state_ = State::kKnocking;
  welcome_.reset();
  is_first_welcome_ = true;
  edits_in_doubt_ += edits_ - progress_.saved;
  edits_ = 0;
  progress_ = {};
}

void Guest::leave() {
  constexpr int kTimes = 3;
  for (int n = 0; n < kTimes && !is_over(); ++n)
    connection_.send(Envelope::Cargo::kFarewell, {}, {});
  if (!is_over()) state_ = State::kGone;
  welcome_.reset();
  surroundings_.clear();
}

// Datagrams.

void Guest::receive(Bytes datagram) {
  using enum Envelope::Cargo;
  if (is_over() || datagram.size() < 2) return;
  if (datagram[1] != kVersion) state_ = State::kOtherVersion;
  Envelope envelope;
  if (is_over() || !take_from(datagram, envelope) || envelope.to != connection_.own_name()) return;
  const std::uint16_t owner = connection_.others_name();
  if (envelope.cargo == kStranger && owner != 0) return begin_conversation();
  if (envelope.cargo == kStranger || (owner != 0 && envelope.from != owner)) return;
  connection_.receive(envelope, datagram);
  if (SightHeader sight; envelope.cargo == kSight && take_from(datagram, sight))
    take(sight, datagram);
  if (envelope.cargo != kFarewell) return;
  take_from(datagram, progress_);
  state_ = State::kDismissed;
}

void Guest::take(const SightHeader& sight, Bytes rest) {
  const bool is_older = last_sight_ && static_cast<std::uint8_t>(*last_sight_ - sight.number) < 16;
  if (!can_be_answered() || sight.epoch != epoch_ || is_older) return;
  last_sight_ = sight.number;
  minute_ = sight.minute;
  surroundings_.take(sight, rest);
}

// Knocking goes on for as long as the player likes, but not in a world that has been lost.
void Guest::keep_time() {
  if (is_over()) return;
  connection_.keep_time();
  const bool may_give_up = world_.is_elsewhere() || connection_.others_name() != 0;
  if (may_give_up && connection_.is_gone()) state_ = State::kAbandoned;
  surroundings_.tick();
  if (connection_.now() % kTicksPerPose == 0) {
    const Pose pose{epoch_, ++poses_, play_.owner().walker.posture()};
    is_first_welcome_ ? connection_.send(Envelope::Cargo::kPose, {}, {})
                      : connection_.send(Envelope::Cargo::kPose, pose);
  }
  if (!can_be_answered()) return;
  upkeep_.look_ahead(connection_.now());
  if (upkeep_.has_lost_track() && connection_.channel.has_room() &&
      !std::exchange(has_said_lost_track_, true)) {
    connection_.put(LostTrack{});
  }
}

// The channel.

bool Guest::step() {
  if (is_over()) return false;
  const bool sent = connection_.transmit();
  const Bytes message = welcome_ ? Bytes{} : connection_.channel.front();
  if (message.empty() || !take_message(message)) return sent;
  connection_.channel.pop();
  return true;
}

// Returns false if it must be called again. What is not understood is dropped.
bool Guest::take_message(Bytes message) {
  if (state_ != State::kPresent && Type{message[0]} != Type::kWelcome) return true;
  if (const std::optional<Addition> addition = addition_in(message)) {
    replica_.learn(*addition);
    return true;
  }
  const auto handle = [this]<typename Message>(const Message& taken, Bytes tail) {
    if constexpr (std::is_same_v<Message, Welcome>) {
      if (!connection_.channel.has_room()) return false;
      welcome_ = taken;
      connection_.put(Arrived{taken.epoch});
    } else if constexpr (std::is_same_v<Message, Progress>) {
      progress_ = taken;
      upkeep_.note_done(taken.done);
    } else {
      return upkeep_.take(taken, tail);
    }
    return true;
  };
  return dispatch<Welcome, Progress, Cells, Changed, RecordPart, StoredColumn, Unsaved, Listed>(
             message, handle)
      .value_or(true);
}

// A guest who has had to knock again, and finds the same world, stays where they are.
void Guest::enter() {
  using enum Welcome::Occasion;
  if (!welcome_) return;
  auto [epoch, occasion, foundations, place] = *std::exchange(welcome_, std::nullopt);
  const bool is_back = is_first_welcome_ && world_.is_elsewhere() &&
                       place.w == world_.dimension() &&
                       foundations.settings == world_.catalogue().settings;
  if (std::exchange(is_first_welcome_, false)) occasion = kWorld;
  const Player before = play_.owner();
  place.camera.confine();
  if (occasion == kWorld) replica_.begin(foundations);
  replica_.enter(place);
  if (occasion == kWorld) play_.restart(*this);
  mirror_.restart(world_.room_for_tools(), place.w);
  upkeep_.restart();
  surroundings_.clear();
  state_ = State::kPresent;
  epoch_ = epoch;
  last_sight_.reset();
  has_said_lost_track_ = false;
  if (is_back) {
    play_.owner().walker = before.walker;
  } else if (occasion != kCatchUp) {
    play_.resume_at(place.camera);
  }
  if (occasion == kPortal) play_.owner().walker.release();
}

// What the player does.

bool Guest::can_send_edit() const {
  return can_be_answered() && connection_.channel.has_room() &&
         edits_ - progress_.done < Upkeep::kMostForeseen;
}

// The brush is held down for many ticks, and mostly does nothing new.
bool Guest::is_fresh_stroke(const Deed& deed) {
  auto& [camera, item, at] = last_stroke_;
  const unsigned since = connection_.now() - at;
  const bool is_same = camera == play_.camera() && item == deed.item && since < kTicksPerSecond;
  if (is_same || since < kTicksPerStroke) return false;
  last_stroke_ = {play_.camera(), deed.item, connection_.now()};
  return true;
}

void Guest::perform(const Deed& deed) {
  Simulation& simulation = play_.simulation();
  const Walker& walker = play_.owner().walker;
  if (!can_send_edit() || (deed.kind == Deed::Kind::kPaint && !is_fresh_stroke(deed))) return;
  if (deed.is_plain_edit()) {
    const std::optional<engine::Changed> edit = edit_of(deed, walker, simulation);
    if (simulation.grid.stalled() || !edit || !world_.can_hold(edit->cell, edit->after)) return;
    if (!upkeep_.foresee(*edit, edits_ + 1)) return simulation.grid.stall();
  }
  if (deed.kind == Deed::Kind::kBlast) simulation.noises.add(Noise::kBlast, {deed.aim.cell});
  const Act act{deed, walker.posture()};
  connection_.put(act);
  if (act.is_counted()) ++edits_;
}

void Guest::make(const Addition& addition) {
  if (!can_send_edit()) return;
  put_addition(connection_, addition);
  ++edits_;
  const unsigned began = connection_.now();
  while (can_be_answered() && progress_.done != edits_ &&
         connection_.now() - began < kLongestWaitForAddition) {
    world_.step();
    wait();
  }
}

// With no owner to ask, the world is the generator's, so that whatever is waiting can end.

std::optional<storage::Heights> Guest::heights(const storage::Key& chunk) {
  return can_be_answered() ? mirror_.heights(chunk) : storage::Heights{};
}

storage::Progress Guest::read(const storage::Key& key, Buffer& payload) {
  return can_be_answered() ? mirror_.read(key, payload) : storage::Progress::kAbsent;
}

void Guest::wait() {
  if (carrier_.wait()) keep_time();
  step();
}

}  // namespace engine::share
