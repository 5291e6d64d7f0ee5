// Finds the faces of solid cubes that look into one chunk, a brick at a time.
#pragma once

#include <array>

#include "engine/light/bounce/surroundings.hpp"

namespace engine::light {

class FaceFinder {
 public:
  struct Faces {
    unsigned number;  // of the brick
    Spot brick;
    Children room;                            // the cells that light can be in
    std::array<Children, kFaceCount> fronts;  // those of them in front of a face, by its normal
  };

  explicit FaceFinder(const Surroundings& surroundings) : surroundings_(surroundings) {}

  // The chunk must stay present until this is done.
  void start(const Spot& chunk);
  void stop() { next_ = kChildren; }
  bool is_done() const { return next_ == kChildren; }
  // The next brick that has any, in the order of their numbers. False if it has found none yet.
  bool find(Faces& faces);

 private:
  Children solid_in_own(unsigned brick);

  const Surroundings& surroundings_;
  Spot chunk_{};
  Surroundings::Nodes own_{};
  std::array<Surroundings::Nodes, kFaceCount> behind_{};  // by the normal that looks out of each
  std::array<Children, kFaceCount> backed_{};  // by normal: the bricks with something behind them
  Children candidates_ = 0;
  unsigned next_ = kChildren;
  std::array<bool, kChildren> is_known_{};
  std::array<Children, kChildren> solid_{};
};

}  // namespace engine::light
