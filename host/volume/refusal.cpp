#include "host/volume/refusal.hpp"

#include <new>

#include "host/support/printable.hpp"

namespace volume {

void blaming(const std::string& name, const std::function<void()>& work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    throw std::runtime_error(name + ": " + refusal.what());
  } catch (const std::bad_alloc&) {
    throw std::runtime_error(name + ": there is not enough memory for it");
  }
}

std::string printable(std::string_view text) {
  constexpr std::size_t kLongest = 160;
  return host::printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "..." : "");
}

}  // namespace volume
