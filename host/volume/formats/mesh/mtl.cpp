#include "host/volume/formats/mesh/mtl.hpp"

#include <cmath>

#include "host/volume/colours.hpp"
#include "host/volume/formats/mesh/text.hpp"

namespace volume::mesh {
namespace {

constexpr Real3 kUnsaidColour{0.6, 0.6, 0.6};
constexpr Real3 kLuminance{0.2126, 0.7152, 0.0722};

// A name may have a # in it, as 3ds Max's "Material #25" has.
std::string_view without_comment(std::string_view text) {
  return trimmed(text.substr(0, text.find("# ")));
}

std::string loose_name(std::string_view name) {
  return lower_case(without_quotes(without_comment(name)));
}

// Up to `most` of them, for as long as they come.
std::vector<double> take_numbers(std::string_view& text, std::size_t most) {
  std::vector<double> numbers;
  while (numbers.size() < most) {
    const std::string_view word = first_word(text);
    const std::optional<double> number = number_in(word.substr(0, word.find('#')));
    if (!number || !std::isfinite(*number)) break;
    numbers.push_back(*number);
    take_word(text);
  }
  return numbers;
}

// These change only how light is reflected, or nothing at all.
bool is_about_lighting(std::string_view keyword) {
  if (is(keyword.substr(0, 4), "map_")) keyword.remove_prefix(4);
  return is_one_of(keyword, {"ks",   "ns",        "ni",    "km",     "kt",   "pr",   "pm",     "ps",
                             "pc",   "pcr",       "aniso", "anisor", "bump", "norm", "normal", "kn",
                             "refl", "sharpness", "aat",   "ao",     "orm",  "rma"});
}

// What one material's statements say.
class Statements {
 public:
  Statements(const File& file, Context& context) : file_(file), context_(context) {}

  void read(std::string_view line) {
    std::string_view rest = line;
    const std::string keyword = lower_case(take_word(rest));
    if (keyword.empty() || keyword[0] == '#' || is_about_lighting(keyword)) return;
    if (is_one_of(keyword, {"map_kd", "map_ka", "map_ke", "map_d"})) {
      if (!trimmed(rest).empty()) maps_[keyword] = rest;
    } else if (is_one_of(keyword, {"kd", "ka", "ke", "tf", "d", "tr", "illum"})) {
      if (is(first_word(rest), "-halo")) take_word(rest);
      const std::vector<double> given = take_numbers(rest, 3);
      if (given.empty()) return context_.not_understood(fmt::format("MTL's '{}'", line));
      const std::size_t step = given.size() == 3 ? 1 : 0;
      numbers_[keyword] = {given[0], given[step], given[2 * step]};
    } else {
      context_.not_understood(fmt::format("MTL's '{}'", first_word(line)));
    }
  }

  Material material() {
    Material result;
    const Real3 diffuse = numbers("kd", kUnsaidColour);
    result.colour = {linear_of(brightest(diffuse) > 2 ? diffuse * (1 / 255.0) : diffuse),
                     opacity()};
    result.colour_map = map(maps_.contains("map_kd") ? "map_kd" : "map_ka");
    set_opacity_map(result);

    result.least_glow = to_linear(0.5);
    result.emission_map = map("map_ke");
    Real3 emitted = numbers("ke", {});
    // Exporters leave Ke black beside its map. Old scenes give lamps an ambient colour above 1.
    if (result.emission_map && brightest(emitted) == 0) emitted = {1, 1, 1};
    if (maps_.contains("map_ke") && !result.emission_map) emitted = {};
    if (brightest(numbers("ka", {})) > 1 && brightest(diffuse) <= 2 && !result.colour_map &&
        brightest(emitted) == 0) {
      emitted = diffuse;
      result.least_glow = 0;
    }
    result.emission = linear_of(emitted * (1 / std::max(brightest(emitted), 1.0)));
    return result;
  }

 private:
  Real3 numbers(const std::string& keyword, const Real3& otherwise) const {
    const auto found = numbers_.find(keyword);
    return found == numbers_.end() ? otherwise : found->second;
  }

  // Exporters disagree about Tr, so d outranks it; and MeshLab writes "Tr 1" for opaque.
  double opacity() const {
    if (numbers_.contains("d")) return numbers_.at("d").x;
    if (const double clear = numbers("tr", {1, 1, 1}).x; clear < 1) return 1 - clear;
    // Maya has only the filter, under a model of illumination that lets light through.
    const double model = numbers("illum", {}).x, filter = brightest(numbers("tf", {}));
    return (model == 4 || model == 6 || model == 7 || model == 9) && filter > 0 ? filter : 1;
  }

  void set_opacity_map(Material& material) {
    const Map& mask = material.opacity_map = map("map_d");
    if (!mask) return;
    if (channel_ == 0) {
      const bool alpha = mask.picture->translucent() || mask.picture == material.colour_map.picture;
      channel_ = alpha ? 'm' : 'l';
    }
    const auto weight = [&](char name) { return channel_ == name ? 1.0 : 0.0; };
    const Real3 primary{weight('r'), weight('g'), weight('b')};
    const bool grey = primary == Real3{} && channel_ != 'm';
    material.opacity_weights = {grey ? kLuminance : primary, weight('m')};
  }

