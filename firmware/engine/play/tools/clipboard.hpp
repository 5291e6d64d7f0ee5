// What has been copied, or sent by the host, and the jobs that put it there.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "engine/content/clip.hpp"
#include "engine/play/tools/mason.hpp"
#include "engine/play/tools/silhouette.hpp"

namespace engine {

class Clipboard {
 public:
  explicit Clipboard(std::span<std::uint8_t> room) : room_(room) {}

  // Null while it is empty, or being filled.
  const Clip* clip() const { return stage_ == Stage::kReady ? &*clip_ : nullptr; }
  // A cell of that, with this world's numbers.
  Contents in_world(Contents contents) const;
  const Silhouette& silhouette() const { return silhouette_; }
  void clear() { stage_ = Stage::kEmpty; }

  // After either, call step() until it returns true.
  void begin_copy(const CellBox& box);
  // Takes some of a model's bytes, and returns whether they were the last. Any that do not come in
  // their turn are ignored.
  bool receive(std::uint32_t total, std::uint32_t offset, std::span<const std::uint8_t> bytes);
  bool step(Mason& mason);
  // Why it is empty after that.
  std::string_view trouble() const { return trouble_; }

 private:
  enum class Stage : std::uint8_t {
    kEmpty,
    kCopying,
    kReceiving,
    kAdopting,  // a model's types, designs and coats become the world's
    kSampling,
    kMerging,
    kReady,
  };

  void give_up(std::string_view trouble);
  void copy_cell(Mason& mason);
  void open_model();
  void adopt_next(Mason& mason);
  void begin_sampling();
  void sample_sheet(Mason& mason);
  std::uint16_t adopt(Coat coat, World& world) const;
  // These two take a place in the legend, whose entries can name only those before them.
  bool is_adopted(unsigned place) const;
  unsigned adopted(unsigned place) const;
  Block type_in_world(Block block) const;
  std::uint8_t design_in_world(std::uint8_t design) const;
  std::uint16_t coat_in_world(std::uint16_t coat) const;

  std::span<std::uint8_t> room_;
  Stage stage_ = Stage::kEmpty;
  std::string_view trouble_;
  std::optional<Clip> clip_;
  Silhouette silhouette_;
  unsigned done_ = 0;  // bytes, entries of the legend or sheets, by the stage

  Int3 source_;
  std::optional<ClipWriter> writer_;

  // Once an entry of a model's legend is read, two bytes at its start give its number here.
  bool is_model_ = false;
  CodeReader legend_;
  std::span<std::uint8_t> numbers_;
  unsigned types_ = 0, designs_ = 0, coats_ = 0;
};

}  // namespace engine
