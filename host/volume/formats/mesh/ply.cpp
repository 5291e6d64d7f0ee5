// What a PLY file's tables mean, by the names that Stanford, MeshLab, Blender and VTK give them.
#include <set>

#include "host/volume/formats/mesh/context.hpp"
#include "host/volume/formats/mesh/mesh.hpp"
#include "host/volume/formats/mesh/ply_file.hpp"
#include "host/volume/formats/mesh/text.hpp"

namespace volume::mesh {
namespace {

// The value that stands for full brightness. Writers put bytes into every type.
double full_scale(std::initializer_list<const PlyProperty*> channels) {
  double most = 0;
  for (const PlyProperty* channel : channels) {
    for (const double value : channel->values) most = std::max(most, value);
  }
  const PlyType& type = (*channels.begin())->type;
  if (type.is_real) return most > 2 ? 255 : 1;
  return most > 255 ? 65535 : 255;
}

bool is_uniform(const std::vector<Colour>& colours) {
  return std::ranges::all_of(colours, [&](const Colour& colour) {
    return colour.rgb == colours[0].rgb && colour.alpha == colours[0].alpha;
  });
}

class PlyMesh {
 public:
  PlyMesh(const File& file, Context& context) : ply_(file), context_(context) {
    const PlyElement &vertices = ply_.element("vertex"), &faces = ply_.element("face");
    vertex_count_ = vertices.count;
    axes_ = {vertices.scalar({"x"}), vertices.scalar({"y"}), vertices.scalar({"z"})};
    if (vertex_count_ != 0 && (axes_[0] == nullptr || axes_[1] == nullptr)) {
      refuse("its vertices have no x and y");
    }
    outlines_ = faces.list({"vertex_indices", "vertex_index"});
    strips_ = ply_.element("tristrips").list({"vertex_indices", "vertex_index"});
    if (faces.count != 0 && outlines_ == nullptr) refuse("its faces have no 'vertex_indices'");
    if (vertex_count_ != 0 && outlines_ == nullptr && strips_ == nullptr) context.leave_out_lines();

    material_colours_ = colours_of(ply_.element("material"));
    vertex_colours_ = colours_of(vertices);
    face_colours_ = colours_of(faces);
    // A writer that saves both fills in the one that was never set.
    if (!face_colours_.empty() && is_uniform(vertex_colours_)) vertex_colours_.clear();
    corner_colours_ = use(faces.list({"color"}));
    if (corner_colours_ != nullptr) corner_scale_ = full_scale({corner_colours_});

    u_ = use(vertices.scalar({"u", "s", "texture_u", "texture_s"}));
    v_ = use(vertices.scalar({"v", "t", "texture_v", "texture_t"}));
    corner_uvs_ = use(faces.list({"texcoord"}));
    texture_numbers_ = use(faces.scalar({"texnumber"}));
    for (const std::string& name : ply_.textures) {
      Map& map = textured_.emplace_back().colour_map;
      map.picture = context.picture(file, name);
      map.from_bottom = true;
    }
    warn_of_the_rest();
  }

  void give(const Take& take) const {
    std::vector<Corner> outline;
    for (std::size_t face = 0; outlines_ != nullptr && face + 1 < outlines_->starts.size();
         ++face) {
      outline.clear();
      for (const double vertex : outlines_->row(face)) outline.push_back(corner_at(vertex));
      if (outline.size() < 3) context_.leave_out_lines();
      const bool mapped = dress(face, outline);
      const double texture = texture_numbers_ != nullptr ? texture_numbers_->values[face] : 0;
      split_face(outline, model(texture, mapped), take);
    }
    for (std::size_t row = 0; strips_ != nullptr && row + 1 < strips_->starts.size(); ++row) {
      give_strips(strips_->row(row), take);
    }
  }

 private:
  const PlyProperty* use(const PlyProperty* property) {
    used_.insert(property);
    return property;
  }

  // For each row, or empty.
  std::vector<Colour> colours_of(const PlyElement& element) {
    std::vector<Colour> colours;
    const auto channel = [&](const std::string& name) {
      return use(element.scalar({name, "diffuse_" + name, name.substr(0, 1)}));
    };
    const PlyProperty *red = channel("red"), *green = channel("green"), *blue = channel("blue");
    const PlyProperty* alpha = use(element.scalar({"alpha", "diffuse_alpha", "a", "opacity"}));
    if (red != nullptr && green != nullptr && blue != nullptr) {
      const double scale = 1 / full_scale({red, green, blue});
      const double opaque = alpha != nullptr ? full_scale({alpha}) : 1;
      colours.reserve(element.count);
      for (std::size_t i = 0; i < element.count; ++i) {
        const Real3 rgb{red->values[i], green->values[i], blue->values[i]};
        // Writers leave an alpha that they do not use at 0, even beside others that they do set.
        const double opacity = alpha != nullptr ? alpha->values[i] / opaque : 1;
        colours.push_back({linear_of(rgb * scale), opacity < kFaintest ? 1 : opacity});
      }
    } else if (const PlyProperty* numbers = element.scalar({"material_index", "material"});
               numbers != nullptr && !material_colours_.empty()) {
      for (const double number : numbers->values) {
        const bool known = number >= 0 && number < static_cast<double>(material_colours_.size());
        colours.push_back(known ? material_colours_[static_cast<std::size_t>(number)] : grey_);
      }
    }
    return colours;
  }

