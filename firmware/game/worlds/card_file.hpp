// A world's file on the microSD card, as a disk that outlasts the card being pulled out.
#pragma once

#include "drivers/sd_card.hpp"
#include "engine/card/world_file.hpp"
#include "engine/storage/file_flash.hpp"
#include "game/devices/controllers.hpp"

namespace game {

// The card itself, for waits of any length.
class PatientCard final : public engine::storage::Disk {
 public:
  bool start() { return card_.start(); }
  void begin_read(std::uint32_t number, Block& block) override { card_.begin_read(number, block); }
  void begin_write(std::uint32_t number, const Block& block) override {
    card_.begin_write(number, block);
  }
  State poll() override;

 private:
  sd::Card card_;
};

// A transfer that fails stops the game until the card is back, with the file as it was left. It
// fails for good only if the player gives the world up, or before that has been claimed.
class CardFile final : public engine::storage::Disk {
 public:
  CardFile(PatientCard& card, Controllers& controllers) : card_(card), controllers_(controllers) {}

  engine::storage::FileHeader prepare(engine::card::Volume& volume, const engine::card::File& file);
  void note_claim(const engine::storage::FileFlash& flash) { claimed_ = &flash; }
  const engine::card::File& file() const { return file_; }
  bool has_failed() const { return has_failed_; }

  void begin_read(std::uint32_t number, Block& block) override;
  void begin_write(std::uint32_t number, const Block& block) override;
  State poll() override;

 private:
  void begin();
  bool await_return();
  bool is_back();

  PatientCard& card_;
  Controllers& controllers_;
  const engine::storage::FileFlash* claimed_ = nullptr;
  bool has_failed_ = false;
  engine::card::File file_;

  std::uint32_t number_ = 0;
  Block* to_ = nullptr;
  const Block* from_ = nullptr;  // null for a read
  engine::card::FileMap map_;
};

}  // namespace game
