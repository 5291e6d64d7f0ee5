#include "engine/world/catalogue.hpp"

#include <algorithm>

namespace engine {
namespace {

// The first of `things` has the number `first`.
template <typename Number>
std::optional<Number> number_among(const auto& things, const auto& wanted, std::size_t first) {
  const auto found = std::ranges::find(things, wanted);
  if (found == things.end()) return std::nullopt;
  return static_cast<Number>(first + (found - things.begin()));
}

}  // namespace

using storage::Key;

[[gnu::cold]] void Catalogue::read(storage::Store& store) {
  std::array<std::uint8_t, 4 * sizeof(Design)> buffer;  // room for a design that will not compress
  const auto get = [&](const Key& key, auto& record) {
    const storage::Bytes payload = store.read_now(key, buffer);
    return !payload.empty() && storage::unpack(payload, record);
  };

  const bool is_sound = store.condition() == storage::Condition::kSound;
  settings = is_sound ? WorldSettings{} : WorldSettings::for_new_world();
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
  read_coats(store, buffer);
  own_breeds.clear();
  for (Breed breed; get(Key::breed(kFirstOwnBreed + own_breeds.size()), breed) && add(breed);) {
    breed = {};
  }

  const auto get_if_any = [&]<typename T>(const Key& key, std::optional<T>& record) {
    if (!get(key, record.emplace())) record.reset();
  };
  get_if_any(Key::start(), start);
  get_if_any(Key::player(), player);
  if (!player) player = start;
  get_if_any(Key::model_bounds(), model_bounds);
  normals.reset();
  for (unsigned number = 0; is_sound && !normals && number <= UINT8_MAX; ++number) {
    storage::AttributeName attribute;
    if (get(Key::attribute_name(number), attribute) && attribute.is_normal()) normals = number;
  }
  std::optional<Preferences> chosen;
  get_if_any(Key::preferences(), chosen);
  preferences = chosen.value_or(Preferences{});
}

void Catalogue::read_coats(storage::Store& store, storage::Buffer buffer) {
  for (unsigned record = 0; types.coats().size() == record * kCoatsPerRecord; ++record) {
    storage::Bytes rest = store.read_now(Key::coats(static_cast<int>(record)), buffer);
    for (Coat coat; rest.size() >= kBytesPerCoat; rest = rest.subspan(kBytesPerCoat)) {
      storage::unpack(rest.first(kBytesPerCoat), coat);
      if (!add(coat)) return;
    }
  }
}

std::optional<Block> Catalogue::add(const BlockType& type) {
  const int number = types.size();
  if (number >= Design::kInherit) return std::nullopt;
  own_types_[number - kFirstOwnType] = type;
  types = {own_types_.first(number + 1 - kFirstOwnType), types.own_designs(), types.coats()};
  return static_cast<Block>(number);
}

std::optional<std::uint8_t> Catalogue::add(const Design& design) {
  const std::size_t count = types.own_designs().size();
  if (count == kMostOwnDesigns) return std::nullopt;
  own_designs_[count] = design;
  types = {own_types_.first(types.size() - kFirstOwnType), own_designs_.first(count + 1),
           types.coats()};
  return static_cast<std::uint8_t>(kFirstOwnDesign + count);
}

std::optional<std::uint16_t> Catalogue::add(const Coat& coat) {
  const std::size_t number = types.coats().size() + 1;
  if (number > coats_.size() || !coat.can_be_number(number)) return std::nullopt;
  coats_[number - 1] = coat;
  types.set_coats(coats_.first(number));
  return static_cast<std::uint16_t>(number);
}

std::optional<std::uint8_t> Catalogue::add(const Breed& breed) {
  if (own_breeds.full()) return std::nullopt;
  own_breeds.add(breed);
  return kFirstOwnBreed + own_breeds.size() - 1;
}

std::optional<std::uint8_t> Catalogue::find(const Breed& breed) const {
  return number_among<std::uint8_t>(own_breeds.items(), breed, kFirstOwnBreed);
}

std::optional<Block> Catalogue::find(const BlockType& type) const {
  return number_among<Block>(own_types_.first(types.size() - kFirstOwnType), type, kFirstOwnType);
}

std::optional<std::uint8_t> Catalogue::find(const Design& design) const {
  return number_among<std::uint8_t>(types.own_designs(), design, kFirstOwnDesign);
}

// It can only be newer than the one that it is over.
std::optional<std::uint16_t> Catalogue::find(const Coat& coat) const {
  const std::size_t older = std::min<std::size_t>(coat.under, types.coats().size());
  return number_among<std::uint16_t>(types.coats().subspan(older), coat, older + 1);
}

}  // namespace engine
