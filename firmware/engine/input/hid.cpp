#include "engine/input/hid.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace engine {
namespace {

constexpr unsigned kDesktopPage = 1, kKeyboardPage = 7, kButtonPage = 9;
// Of the desktop page.
constexpr unsigned kPointer = 1, kMouseUsage = 2, kJoystick = 4, kGamepad = 5;
constexpr unsigned kAxisX = 0x30, kAxisY = 0x31, kAxisZ = 0x32, kAxisRx = 0x33, kAxisRy = 0x34,
                   kAxisRz = 0x35, kWheel = 0x38, kHat = 0x39;
// Of the keyboard's: too many keys are down to tell which.
constexpr int kRollOver = 1;

// Gamepads only number their buttons. This is the order of the common low-speed ones.
constexpr std::array<PadState::Button, 12> kNumberedButtons{PadState::kY,
                                                            PadState::kB,
                                                            PadState::kA,
                                                            PadState::kX,
                                                            PadState::kLeftShoulder,
                                                            PadState::kRightShoulder,
                                                            PadState::kLeftTrigger,
                                                            PadState::kRightTrigger,
                                                            PadState::kBack,
                                                            PadState::kStart,
                                                            PadState::kLeftStick,
                                                            PadState::kRightStick};

std::int32_t sign_extended(std::uint32_t value, unsigned bits) {
  return bits == 0 ? 0 : static_cast<std::int32_t>(value << (32 - bits)) >> (32 - bits);
}

}  // namespace

class HidLayout::Parser {
 public:
  explicit Parser(HidLayout& layout) : layout_(layout) {}

  void take(unsigned tag, std::uint32_t data, unsigned bytes) {
    const std::uint32_t usage = bytes == 4 ? data : now_.page << 16 | data;
    switch (tag) {
      case kPage: now_.page = data; break;
      case kLeast: now_.least = sign_extended(data, 8 * bytes); break;
      case kGreatest:
        now_.greatest =
            now_.least < 0 ? sign_extended(data, 8 * bytes) : static_cast<std::int32_t>(data);
        break;
      case kSize: now_.bits = std::min<std::uint32_t>(data, UINT16_MAX); break;
      case kReportId:
        now_.report = data;
        layout_.has_ids_ = true;
        break;
      case kCount: now_.count = std::min<std::uint32_t>(data, 8 * kLongestReport); break;
      case kPush: pushed_.add(now_); break;
      case kPop: pop(); break;
      case kUsage:
      case kFirstUsage: usages_.add({usage, usage}); break;
      case kLastUsage:
        if (!usages_.empty()) usages_.items().back().last = usage;
        break;
      case kInput: take_input(data); break;
      case kCollection:
        if (data == 1 && !usages_.empty()) application_ = usages_[0].first;
        break;
      default: break;
    }
    if ((tag & 0x0C) == 0) usages_.clear();  // a main item has used them
  }

 private:
  // The items' tags, with their types.
  static constexpr unsigned kPage = 0x04, kLeast = 0x14, kGreatest = 0x24, kSize = 0x74,
                            kReportId = 0x84, kCount = 0x94, kPush = 0xA4, kPop = 0xB4,
                            kUsage = 0x08, kFirstUsage = 0x18, kLastUsage = 0x28, kInput = 0x80,
                            kCollection = 0xA0;

  struct Globals {
    std::uint32_t page = 0, bits = 0, count = 0;
    std::int32_t least = 0, greatest = 0;
    std::uint8_t report = 0;
  };
  struct Usages {
    std::uint32_t first, last;
  };

  void pop() {
    if (pushed_.empty()) return;
    now_ = pushed_.items().back();
    pushed_.remove(pushed_.size() - 1);
  }

