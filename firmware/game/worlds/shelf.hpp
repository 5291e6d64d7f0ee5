// The places where the game's world can be: the board's flash, a file on the card, or the host.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "drivers/flash.hpp"
#include "engine/world/world.hpp"
#include "game/worlds/card_file.hpp"
#include "game/worlds/lent_file.hpp"

namespace game {

// It is the world's flash, and passes each call on to the place in use. Whatever changes that
// waits, and needs a saver that is not busy.
class Shelf final : public engine::storage::Flash {
 public:
  enum class Place : std::uint8_t { kFlash, kCard, kHost };
  using Trouble = engine::card::Trouble;
  struct Listing {
    Trouble trouble = Trouble::kNone;
    unsigned count = 0;  // of all the worlds on the card
  };

  explicit Shelf(Controllers& controllers)
      : card_file_(card_, controllers), lent_file_(controllers) {}

  Place place() const { return place_; }
  const engine::card::File& card_file() const { return card_file_.file(); }
  // 0 unless the place is the host.
  std::uint32_t loan() const { return place_ == Place::kHost ? lent_file_.loan() : 0; }
  // The card or the host has gone for good, so the world is to be left.
  bool is_lost() const;
  // What the player should be told about saving, if anything.
  std::string_view notice(const engine::World& world) const;

  // Fills `files` with as many as there are, from that one on.
  Listing list_card(unsigned first, std::span<engine::card::File> files);
  // Each opens the world. If the last two fail, they open the flash's.
  void open_flash(engine::World& world);
  Trouble open_card(engine::World& world, const engine::card::File& listed);
  bool open_loan(engine::World& world, std::uint32_t loan);

  std::uint32_t size() const override { return in_use_->size(); }
  bool busy() override { return in_use_->busy(); }
  void read(std::uint32_t address, engine::storage::Buffer bytes) override {
    in_use_->read(address, bytes);
  }
  void program(std::uint32_t address, engine::storage::Bytes bytes) override {
    in_use_->program(address, bytes);
  }
  void erase(std::uint32_t address, std::uint32_t bytes) override {
    in_use_->erase(address, bytes);
  }
  bool has_at_hand(std::uint32_t address, std::uint32_t bytes) override {
    return in_use_->has_at_hand(address, bytes);
  }
  std::optional<bool> has_kept_all() override { return in_use_->has_kept_all(); }

 private:
  void use(Place place);
  bool reach_card();
  Trouble try_card(engine::World& world, const engine::card::File& listed);

  Place place_ = Place::kFlash;
  flash::Chip chip_;
  engine::storage::Flash* in_use_ = &chip_;
  PatientCard card_;
  CardFile card_file_;
  LentFile lent_file_;
  engine::storage::FileFlash file_flash_;
};

}  // namespace game
