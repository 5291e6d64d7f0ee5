#include "engine/world/catalogue.hpp"

namespace engine {

using storage::Key;

void Catalogue::read(storage::Store& store) {
  std::array<std::uint8_t, 4 * sizeof(Design)> buffer;  // room for a design that will not compress
  const auto get = [&](const Key& key, auto& record) {
    const storage::Bytes payload = store.read_now(key, buffer);
    return !payload.empty() && storage::unpack(payload, record);
  };

  settings = {};
  get(Key::settings(), settings);
  too_new = !can_generate(settings);
  if (too_new) settings = WorldSettings::empty_space();

  int type_count = 0, design_count = 0;
  for (; type_count < kMostTypes; ++type_count) {
    storage::NamedBlockType named;
    if (!get(Key::block_type(kFirstOwnType + type_count), named)) break;
    own_types_[type_count] = named.type;
  }
  for (; design_count < kMostOwnDesigns; ++design_count) {
    const storage::Bytes payload =
        store.read_now(Key::design(kFirstOwnDesign + design_count), buffer);
    if (payload.empty() || !storage::decode(payload, own_designs_[design_count])) break;
  }
  types = {own_types_.first(type_count), own_designs_.first(design_count)};

  const auto get_if_any = [&]<typename T>(const Key& key, std::optional<T>& record) {
    if (!get(key, record.emplace())) record.reset();
  };
  get_if_any(Key::start(), start);
  get_if_any(Key::player(), player);
  if (!player) player = start;
  get_if_any(Key::model_bounds(), model_bounds);
  std::optional<Preferences> chosen;
  get_if_any(Key::preferences(), chosen);
  preferences = chosen.value_or(Preferences{});
}

std::optional<Block> Catalogue::add(const BlockType& type) {
  const int number = types.size();
  if (number >= Design::kInherit) return std::nullopt;
  own_types_[number - kFirstOwnType] = type;
  types = {own_types_.first(number + 1 - kFirstOwnType), types.own_designs()};
  return static_cast<Block>(number);
}

std::optional<std::uint8_t> Catalogue::add(const Design& design) {
  const std::size_t count = types.own_designs().size();
  if (count == kMostOwnDesigns) return std::nullopt;
  own_designs_[count] = design;
  types = {own_types_.first(types.size() - kFirstOwnType), own_designs_.first(count + 1)};
  return static_cast<std::uint8_t>(kFirstOwnDesign + count);
}

}  // namespace engine