  void take_input(std::uint32_t flags) {
    constexpr std::uint32_t kConstant = 1, kVariable = 2, kRelative = 4;
    auto& reports = layout_.reports_;
    auto report =
        std::ranges::find(reports.items(), now_.report, &Report::id) - reports.items().begin();
    if (report == reports.kCapacity) return;
    if (report == reports.size())
      reports.add({now_.report, static_cast<std::uint16_t>(layout_.has_ids_ ? 8 : 0)});
    std::uint32_t bit = reports[report].bits;
    reports[report].bits =
        std::min(bit + now_.bits * now_.count, std::uint32_t{8 * kLongestReport});
    if ((flags & kConstant) != 0 || usages_.empty() || now_.bits == 0 || now_.bits > 16) return;

    const bool is_list = (flags & kVariable) == 0;
    std::uint32_t usage = usages_[0].first;
    for (unsigned range = 0; bit + now_.bits <= reports[report].bits; bit += now_.bits) {
      add(role_of(usage, is_list, (flags & kRelative) != 0), usage, bit);
      if (is_list) continue;
      if (usage < usages_[range].last) {
        ++usage;
      } else if (range + 1 < usages_.size()) {
        usage = usages_[++range].first;
      }
    }
  }

  Role role_of(std::uint32_t usage, bool is_list, bool is_relative) const {
    const unsigned page = usage >> 16, application = application_ ^ kDesktopPage << 16;
    if ((usage & 0xFF00) != 0) return Role::kNone;
    if (page == kKeyboardPage) return is_list ? Role::kKeyList : Role::kKey;
    const bool is_mouse = application == kMouseUsage || application == kPointer;
    // An adapter for two pads gives each a report. The first one counts.
    const bool is_pad = (application == kJoystick || application == kGamepad) &&
                        pad_report_.value_or(now_.report) == now_.report;
    if (is_list || (!is_mouse && !is_pad)) return Role::kNone;
    if (page == kButtonPage) return is_mouse ? Role::kMouseButton : Role::kPadButton;
    if (page != kDesktopPage || is_relative != is_mouse) return Role::kNone;
    return is_mouse ? Role::kMouseAxis : Role::kPadAxis;
  }

  void add(Role role, std::uint8_t usage, std::uint16_t bit) {
    if (role == Role::kNone) return;
    if (role >= Role::kPadButton) pad_report_ = now_.report;
    layout_.serves_ |= role >= Role::kPadButton   ? kPad
                       : role == Role::kMouseAxis ? kMouse
                       : role <= Role::kKey       ? kKeyboard
                                                  : 0;
    const Field next{role,       now_.report,  static_cast<std::uint8_t>(now_.bits), usage, bit, 1,
                     now_.least, now_.greatest};
    if (!layout_.fields_.empty()) {
      Field& last = layout_.fields_.items().back();
      if (last.role == role && last.report == next.report && last.bits == next.bits &&
          last.least == next.least && last.greatest == next.greatest &&
          last.first_bit + last.count * last.bits == bit &&
          last.usage + (role == Role::kKeyList ? 0 : last.count) == usage) {
        ++last.count;
        return;
      }
    }
    layout_.fields_.add(next);
  }

  HidLayout& layout_;
  Globals now_;
  List<Globals, 4> pushed_;
  List<Usages, 16> usages_;
  std::uint32_t application_ = 0;
  std::optional<std::uint8_t> pad_report_;
};

HidLayout::HidLayout(Bytes descriptor) {
  constexpr std::uint8_t kLongItem = 0xFE;
  Parser parser(*this);
  while (!descriptor.empty() && descriptor[0] != kLongItem) {
    const unsigned bytes = (1 << (descriptor[0] & 3)) / 2;
    if (descriptor.size() <= bytes) break;
    std::uint32_t data = 0;
    for (unsigned at = bytes; at > 0; --at) data = data << 8 | descriptor[at];
    parser.take(descriptor[0] & 0xFC, data, bytes);
    descriptor = descriptor.subspan(1 + bytes);
  }
  const auto has_axis = [this](unsigned usage) {
    return std::ranges::any_of(fields_.items(), [usage](const Field& field) {
      return field.role == Role::kPadAxis && usage - field.usage < field.count;
    });
  };
  for (const auto& [x, y] : {std::pair{kAxisRx, kAxisRy}, std::pair{kAxisZ, kAxisRz}}) {
    if (!has_axis(x) || !has_axis(y)) continue;
    right_x_ = x;
    right_y_ = y;
  }
}

