// Wavefront OBJ, with the colours that MeshLab and ZBrush give to vertices.
#include <charconv>
#include <cmath>

#include "host/volume/formats/mesh/mesh.hpp"
#include "host/volume/formats/mesh/mtl.hpp"
#include "host/volume/formats/mesh/text.hpp"

namespace volume::mesh {
namespace {

constexpr std::uint32_t kNone = UINT32_MAX;

// These say nothing about a surface's shape or colour.
bool is_idle(std::string_view keyword) {
  return is_one_of(keyword, {"vn", "o", "g", "s", "vp", "mg", "lod", "bevel", "c_interp",
                             "d_interp", "shadow_obj", "trace_obj"});
}

// Empty at a comment, which may follow a value with no space. "1.#INF" has none in it.
std::string_view take_value(std::string_view& rest) {
  const std::string_view word = take_word(rest);
  const std::size_t hash = word.find('#');
  if (hash == std::string_view::npos || word.substr(0, hash).ends_with("1.")) return word;
  rest = {};
  return word.substr(0, hash);
}

class ObjFile {
 public:
  ObjFile(const File& file, Context& context) : context_(context) {
    const Text text(file.text(), file.path);
    if (is_binary(text.view().substr(0, kSniffed))) refuse("it is not an OBJ file: it is not text");
    use_material("");
    std::string joined;
    for (lines_ = Lines(text.view()); !lines_.done();) {
      std::string_view line = trimmed(lines_.take());
      if (line.ends_with('\\') && !line.starts_with('#')) {
        for (joined = line; joined.ends_with('\\'); joined += trimmed(lines_.take())) {
          joined.back() = ' ';
        }
        line = joined;
      }
      read(line);
    }
    if (faces_.empty() && !unknown_.empty() && !context.has_lines()) {
      refuse("it holds no triangles, and its '{}' is not understood", printable(unknown_));
    }
    if (faces_.empty() && !positions_.empty()) context.leave_out_lines();
    settle_colours();
    const MaterialLibrary library(file, libraries_, context);
    materials_.resize(numbers_.size());
    for (const auto& [name, number] : numbers_) materials_[number] = library.material(name);
  }

  void give(const Take& take) const {
    std::vector<Corner> outline;
    auto link = links_.begin();
    for (const Face& face : faces_) {
      const Material& material = materials_[face.material];
      bool mapped = true;
      outline.clear();
      for (const auto end = link + face.corners; link != end; ++link) {
        if (link->vertex >= positions_.size()) {
          refuse("a face's vertex {} is out of range: there are {}", link->vertex + 1,
                 positions_.size());
        }
        if (flaws_.contains(link->vertex)) throw Refusal(flaws_.at(link->vertex));
        Corner& corner = outline.emplace_back(Corner{positions_[link->vertex], material.colour});
        if (link->vertex < colours_.size() && colours_[link->vertex]) {
          const Colour& own = *colours_[link->vertex];
          corner.colour = {own.rgb, own.alpha * material.colour.alpha};
        }
        mapped = mapped && link->uv < uvs_.size();
        if (mapped) corner.coordinates[0] = uvs_[link->uv];
      }
      if (!mapped && material.colour_map) context_.warn_of_no_coordinates();
      split_face(outline, {{}, &material, mapped}, take);
    }
  }

 private:
  struct Link {
    std::uint32_t vertex, uv;
  };
  struct Face {
    std::uint32_t corners, material;
  };

  void read(std::string_view rest) {
    const std::string_view keyword = take_word(rest);
    if (is(keyword, "v")) {
      add_vertex(rest);
    } else if (is(keyword, "vt")) {
      const double u = number_on(lines_, take_value(rest));
      const std::string_view v = take_value(rest);
      uvs_.push_back({u, v.empty() ? 0 : number_on(lines_, v)});
    } else if (is(keyword, "f") || is(keyword, "fo")) {
      add_face(rest);
    } else if (is(keyword, "usemtl")) {
      use_material(trimmed(rest));
    } else if (is(keyword, "mtllib")) {
      if (!trimmed(rest).empty()) libraries_.emplace(trimmed(rest));
    } else if (is(keyword, "l") || is(keyword, "p")) {
      context_.leave_out_lines();
    } else if (keyword == "#MRGB") {
      add_polypaint(trimmed(rest));
    } else if (!keyword.empty() && keyword[0] != '#' && !is_idle(keyword)) {
      if (unknown_.empty()) unknown_ = keyword;
      context_.not_understood(fmt::format("OBJ's '{}'", keyword));
    }
  }

  void use_material(std::string_view name) {
    material_ = numbers_.try_emplace(std::string(name), numbers_.size()).first->second;
  }

