// Copies the firmware image from the flash to the start of RAM.
#pragma once

#include <cstdint>

#include "boot/flash.hpp"
#include "engine/wire/service.hpp"

namespace boot {

struct Loaded {
  engine::service::BootFailure failure{};
  std::uint32_t entry = 0;
};

// Takes the spare copy if the first is bad. A failure is the first copy's.
Loaded load_firmware(const Flash& flash);

}  // namespace boot
