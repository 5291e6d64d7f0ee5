#include "engine/base/camera.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace engine {
namespace {

constexpr int kUnit = 1 << 30;
constexpr Angle kTurnPerTick = degrees(90) / static_cast<int>(kTicksPerSecond);
constexpr int kStepPerTick = (kBlocksPerSecond * kOneBlock + kTicksPerSecond - 1) / kTicksPerSecond;
constexpr int kHalfRootTwo = 759'250'125;

// `a` times `fraction` / 2^30, rounded.
constexpr int scale(int a, int fraction) {
  return static_cast<int>((std::int64_t{a} * fraction + kUnit / 2) >> 30);
}

// The Taylor series of sin(x * pi / 2) / x in x^2, highest power first.
constexpr auto kSineSeries = [] {
  constexpr double kHalfPi = 1.5707963267948966;
  std::array<int, 7> series{};
  double term = kHalfPi;
  for (unsigned n = 0; n < series.size(); ++n) {
    series[series.size() - 1 - n] = static_cast<int>(term * kUnit);
    term *= -kHalfPi * kHalfPi / ((2 * n + 2) * (2 * n + 3));
  }
  return series;
}();

Angle sum(Angle a, Angle b) {
  return static_cast<Angle>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

}  // namespace

int sine(Angle angle) {
  const auto within_half = static_cast<int>(angle & INT32_MAX);
  const int x = within_half <= kUnit ? within_half : kUnit - (within_half - kUnit);
  const int square = scale(x, x);
  int series = 0;
  for (const int coefficient : kSineSeries) series = scale(series, square) + coefficient;
  const int magnitude = x == kUnit ? kUnit : std::min(scale(series, x), kUnit);
  return angle < 0 ? -magnitude : magnitude;
}

int cosine(Angle angle) { return sine(sum(angle, kQuarterTurn)); }

Int3 Camera::block() const {
  const auto whole = [](std::int64_t at) { return static_cast<int>(at >> kPositionFractionBits); };
  return {whole(position.x), whole(position.y), whole(position.z)};
}

void Camera::confine() {
  constexpr std::int64_t kEdge = kWorldReach * kOneBlock;
  for (std::int64_t* axis : {&position.x, &position.y, &position.z}) {
    *axis = std::clamp(*axis, -kEdge, kEdge);
  }
  pitch = std::clamp(pitch, -kQuarterTurn, kQuarterTurn);
}

void Camera::turn(Angle rightwards, Angle upwards) {
  yaw = sum(yaw, rightwards);
  pitch = static_cast<Angle>(
      std::clamp<std::int64_t>(std::int64_t{pitch} + upwards, -kQuarterTurn, kQuarterTurn));
}

void Camera::fly(Controls controls) {
  using namespace control;
  const auto axis = [controls](Controls positive, Controls negative) {
    return control::axis(controls, positive, negative);
  };
  turn(axis(kTurnRight, kTurnLeft) * kTurnPerTick, axis(kLookUp, kLookDown) * kTurnPerTick);

  int step = (controls & kFast) != 0 ? 4 * kStepPerTick : kStepPerTick;
  position.y += axis(kJump, kSink) * step;
  const int ahead = axis(kForward, kBack), aside = axis(kRight, kLeft);
  if (ahead != 0 && aside != 0) step = scale(step, kHalfRootTwo);
  const int step_sine = scale(step, sine(yaw)), step_cosine = scale(step, cosine(yaw));
  position.x += ahead * step_sine + aside * step_cosine;
  position.z += aside * step_sine - ahead * step_cosine;
  confine();
}

Basis Camera::basis() const {
  const int sin_yaw = sine(yaw), cos_yaw = cosine(yaw);
  const int sin_pitch = sine(pitch), cos_pitch = cosine(pitch);
  return {.forward = {scale(sin_yaw, cos_pitch), sin_pitch, -scale(cos_yaw, cos_pitch)},
          .right = {cos_yaw, 0, sin_yaw},
          .down = {scale(sin_yaw, sin_pitch), -cos_pitch, -scale(cos_yaw, sin_pitch)}};
}

Rays Camera::rays(int width, int height) const {
  const auto [forward, right, down] = basis();

  // The longer side is 2 long at distance 1. Working the corner out from the rounded steps keeps
  // the middle exact and halves the error at the edges.
  const auto per_pixel = [side = static_cast<unsigned>(std::max(width, height))](int unit) {
    const auto step = static_cast<int>((2U * std::abs(unit) + side / 2) / side);
    return unit < 0 ? -step : step;
  };
  Rays rays;
  for (const auto axis : {&Int3::x, &Int3::y, &Int3::z}) {
    rays.right.*axis = per_pixel(right.*axis);
    rays.down.*axis = per_pixel(down.*axis);
    const std::int64_t diagonal =
        std::int64_t{rays.right.*axis} * (width - 1) + std::int64_t{rays.down.*axis} * (height - 1);
    rays.corner.*axis = static_cast<int>(forward.*axis - diagonal / 2);
  }
  return rays;
}

}  // namespace engine