  // A fourth number alone is a weight, which only curves heed.
  void add_vertex(std::string_view rest) {
    std::array<double, 7> given{0, 0, 0, 0, 0, 0, NAN};
    std::size_t count = 0;
    for (; count < given.size(); ++count) {
      const std::string_view word = take_value(rest);
      if (word.empty() && count >= 3) break;
      if (word.empty()) throw Refusal(not_a_number(lines_, word));
      const std::optional<double> number = number_in(word);
      given[count] = number.value_or(0);
      if (!number) flaws_.try_emplace(positions_.size(), not_a_number(lines_, word));
    }
    positions_.push_back({given[0], given[1], given[2]});
    if (count < 6) return;
    colours_.resize(positions_.size());
    colours_.back() = Colour{{given[3], given[4], given[5]}, given[6]};
  }

  // Each vertex in turn has eight hexadecimal digits: a mask, red, green and blue.
  void add_polypaint(std::string_view digits) {
    for (; digits.size() >= 8 && painted_ < positions_.size(); digits.remove_prefix(8)) {
      std::uint32_t rgb = 0;
      std::from_chars(digits.data() + 2, digits.data() + 8, rgb, 16);
      colours_.resize(positions_.size());
      const Vector<std::uint32_t> parts{rgb >> 16, rgb >> 8 & 255, rgb & 255};
      colours_[painted_++] = Colour{cast<double>(parts) * (1 / 255.0), NAN};
    }
  }

  // The file's colours run up to 1 or to 255.
  void settle_colours() {
    const bool bytes = std::ranges::any_of(
        colours_, [](const std::optional<Colour>& own) { return own && brightest(own->rgb) > 2; });
    for (std::optional<Colour>& own : colours_) {
      if (!own) continue;
      own->rgb = linear_of(own->rgb * (bytes ? 1 / 255.0 : 1));
      own->alpha = std::isnan(own->alpha) ? 1 : own->alpha / (own->alpha > 1 ? 255 : 1);
    }
  }

  // From 0. Negative ones count back from the `known` so far.
  std::uint32_t index_in(std::string_view word, std::size_t known) const {
    const double index = number_on(lines_, word);
    if (index != std::floor(index)) {
      refuse("line {}: '{}' is not an index", lines_.number(), printable(word));
    }
    const double place = index < 0 ? static_cast<double>(known) + index : index - 1;
    return place >= 0 && place < kNone ? static_cast<std::uint32_t>(place) : kNone;
  }

  void add_face(std::string_view rest) {
    const std::size_t first = links_.size();
    for (std::string_view word; !(word = take_value(rest)).empty();) {
      const std::string_view vertex = word.substr(0, word.find('/'));
      word.remove_prefix(std::min(vertex.size() + 1, word.size()));
      const std::string_view uv = word.substr(0, word.find('/'));
      links_.push_back(
          {index_in(vertex, positions_.size()), uv.empty() ? kNone : index_in(uv, uvs_.size())});
      if (links_.back().vertex == kNone) {
        refuse("line {}: vertex {} is out of range; they count from 1", lines_.number(),
               printable(vertex));
      }
    }
    const std::size_t corners = links_.size() - first;
    if (corners < 3) {
      links_.resize(first);
      return context_.leave_out_lines();
    }
    faces_.push_back({static_cast<std::uint32_t>(corners), material_});
    check_triangle_count(static_cast<double>(links_.size() - 2 * faces_.size()));
  }

  Context& context_;
  Lines lines_{""};
  std::string unknown_;  // the first such keyword
  std::vector<Real3> positions_;
  std::map<std::size_t, std::string> flaws_;  // of vertices; they matter only if a face uses them
  std::vector<std::optional<Colour>> colours_;
  std::size_t painted_ = 0;
  std::vector<Uv> uvs_;
  std::vector<Link> links_;
  std::vector<Face> faces_;
  std::set<std::string> libraries_;
  std::map<std::string, std::uint32_t> numbers_;  // of the materials that are used
  std::uint32_t material_ = 0;
  std::vector<Material> materials_;
};

}  // namespace

// Its first statements are OBJ's, and lead to a vertex.
bool is_obj(const File& file) {
  const Text start = Text::start_of(file.text(), kSniffed);
  if (is_binary(start.view())) return false;
  for (Lines lines(start.view()); !lines.done();) {
    std::string_view rest = lines.take();
    const std::string_view word = take_word(rest);
    if (is(word, "v")) return number_in(first_word(rest)).has_value();
    if (!word.starts_with('#') && !is_idle(word) &&
        !is_one_of(word, {"", "mtllib", "usemtl", "vt"})) {
      return false;
    }
  }
  return false;
}

Mesh read_obj(const File& file, Context& context) {
  return [obj = std::make_shared<ObjFile>(file, context)](const Take& take) { obj->give(take); };
}

}  // namespace volume::mesh