  // Measurements such as normals and confidence are passed over in silence.
  void warn_of_the_rest() {
    for (const auto& [name, count, properties] : ply_.elements) {
      if (name == "edge") context_.leave_out_lines();
      if (is_one_of(name, {"edge", "camera", "material", "range_grid"})) continue;
      if (!is_one_of(name, {"vertex", "face", "tristrips"})) {
        context_.not_understood(fmt::format("PLY's element '{}'", name));
        continue;
      }
      for (const PlyProperty& property : properties) {
        const auto has = [&](const char* part) {
          return property.name.find(part) != std::string::npos;
        };
        if (!used_.contains(&property) &&
            (has("colo") || has("rgb") || property.name.starts_with("tex"))) {
          context_.not_understood(fmt::format("PLY's property '{}'", property.name));
        }
      }
    }
  }

  Corner corner_at(double index) const {
    if (!(index >= 0 && index < static_cast<double>(vertex_count_))) {
      refuse("a face's vertex {} is out of range: there are {}", index, vertex_count_);
    }
    const auto vertex = static_cast<std::size_t>(index);
    const auto value = [&](const PlyProperty* of) {
      return of != nullptr ? of->values[vertex] : 0;
    };
    return {{value(axes_[0]), value(axes_[1]), value(axes_[2])},
            vertex_colours_.empty() ? grey_ : vertex_colours_[vertex],
            {Uv{value(u_), value(v_)}}};
  }

  // Gives the corners what their face says of them. Returns whether that includes coordinates.
  bool dress(std::size_t face, std::span<Corner> outline) const {
    const auto row = [&](const PlyProperty* list) {
      return list != nullptr ? list->row(face) : std::span<const double>{};
    };
    const std::span<const double> uvs = row(corner_uvs_), colours = row(corner_colours_);
    const bool mapped = uvs.size() >= 2 * outline.size();
    for (std::size_t i = 0; i < outline.size(); ++i) {
      if (mapped) outline[i].coordinates[0] = {uvs[2 * i], uvs[2 * i + 1]};
      if (const std::size_t width = colours.size() / outline.size(); width >= 3) {
        const Real3 rgb{colours[width * i], colours[width * i + 1], colours[width * i + 2]};
        outline[i].colour = {linear_of(rgb * (1 / corner_scale_))};
      } else if (vertex_colours_.empty() && !face_colours_.empty()) {
        outline[i].colour = face_colours_[face];
      }
    }
    return mapped;
  }

  Triangle model(double texture, bool has_own_coordinates) const {
    if (!(texture >= 0 && texture < static_cast<double>(textured_.size()))) return {{}, &plain_};
    const bool mapped = has_own_coordinates || (u_ != nullptr && v_ != nullptr);
    if (!mapped) context_.warn_of_no_coordinates();
    return {{}, &textured_[static_cast<std::size_t>(texture)], mapped};
  }

  // An index of -1 starts another strip.
  void give_strips(std::span<const double> indices, const Take& take) const {
    Triangle triangle = model(0, false);
    std::size_t run = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      run = indices[i] < 0 ? 0 : run + 1;
      if (run < 3) continue;
      const double a = indices[i - 1 - run % 2], b = indices[i - 2 + run % 2], c = indices[i];
      if (a == b || b == c || c == a) continue;
      triangle.corners = {corner_at(a), corner_at(b), corner_at(c)};
      take(triangle);
    }
  }

  const PlyFile ply_;
  Context& context_;
  std::set<const PlyProperty*> used_;
  std::size_t vertex_count_;
  std::array<const PlyProperty*, 3> axes_;
  const PlyProperty *outlines_, *strips_, *corner_colours_, *u_, *v_, *corner_uvs_,
      *texture_numbers_;
  double corner_scale_ = 1;
  const Colour grey_{linear_of(kPlainGrey)};
  std::vector<Colour> material_colours_, vertex_colours_, face_colours_;
  Material plain_;
  std::vector<Material> textured_;
};

}  // namespace

Mesh read_ply(const File& file, Context& context) {
  return [ply = std::make_shared<PlyMesh>(file, context)](const Take& take) { ply->give(take); };
}

}  // namespace volume::mesh
