// USB devices of the kinds that people have. Their descriptors are written from the HID
// specification.
#pragma once

#include <memory>
#include <vector>

#include "sim/pins/usb_device.hpp"

namespace devices_test {

using Bytes = std::vector<std::uint8_t>;
using sim::pins::UsbDevice;

// Eight bits of modifiers, a spare byte, five LEDs, and a list of six keys.
inline const Bytes kKeyboardLayout{0x05, 1,    0x09, 6,    0xA1, 1,  //
                                   0x05, 7,    0x19, 0xE0, 0x29, 0xE7, 0x15, 0,    0x25, 1,
                                   0x75, 1,    0x95, 8,    0x81, 2,  //
                                   0x95, 1,    0x75, 8,    0x81, 1,  //
                                   0x95, 5,    0x75, 1,    0x05, 8,    0x19, 1,    0x29, 5,
                                   0x91, 2,    0x95, 1,    0x75, 3,    0x91, 1,  //
                                   0x95, 6,    0x75, 8,    0x15, 0,    0x26, 0xFF, 0,    0x05,
                                   7,    0x19, 0,    0x2A, 0xFF, 0,    0x81, 0,    0xC0};
// Volume keys, on a keyboard's second interface.
inline const Bytes kConsumerLayout{0x05, 0x0C, 0x09, 1,  0xA1, 1, 0x85, 1,    0x19,
                                   0,    0x2A, 0x3C, 2,  0x15, 0, 0x26, 0x3C, 2,
                                   0x95, 1,    0x75, 16, 0x81, 0, 0xC0};
// Report 3: a bit for each of 104 keys, which takes two packets.
inline const Bytes kBitmapKeyboardLayout{0x05, 1,    0x09, 6,    0xA1, 1,    0x85, 3,    0x05,
                                         7,    0x19, 0,    0x29, 103,  0x15, 0,    0x25, 1,
                                         0x75, 1,    0x95, 104,  0x81, 2,    0xC0};
// Report 2: five buttons, 12 bits each of x and y, and a wheel.
inline const Bytes kMouseLayout{
    0x05, 1,    0x09, 2,    0xA1, 1,    0x85, 2,    0x09, 1,    0xA1, 0,  //
    0x05, 9,    0x19, 1,    0x29, 5,    0x15, 0,    0x25, 1,    0x95, 5,    0x75, 1,
    0x81, 2,    0x95, 3,    0x81, 1,  //
    0x05, 1,    0x09, 0x30, 0x09, 0x31, 0x16, 0x01, 0xF8, 0x26, 0xFF, 0x07, 0x75, 12,
    0x95, 2,    0x81, 6,  //
    0x09, 0x38, 0x15, 0x81, 0x25, 0x7F, 0x75, 8,    0x95, 1,    0x81, 6,    0xC0, 0xC0};
// As cheap ones have it: x, y, a false z, z and rz; a hat; twelve buttons; and a byte of the
// maker's.
inline const Bytes kGamepadLayout{
    0x05, 1,    0x09, 4,    0xA1, 1,    0xA1, 2,    0x75, 8,    0x95, 5,  0x15, 0,
    0x26, 0xFF, 0,                                                                  //
    0x09, 0x30, 0x09, 0x31, 0x09, 0x32, 0x09, 0x32, 0x09, 0x35, 0x81, 2,            //
    0x75, 4,    0x95, 1,    0x25, 7,    0x09, 0x39, 0x81, 0x42,                     //
    0x75, 1,    0x95, 12,   0x25, 1,    0x05, 9,    0x19, 1,    0x29, 12, 0x81, 2,  //
    0x06, 0,    0xFF, 0x95, 8,    0x09, 1,    0x81, 2,    0xC0, 0xC0};
// A cross as two axes, and ten buttons.
inline const Bytes kRetroPadLayout{0x05, 1,    0x09, 5,    0xA1, 1,    0x75, 8,    0x95, 2,
                                   0x15, 0,    0x26, 0xFF, 0,    0x09, 0x30, 0x09, 0x31, 0x81,
                                   2,    0x75, 1,    0x95, 10,   0x25, 1,    0x05, 9,    0x19,
                                   1,    0x29, 10,   0x81, 2,    0x95, 6,    0x81, 1,    0xC0};
// An uninterruptible power supply's.
inline const Bytes kPowerLayout{0x05, 0x84, 0x09, 4, 0xA1, 1, 0x09, 0x30, 0x15, 0,
                                0x25, 100,  0x75, 8, 0x95, 1, 0x81, 2,    0xC0};

inline std::shared_ptr<UsbDevice> device(const std::string& product,
                                         const std::vector<Bytes>& layouts) {
  UsbDevice::Kind kind{.product = product, .interfaces = {}, .takes_set_idle = layouts.size() > 1};
  for (const Bytes& layout : layouts) kind.interfaces.push_back({.report_descriptor = layout});
  return std::make_shared<UsbDevice>(kind);
}
inline std::shared_ptr<UsbDevice> keyboard() {
  return device("Plain Keys", {kKeyboardLayout, kConsumerLayout});
}
inline std::shared_ptr<UsbDevice> mouse() { return device("Wheel Mouse", {kMouseLayout}); }
inline std::shared_ptr<UsbDevice> hub() {
  return std::make_shared<UsbDevice>(
      UsbDevice::Kind{.product = "Hub", .interfaces = {{9, {}}}, .low_speed = false});
}

inline Bytes keys(const Bytes& usages, std::uint8_t modifiers = 0) {
  Bytes report{modifiers, 0};
  report.insert(report.end(), usages.begin(), usages.end());
  report.resize(8);
  return report;
}
inline Bytes movement(int right, int down, std::uint8_t buttons = 0, int wheel = 0) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  return {2,          buttons, byte(right), byte((right >> 8 & 15) | down << 4), byte(down >> 4),
          byte(wheel)};
}

}  // namespace devices_test
