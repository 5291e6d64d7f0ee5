#include "host/run/sound_file.hpp"

#include <array>
#include <cstdint>
#include <cstring>

#include "gen/regs.hpp"
#include "host/support/printable.hpp"

namespace host {
namespace {

struct WavHeader {
  std::array<char, 4> riff{'R', 'I', 'F', 'F'};
  std::uint32_t bytes_following = 0;
  std::array<char, 8> wave_format{'W', 'A', 'V', 'E', 'f', 'm', 't', ' '};
  std::uint32_t format_bytes = 16;
  std::uint16_t pcm = 1, channels = 2;
  std::uint32_t hertz = regs::kSoundHz,
                bytes_per_second = regs::kSoundHz * sizeof(sim::SoundSample);
  std::uint16_t bytes_per_sample = sizeof(sim::SoundSample), bits = 16;
  std::array<char, 4> data{'d', 'a', 't', 'a'};
  std::uint32_t data_bytes = 0;
};
static_assert(sizeof(WavHeader) == 44);

}  // namespace

SoundFile::SoundFile(const std::filesystem::path& path)
    : file_(path), bytes_(sizeof(WavHeader), '\0') {}

void SoundFile::add(sim::SoundSample sample) {
  is_full_ = bytes_.size() > UINT32_MAX - sizeof sample;
  if (!is_full_) bytes_.append(reinterpret_cast<const char*>(&sample), sizeof sample);
}

void SoundFile::save() {
  const auto size = static_cast<std::uint32_t>(bytes_.size());
  const WavHeader header{.bytes_following = size - 8,
                         .data_bytes = size - std::uint32_t{sizeof header}};
  std::memcpy(bytes_.data(), &header, sizeof header);
  file_.stage(bytes_);
  file_.commit();
  if (is_full_) tell("a WAV file holds 12 hours, so the rest of the sound is left out");
}

}  // namespace host
