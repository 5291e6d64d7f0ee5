// The player's body: an upright box that walks, jumps, swims and flies.
#pragma once

#include <cstdint>

#include "engine/content/physique.hpp"
#include "engine/physics/grid.hpp"
#include "engine/render/character.hpp"

namespace engine {

// A ghost flies through anything, and so needs no chunk.
enum class Gait : std::uint8_t { kWalk, kFly, kGhost };

// All that another machine needs to know of a Walker.
struct Posture {
  Position feet;
  int eye = 0;  // above those
  Angle yaw = 0, pitch = 0;
  Gait gait = Gait::kWalk;
  Character::Motion motion = Character::Motion::kStanding;
  bool crouches = false, hovers = false;

  void fields(auto&& visit) { visit(feet, eye, yaw, pitch, gait, motion, crouches, hovers); }
  bool valid() const {
    return feet.valid() && gait <= Gait::kGhost && motion <= Character::Motion::kSwimming;
  }
};

class Walker {
 public:
  // Puts the eye there. The body hovers until it is first moved, or released.
  void place(const Camera& camera);
  // Puts the feet there, and looks the same way as before. It does not hover.
  void stand_at(const Position& feet);
  // For one that another machine moves.
  void assume(const Posture& posture);
  Posture posture() const;
  void release() { hovering_ = false; }
  void turn(Angle rightwards, Angle upwards) { camera_.turn(rightwards, upwards); }
  // If the grid stalls, it stays as it was.
  void tick(Controls controls, Grid& grid);

  // As the last whole tick left it.
  const Camera& camera() const { return camera_; }
  const Position& feet() const { return feet_; }
  Bounds bounds() const;
  // Whether it is part of the world, and neither hovering nor a ghost.
  bool is_present() const { return !hovering_ && gait != Gait::kGhost; }
  bool is_on_ground() const { return is_present() && gait == Gait::kWalk && grounded_; }
  bool is_falling() const { return is_present() && gait == Gait::kWalk && velocity_.y < 0; }
  // Whether it has room where it is, and something right under its feet.
  bool can_stand(Grid& grid) const;
  bool reaches_into(const Int3& cell) const;
  void add_to(Digest& digest) const;

  Gait gait = Gait::kWalk;
  Physique physique;  // set it before place()

 private:
  void move(Controls controls, Grid& grid);
  bool find_room(int height, Grid& grid);
  void walk(Controls controls, const Int3& flight, Grid& grid);
  void stride(int highest_step, Grid& grid);
  bool slide(const Int3& by, Grid& grid);
  bool sweep(Axis axis, int distance, Grid& grid);

  Camera camera_;
  Position feet_;
  Int3 velocity_;
  int height_ = physique.standing();
  int eye_ = physique.eye();  // above the feet. It follows them up a step smoothly
  bool grounded_ = false;
  bool hovering_ = true;
  Character::Motion motion_ = Character::Motion::kStanding;  // which nothing depends on
};

}  // namespace engine
