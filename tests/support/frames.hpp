// Comparing frames, and reading the CPU page off one.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

#include "sim/model/display/display_model.hpp"
#include "sim/model/display/screen_text.hpp"

namespace test {

inline const std::string kSame = "the same";

// kSame if the frames are equal; otherwise how many pixels differ, and the first of them.
inline std::string difference(const sim::Frame& got, const sim::Frame& wanted) {
  std::size_t count = 0, first = 0;
  for (std::size_t i = got.pixels.size(); i-- > 0;) {
    if (got.pixels[i] == wanted.pixels[i]) continue;
    ++count;
    first = i;
  }
  if (count == 0) return kSame;
  return fmt::format("{} pixels differ; ({}, {}) is {:06x}, not {:06x}", count,
                     first % sim::Frame::kWidth, first / sim::Frame::kWidth, got.pixels[first],
                     wanted.pixels[first]);
}

struct CpuPage {
  std::array<std::uint32_t, 32> x{};
  std::uint32_t pc = 0;
};

// The values that a person would read beside "pc" and beside each register's number and ABI name.
inline CpuPage read_cpu_page(const sim::Frame& frame) {
  static constexpr std::array kAbiNames = {"zero", "ra", "sp",  "gp",  "tp", "t0", "t1", "t2",
                                           "s0",   "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
                                           "a6",   "a7", "s2",  "s3",  "s4", "s5", "s6", "s7",
                                           "s8",   "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
  std::istringstream screen(sim::display::screen_text(frame));
  std::string words;
  for (std::string word; screen >> word;) words += ' ' + word;

  const auto value_after = [&](const std::string& label) -> std::uint32_t {
    const std::size_t at = words.find(label);
    if (at == std::string::npos) throw std::runtime_error("the screen has no \"" + label + '"');
    return std::stoul(words.substr(at + label.size(), 8), nullptr, 16);
  };
  CpuPage cpu{.pc = value_after(" pc ")};
  for (std::size_t i = 0; i < cpu.x.size(); ++i) {
    cpu.x[i] = value_after(fmt::format(" x{} {} ", i, kAbiNames[i]));
  }
  return cpu;
}

}  // namespace test
