#include "host/run/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace host {
namespace {

constexpr std::string_view kMark = "#vxb ";
constexpr std::size_t kBytesPerLine = 48;
// With its steps, the script must stay within what read_file() takes.
constexpr std::size_t kLargestRecordedWorld = 100 << 20;

void append_digits(std::string_view digits, world::Image& bytes) {
  digits = digits.substr(0, digits.find_last_not_of(" \t") + 1);
  for (; !digits.empty(); digits.remove_prefix(2)) {
    const char* const end = digits.data() + std::min<std::size_t>(digits.size(), 2);
    const auto [stop, error] = std::from_chars(digits.data(), end, bytes.emplace_back(), 16);
    if (error != std::errc{} || stop - digits.data() != 2) {
      throw std::invalid_argument("this line of the recorded world is damaged");
    }
  }
}

}  // namespace

Recording parse_recording(std::string_view text, const std::string& name) {
  world::Image bytes;
  Script script = parse_script(text, name, [&bytes](std::string_view comment) {
    if (comment.starts_with(kMark)) append_digits(comment.substr(kMark.size()), bytes);
  });
  if (bytes.empty()) return {std::move(script), std::nullopt};
  try {
    return {std::move(script), world::Reader(std::move(bytes), name)};
  } catch (const std::runtime_error&) {
    throw std::runtime_error(
        name + ": its #vxb lines are not a whole world; without them it is played in WORLD");
  }
}

Recording read_recording(const OptionalPath& file) {
  return file ? parse_recording(read_file(*file), file->string()) : Recording{};
}

Recorder::Recorder(const OptionalPath& file, std::string_view arguments, const GameWorld& world,
                   bool saves) {
  if (!file) return;
  file_.emplace(*file);
  heading_ = fmt::format("# Recorded by voxbeam play {}\n", arguments);
  if (!world.is_a_model()) world_ = world.file();
  if (world_.size() <= kLargestRecordedWorld) return;
  if (saves) {
    throw std::runtime_error(fmt::format(
        "{}: a recording has room for a world of {} MiB; with --no-save, WORLD stays fit for it",
        file->string(), kLargestRecordedWorld >> 20));
  }
  world_ = {};
}

void Recorder::save(const Script& script) {
  if (!file_) return;
  std::string text = heading_ + format_script(script);
  if (!world_.empty()) text += "# The world that it starts in:\n";
  for (std::size_t at = 0; at < world_.size(); at += kBytesPerLine) {
    const world::Bytes line = world_.subspan(at, std::min(kBytesPerLine, world_.size() - at));
    text += fmt::format("{}{:02x}\n", kMark, fmt::join(line, ""));
  }
  file_->stage(text);
  file_->commit();
}

}  // namespace host
