#include "sim/lockstep/picture_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gen/regs.hpp"
#include "sim/lockstep/compare.hpp"

namespace sim::lockstep {
namespace {

namespace ray_reg = regs::raycaster;

// Ample for the last tile to get from the mem bus into the chip.
constexpr std::uint64_t kStoreCycles = 100;

}  // namespace

Region picture_region(std::uint32_t address, bool native) {
  constexpr std::uint32_t kNativeBytes = 2 * regs::kScreenWidth * regs::kScreenHeight;
  return {address % regs::ram::kSize, native ? kNativeBytes : kNativeBytes / 4};
}

PictureCheck::PictureCheck(const BoardModel& board, std::span<std::uint8_t> ram,
                           LockstepTally::Images& tally)
    : ram_(ram), tally_(tally), registers_(board, ram) {
  reset();
}

void PictureCheck::reset() {
  registers_.reset();
  jobs_.clear();
}

void PictureCheck::write(std::uint32_t address, std::uint32_t value) {
  if (busy()) return;
  if (address != ray_reg::kCommand) {
    registers_.write(address, value);
  } else if (ray_reg::kCommandStart.get(value) != 0) {
    start();
  }
}

void PictureCheck::start() {
  const raycast::Registers& settings = registers_.settings();
  Job& job = jobs_.emplace_back();
  job.expected = raycast::draw_picture(settings, ram_);
  job.target = picture_region(settings[ray_reg::kTarget],
                              ray_reg::kModeNative.get(settings[ray_reg::kMode]));
  job.overwritten.resize(job.target.size);
}

void PictureCheck::note_store(const Region& bytes) {
  for (Job& job : jobs_) {
    if (!job.target.overlaps(bytes)) continue;
    for (std::uint32_t at = bytes.offset; at < bytes.offset + bytes.size; ++at) {
      if (job.target.overlaps({at, 1})) job.overwritten[at - job.target.offset] = true;
    }
  }
}

bool PictureCheck::drawing_over(const Region& bytes) const {
  return std::ranges::any_of(jobs_, [&](const Job& job) { return job.target.overlaps(bytes); });
}

void PictureCheck::clock(bool raycaster_idle, std::span<const std::uint8_t> sdram) {
  ++now_;
  if (busy() && raycaster_idle) {
    // If the firmware changed what is in view, each ray may have met the old world or the new.
    Job& job = jobs_.back();
    job.comparable =
        raycast::draw_picture(registers_.settings(), ram_).pixels == job.expected.pixels;
    job.due = now_ + kStoreCycles;
  }
  if (!jobs_.empty() && jobs_.front().due == now_) {
    check(jobs_.front(), sdram);
    jobs_.pop_front();
  }
}

void PictureCheck::check(const Job& job, std::span<const std::uint8_t> sdram) {
  const auto place = [&](std::size_t byte) { return (job.target.offset + byte) % ram_.size(); };
  for (std::size_t byte = 0; byte < job.target.size; ++byte) {
    if (!job.overwritten[byte]) ram_[place(byte)] = sdram[place(byte)];
  }
  if (!job.comparable) {
    ++tally_.skipped;
    return;
  }

  const raycast::Picture& expected = job.expected;
  for (std::size_t pixel = 0; pixel < expected.pixels.size(); ++pixel) {
    const std::size_t low = 2 * pixel, high = low + 1;
    const std::uint32_t stored = sdram[place(low)] | sdram[place(high)] << 8;
    if (stored == expected.pixels[pixel] || job.overwritten[low] || job.overwritten[high]) continue;
    expect(fmt::format("the raycaster's pixel ({}, {})", pixel % expected.width,
                       pixel / expected.width),
           stored, expected.pixels[pixel]);
  }
  ++tally_.compared;
}

}  // namespace sim::lockstep
