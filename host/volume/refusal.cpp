#include "host/volume/refusal.hpp"

#include <new>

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
  std::string shown(text.substr(0, kLongest));
  for (char& character : shown) {
    if (static_cast<unsigned char>(character) < ' ' || character == '\x7F') character = '?';
  }
  return text.size() > kLongest ? shown + "..." : shown;
}

}  // namespace volume