  Map map(const std::string& keyword) {
    Map result;
    result.from_bottom = true;
    channel_ = 0;
    if (!maps_.contains(keyword)) return result;
    std::string_view rest = maps_[keyword];
    // The last word is always part of the name.
    while (first_word(rest).starts_with('-') && first_word(rest) != trimmed(rest)) {
      take_option(rest, result);
    }
    std::string_view name = trimmed(rest);
    if (context_.find(file_, name) == nullptr) name = trimmed(name.substr(0, name.find('#', 1)));
    result.picture = context_.picture(file_, name);
    return result;
  }

  void take_option(std::string_view& rest, Map& result) {
    const std::string option = lower_case(take_word(rest));
    const auto take_pair = [&](double& first, double& second, std::size_t most) {
      const std::vector<double> given = take_numbers(rest, most);
      if (!given.empty()) first = given[0];
      if (given.size() > 1) second = given[1];
    };
    if (option == "-o") {
      take_pair(result.origin.u, result.origin.v, 3);
    } else if (option == "-s") {
      take_pair(result.along_u.u, result.along_v.v, 3);
    } else if (option == "-mm") {
      take_pair(result.base, result.gain, 2);
    } else if (option == "-clamp") {
      result.wrap_u = result.wrap_v = is(take_word(rest), "on") ? Wrap::kClamp : Wrap::kRepeat;
    } else if (option == "-imfchan") {
      channel_ = lower_case(take_word(rest))[0];
    } else if (is_one_of(option, {"-blendu", "-blendv", "-bm", "-boost", "-cc", "-texres"})) {
      take_word(rest);
    } else {
      const bool named = is_one_of(option, {"-type", "-colorspace"});
      const bool idle = named ? is(take_word(rest), "srgb") : false;
      take_numbers(rest, named ? 0 : 3);
      if (!idle) context_.not_understood(fmt::format("the texture option {}", option));
    }
  }

  const File& file_;
  Context& context_;
  std::map<std::string, Real3> numbers_;
  std::map<std::string, std::string_view> maps_;
  char channel_ = 0;  // that the latest map asks for
};

}  // namespace

MaterialLibrary::MaterialLibrary(const File& model, const std::set<std::string>& lists,
                                 Context& context)
    : context_(context) {
  // A list may be one name with spaces in it, or several names.
  std::vector<std::string> missing;
  for (const std::string& list : lists) {
    std::string_view names = without_comment(list);
    if (add(model, list) || add(model, names)) continue;
    std::vector<std::string> absent;
    bool any = false;
    for (std::string_view name; !(name = take_word(names)).empty();) {
      if (add(model, name)) {
        any = true;
      } else {
        absent.emplace_back(name);
      }
    }
    if (!any) absent = {list};
    missing.insert(missing.end(), absent.begin(), absent.end());
  }
  // The two files may have been renamed together.
  const std::string_view own_name = last_name_of(model.path);
  if (files_.empty() &&
      add(model, fmt::format("{}.mtl", own_name.substr(0, own_name.rfind('.'))))) {
    return;
  }
  complete_ = missing.empty();
  for (const std::string& name : missing) {
    context.warn(fmt::format("{} is missing, so its materials are grey", printable(name)));
  }
}

bool MaterialLibrary::add(const File& model, std::string_view name) {
  const File* const file = context_.find(model, name);
  if (file == nullptr) return false;
  if (!files_.insert(file).second) return true;
  const Text text(file->text(), file->path);
  Definition* current = nullptr;
  for (Lines lines(text.view()); !lines.done();) {
    const std::string_view line = trimmed(lines.take());
    std::string_view rest = line;
    if (is(take_word(rest), "newmtl")) {
      current = &definitions_.emplace_back(Definition{file, {}});
      by_name_[std::string(trimmed(rest))] = by_loose_name_[loose_name(rest)] = current;
    } else if (current != nullptr) {
      current->statements.emplace_back(line);
    }
  }
  return true;
}

Material MaterialLibrary::material(const std::string& name) const {
  const auto exact = by_name_.find(name), loose = by_loose_name_.find(loose_name(name));
  if (loose == by_loose_name_.end()) {
    // Blender and others have names for no material.
    if (complete_ && !is_one_of(name, {"", "none", "(null)", "default"})) {
      context_.warn(fmt::format("the material {} is not defined, so it is grey", printable(name)));
    }
    Material grey;
    grey.colour.rgb = linear_of(kUnsaidColour);
    return grey;
  }
  const Definition& definition = *(exact != by_name_.end() ? exact : loose)->second;
  Statements statements(*definition.file, context_);
  for (const std::string& line : definition.statements) statements.read(line);
  return statements.material();
}

}  // namespace volume::mesh
