#include "host/board/inspection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "gen/regs.hpp"
#include "host/board/rom.hpp"
#include "sim/iss/disassemble.hpp"
#include "sim/model/display/display_model.hpp"

namespace host::board {
namespace {

constexpr double kPauseSeconds = 0.1;

std::uint32_t word_at(const Buffer& bytes, std::size_t index) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes.at(4 * index + 3) - 3, sizeof word);
  return word;
}

// The game stands still from the first read until this ends.
class Bus {
 public:
  explicit Bus(Link& link) : link_(link) {}
  Bus(const Bus&) = delete;
  Bus& operator=(const Bus&) = delete;
  ~Bus() {
    if (!in_rom_) link_.mention({Operation::kProceed});
  }

  bool in_rom() const { return in_rom_; }
  std::uint32_t word(std::uint32_t address) {
    return word_at(link_.read(Operation::kReadBus, address, 4), 0);
  }
  Buffer bytes(std::uint32_t address, std::uint32_t length, ProgressBar& progress) {
    Buffer all(length);
    in_pieces(all, engine::service::kLongestData, [&](std::uint32_t offset, Bytes piece) {
      std::ranges::copy(link_.read(Operation::kReadBus, address + offset, piece.size()),
                        &all[offset]);
      progress.advance(piece.size());
    });
    return all;
  }

 private:
  Link& link_;
  bool in_rom_ = identify(link_).in_rom != 0;
};

// The game answers before it has drawn anything, and goes on only between the looks.
void await_picture(Link& link) {
  const auto is_shown = [&link] {
    Bus bus(link);
    return bus.in_rom() || regs::display::kPictureEnable.get(bus.word(regs::display::kPicture));
  };
  for (const Stopwatch waiting; !is_shown();) {
    if (waiting.seconds() > link.timeout()) {
      throw std::runtime_error(
          fmt::format("{}: the game has drawn no picture in {} s", link.name(), link.timeout()));
    }
    for (const Stopwatch pause; pause.seconds() < kPauseSeconds;) {
      link.listen(kPauseSeconds);
    }
  }
}

}  // namespace

void await_terrain(Link& link) {
  constexpr std::uint16_t kFramesToShowIt = 2;
  if (identify(link).in_rom != 0) return;
  const std::optional<engine::Status>& status = link.status();
  const Stopwatch waiting;
  const auto await = [&](const auto& done) {
    while (!(status && done()) && waiting.seconds() < link.timeout()) link.listen(kPauseSeconds);
  };
  await([&] { return status->settled; });
  const std::uint16_t frames = status ? status->frames : 0;
  await([&] {
    return !status->drawing ||
           static_cast<std::uint16_t>(status->frames - frames) >= kFramesToShowIt;
  });
}

sim::Frame take_screenshot(Link& link, bool show_progress) {
  namespace reg = regs::display;
  constexpr std::uint32_t kCells = regs::kTextColumns * regs::kTextRows;
  constexpr std::uint32_t kNativeBytes = 2 * regs::kScreenWidth * regs::kScreenHeight;
  await_picture(link);
  Bus bus(link);
  const std::uint32_t text = bus.word(reg::kControl) & reg::kControlText.mask;
  const std::uint32_t picture = bus.word(reg::kPicture);
  const std::uint32_t text_bytes = text * 4 * kCells;
  const std::uint32_t picture_bytes =
      reg::kPictureEnable.get(picture) * kNativeBytes / (reg::kPictureNative.get(picture) ? 1 : 4);

  ProgressBar progress(show_progress, "Reading", text_bytes + picture_bytes);
  const Buffer cells = bus.bytes(regs::text::kCell, text_bytes, progress);
  Buffer ram = bus.bytes(picture & reg::kPictureLine.mask, picture_bytes, progress);
  ram.resize(std::bit_ceil(kNativeBytes));

  sim::display::Display display;
  for (std::uint32_t cell = 0; cell < cells.size() / 4; ++cell) {
    display.write(regs::text::kCell + 4 * cell, word_at(cells, cell));
  }
  display.write(reg::kControl, text);
  display.write(reg::kPicture, picture & ~reg::kPictureLine.mask);
  display.vertical_blank({});
  sim::Frame frame;
  display.draw(ram, frame);
  return frame;
}

Registers read_registers(Link& link) {
  Registers registers;
  Bus bus(link);
  if (!bus.in_rom()) {
    const Buffer cpu = link.demand({Operation::kReadCpu});
    for (unsigned index = 0; index < cpu.size() / 4 && index < 32; ++index) {
      const std::string_view name = index == 0 ? "pc" : sim::iss::kRegisterNames[index];
      registers.cpu.push_back({std::string(name), word_at(cpu, index)});
    }
  }
  for (const regs::Register& device : regs::kRegisters) {
    if (device.count == 1 && device.address - regs::uart::kBase >= regs::uart::kSize) {
      registers.devices.push_back({device.name, bus.word(device.address)});
    }
  }
  return registers;
}

}  // namespace host::board
