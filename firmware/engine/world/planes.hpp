// Planes: a byte of state for each cell, beside its block. A chunk has a page of a plane only once
// one of its cells has been given a value other than 0.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/base/list.hpp"
#include "engine/content/chunk_data.hpp"

namespace engine {

inline constexpr unsigned kMostPlanes = 3;

// One that has been defined, from 0 up.
enum class Plane : std::uint8_t {};

struct PlaneSpec {
  enum class Keeping : std::uint8_t {
    kDerived,  // never saved. A page goes when its chunk is closed, and its owner makes it again
    kSaved,    // with the world's own changes
  };

  Keeping keeping = Keeping::kDerived;
  std::uint8_t number = 0;  // of a saved one, which world files store
};

using PlanePage = std::array<std::uint8_t, ChunkData::kCells>;

// The planes' specs, and the pages that they share.
class Planes {
 public:
  static constexpr int kMostPagesEach = 48;

  // At most kMostPlanes, and each brings its share of the pages.
  Plane define(const PlaneSpec& spec, std::span<PlanePage> pages) {
    for (PlanePage& page : pages) free_.add(&page);
    capacity_ += static_cast<int>(pages.size());
    specs_.add(spec);
    return static_cast<Plane>(specs_.size() - 1);
  }
  std::span<const PlaneSpec> specs() const { return specs_.items(); }
  bool is_saved(unsigned plane) const {
    return specs_[plane].keeping == PlaneSpec::Keeping::kSaved;
  }

  int capacity() const { return capacity_; }
  int pages_in_use() const { return capacity_ - free_.size(); }
  // One must be free. It is all 0.
  PlanePage* take_page() {
    PlanePage* const page = free_.items().back();
    free_.remove(free_.size() - 1);
    page->fill(0);
    return page;
  }
  void give_back(PlanePage* page) { free_.add(page); }

 private:
  int capacity_ = 0;
  List<PlaneSpec, kMostPlanes> specs_;
  List<PlanePage*, kMostPlanes * kMostPagesEach> free_;
};

}  // namespace engine
