#include "host/play/loudspeaker.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "gen/regs.hpp"
#include "host/support/descriptor.hpp"

namespace host {
namespace {

constexpr std::size_t kSamplesAtOnce = regs::kSoundHz / 60;
// The machine runs in bursts, so sound begins a little late. It never lags by more than the second.
constexpr std::size_t kLeadSamples = 2 * kSamplesAtOnce, kMostSamplesWaiting = 9 * kSamplesAtOnce;

// ALSA writes several lines to standard error if there is no sound card.
class Hush {
 public:
  Hush() { dup2(Descriptor(open("/dev/null", O_WRONLY | O_CLOEXEC)).number(), STDERR_FILENO); }
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;
  ~Hush() { dup2(usual_.number(), STDERR_FILENO); }

 private:
  Descriptor usual_{fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)};
};

}  // namespace

Loudspeaker::Loudspeaker() {
  const Hush hush;
  SDL_AudioSpec wanted{};
  wanted.freq = regs::kSoundHz;
  wanted.format = AUDIO_S16SYS;
  wanted.channels = 2;
  wanted.samples = 256;
  has_audio_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  if (has_audio_) device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

Loudspeaker::~Loudspeaker() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
  if (has_audio_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Loudspeaker::play(sim::SoundSample sample) {
  if (device_ == 0) return;
  gathered_.push_back(sample);
  if (gathered_.size() < kSamplesAtOnce) return;
  const std::size_t waiting = SDL_GetQueuedAudioSize(device_) / sizeof sample;
  if (waiting == 0) gathered_.insert(gathered_.begin(), kLeadSamples, {});
  if (waiting < kMostSamplesWaiting)
    SDL_QueueAudio(device_, gathered_.data(), gathered_.size() * sizeof sample);
  gathered_.clear();
}

}  // namespace host
