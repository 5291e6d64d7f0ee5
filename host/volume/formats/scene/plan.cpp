#include "host/volume/formats/scene/plan.hpp"

#include "host/config/setting.hpp"
#include "host/volume/refusal.hpp"

namespace volume {

void read_plan(const host::Setting& layers, const host::Setting& key,
               const std::function<void(Int3, std::size_t)>& put) {
  std::string letters;
  for (const host::Setting& letter : key.members()) {
    if (letter.key.size() != 1 || letter.key == ".") letter.must("be one character, and not a dot");
    letters += letter.key;
  }
  Int3 at;
  for (const host::Setting& layer : layers.items()) {
    if (!layer.node->is_string()) layer.must("be a text of rows, such as \"ab. .ba\"");
    at.z = 0;
    for (const std::string_view row : words_of(layer.text())) {
      for (at.x = 0; at.x < std::ssize(row); ++at.x) {
        if (row[at.x] == '.') continue;
        const std::size_t member = letters.find(row[at.x]);
        if (member == std::string::npos) {
          layer.must(fmt::format("have a key for '{}'", printable(row.substr(at.x, 1))));
        }
        put(at, member);
      }
      ++at.z;
    }
    ++at.y;
  }
}

}  // namespace volume