unsigned HidLayout::length_of(std::uint8_t first_byte) const {
  for (const auto& [id, bits] : reports_.items()) {
    if (!has_ids_ || id == first_byte) return (bits + 7) / 8;
  }
  return kLongestReport;
}

std::int32_t HidLayout::Field::value(Bytes bytes, unsigned index) const {
  const unsigned bit = first_bit + index * bits;
  std::uint32_t window = 0;
  for (unsigned at = (bit + bits + 7) / 8; at > bit / 8; --at) {
    window = window << 8 | (at <= bytes.size() ? bytes[at - 1] : 0);
  }
  window = window >> bit % 8 & ((1U << bits) - 1);
  return least < 0 ? sign_extended(window, bits) : static_cast<std::int32_t>(window);
}

void HidLayout::apply(Bytes report, HidState& state) const {
  std::bitset<256> keys;
  bool has_keys = false, rolls_over = false;
  for (const Field& field : fields_.items()) {
    if (report.empty() || (has_ids_ && report[0] != field.report)) continue;
    has_keys = has_keys || field.role <= Role::kKey;
    for (unsigned index = 0; index < field.count; ++index) {
      const std::int32_t value = field.value(report, index);
      const unsigned usage = field.usage + index;
      if (field.role == Role::kKeyList) {
        const std::uint32_t listed = field.usage + static_cast<std::uint32_t>(value) - field.least;
        rolls_over = rolls_over || listed == kRollOver;
        if (listed != 0 && listed < keys.size()) keys[listed] = true;
      } else if (field.role == Role::kKey) {
        if (value != 0) keys[usage] = true;
      } else if (field.role == Role::kMouseButton && usage - 1 < 8) {
        state.mouse_buttons = (state.mouse_buttons & ~(1U << (usage - 1))) | (value & 1)
                                                                                 << (usage - 1);
      } else if (field.role == Role::kMouseAxis) {
        if (usage == kAxisX) state.mouse_right += value;
        if (usage == kAxisY) state.mouse_down += value;
        if (usage == kWheel) state.wheel += value;
      } else if (field.role >= Role::kPadButton) {
        apply_to_pad(field, usage, value, state.pad);
      }
    }
  }
  if (has_keys && !rolls_over) state.keys = keys;
}

void HidLayout::apply_to_pad(const Field& field, unsigned usage, std::int32_t value,
                             PadState& pad) const {
  pad.has_right_stick = right_x_ != 0;
  if (field.role == Role::kPadButton) {
    if (usage - 1 < kNumberedButtons.size()) pad.set(kNumberedButtons[usage - 1], value != 0);
    return;
  }
  const std::uint32_t range = static_cast<std::uint32_t>(field.greatest) - field.least;
  const std::uint32_t above = static_cast<std::uint32_t>(value) - field.least;
  if (usage == kHat) {
    // It counts clockwise from up, and is out of its range at rest.
    const unsigned eighths = range == 3 ? 2 * above : above;
    unsigned way = 0;
    for (const auto button : {PadState::kUp, PadState::kRight, PadState::kDown, PadState::kLeft}) {
      pad.set(button, above <= range && (eighths + 9 - way) % 8 < 3);
      way += 2;
    }
  } else if (range != 0 && range <= UINT16_MAX) {
    const auto tilt =
        static_cast<std::int16_t>(std::min(above, range) * UINT16_MAX / range + INT16_MIN);
    if (usage == kAxisX) pad.axes[PadState::kLeftX] = tilt;
    if (usage == kAxisY) pad.axes[PadState::kLeftY] = tilt;
    if (pad.has_right_stick && usage == right_x_) pad.axes[PadState::kRightX] = tilt;
    if (pad.has_right_stick && usage == right_y_) pad.axes[PadState::kRightY] = tilt;
  }
}

}  // namespace engine
