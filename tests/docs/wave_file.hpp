// A waveform file, read as a flip-flop would see it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace docs {

class WaveFile {
 public:
  explicit WaveFile(const std::string& path);
  WaveFile(const WaveFile&) = delete;
  WaveFile& operator=(const WaveFile&) = delete;
  ~WaveFile();

  // The signal's value just before each rising edge of the clock: an enumeration's name, or else
  // hexadecimal digits with no leading zeros. Throws if the file lacks either.
  std::vector<std::string> sample(const std::string& signal, const std::string& clock) const;

 private:
  using Names = std::map<std::string, std::string>;  // by their bits
  struct Signal {
    std::uint32_t handle;
    Names names;
  };
  using Changes = std::map<std::uint64_t, std::string>;  // the bits from each time on

  const Signal& find(const std::string& name) const;
  Changes changes_of(const Signal& signal) const;

  void* reader_;
  std::map<std::string, Signal> signals_;
};

}  // namespace docs
