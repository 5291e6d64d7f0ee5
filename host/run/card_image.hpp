// A file that stands for a microSD card.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>

#include "host/world/disk.hpp"
#include "sim/pins/sd_card.hpp"

namespace host {

// Every failure is a std::runtime_error("PATH: the cause").
class CardImage final : public sim::pins::CardMedium {
 public:
  // If it `keeps` them, each write is on the disk when it returns, and no other program may write
  // meanwhile. If not, they last only as long as this.
  CardImage(const std::filesystem::path& path, bool keeps);

  std::uint64_t blocks() const override {
    return mapping_.bytes.size() / sizeof(sim::pins::CardBlock);
  }
  void read(std::uint64_t number, sim::pins::CardBlock& block) override;
  void write(std::uint64_t number, const sim::pins::CardBlock& block) override;

 private:
  world::Mapping mapping_;
  std::optional<world::WorldLock> lock_;
  std::map<std::uint64_t, sim::pins::CardBlock> written_;
};

// Of the kind that is sold in that size.
std::shared_ptr<sim::pins::SdCard> card_from(const std::filesystem::path& image, bool keeps);

}  // namespace host
