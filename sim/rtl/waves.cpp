#include "sim/rtl/waves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "sim/embed.hpp"

namespace sim {

EMBED_FILE(soc_layout)

std::string gtkwave_layout(const std::filesystem::path& waves) {
  const auto signals = soc_layout();
  const std::string name = std::filesystem::absolute(waves);
  std::string layout(signals.begin(), signals.end());
  // The format has no escapes. Without the line, GTKWave must be given both files.
  const auto breaks_line = [](unsigned char c) { return std::iscntrl(c) != 0 || c == '"'; };
  if (std::ranges::any_of(name, breaks_line)) return layout;
  return fmt::format("[dumpfile] \"{}\"\n{}", name, layout);
}

namespace rtl {

void Waves::end_cycle(std::uint64_t cycle, std::uint64_t frames, std::optional<std::uint32_t> pc) {
  const bool wanted = request_.trigger.covers(cycle, frames, pc);
  if (wanted == file_.isOpen()) return;
  if (wanted) {
    file_.open(request_.file.c_str());
  } else {
    file_.close();
  }
}

}  // namespace rtl
}  // namespace sim
