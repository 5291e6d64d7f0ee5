// STL, as text or binary, with the two conventions for colour that binary files have.
#include <vector>

#include "host/volume/formats/mesh/mesh.hpp"
#include "host/volume/formats/mesh/text.hpp"

namespace volume::mesh {
namespace {

constexpr std::size_t kTitle = 80, kHeader = kTitle + 4, kFacet = 50;
constexpr auto kNowhere = std::string_view::npos;

const Material kPlain;

std::uint64_t declared_length(const File& file) {
  if (file.bytes.size() < kHeader) return kHeader;
  return kHeader + kFacet * Cursor(file.bytes.subspan(kTitle)).little<std::uint32_t>();
}

// A binary file may begin with "solid" too.
bool is_text_stl(const File& file) {
  if (file.bytes.size() == declared_length(file)) return false;
  const Text start = Text::start_of(file.text(), kSniffed);
  std::string_view rest = start.view();
  while (first_word(rest).starts_with('#')) {
    Lines lines(trimmed(rest));
    lines.take();
    rest = lines.rest();
  }
  if (!is(first_word(rest).substr(0, 5), "solid")) return false;
  const std::string words = lower_case(rest);
  // A title in a fixed field may have zeros after it.
  return words.find("endloop") != kNowhere ||
         (!is_binary(rest) && (words.find("facet") != kNowhere || words.find("end") != kNowhere));
}

void give_text(std::string_view text, const Take& take) {
  const Colour grey{linear_of(kPlainGrey)};
  std::vector<Corner> outline;
  bool ended = false;
  for (Lines lines(text); !lines.done();) {
    std::string_view rest = lines.take();
    // A name may be any words, unless the whole solid is on its line.
    const std::string_view first = first_word(rest);
    if (first.starts_with('#')) continue;
    if (is_one_of(first, {"solid", "endsolid"}) && lower_case(rest).find("endloop") == kNowhere) {
      ended = !is(first, "solid");
      continue;
    }
    for (std::string_view word; !(word = take_word(rest)).empty();) {
      const bool ends = is(word.substr(0, 3), "end");
      if (is(word, "vertex")) {
        const auto number = [&] { return number_on(lines, take_word(rest)); };
        outline.push_back({{number(), number(), number()}, grey});
        ended = false;
      } else if (ends || is(word, "facet")) {
        if (!outline.empty() && outline.size() < 3) {
          refuse("line {}: a facet has fewer than three vertices", lines.number());
        }
        split_face(outline, {{}, &kPlain}, take);
        outline.clear();
        if (is(word.substr(0, 8), "endsolid") ||
            (is(word, "end") && is(first_word(rest), "solid"))) {
          ended = true;
          if (word.data() == first.data()) break;
        }
      }
    }
  }
  if (!ended) refuse("it is truncated: it has no 'endsolid'");
}

// A facet's last 16 bits hold three channels of five, and a flag.
class Palette {
 public:
  Palette(std::string_view title, Bytes facets) {
    const std::size_t colour = title.find("COLOR=");
    if (colour == kNowhere) return;
    red_first_ = true;
    // MeshLab's title is fixed, and has placeholders for colours.
    if (title.starts_with("COLOR=\x7F\x7F\x7F MATERIAL=")) return;
    const std::size_t material = title.find("MATERIAL=");
    const Bytes rgb = as_bytes(title.substr(material != kNowhere ? material + 9 : colour + 6));
    if (rgb.size() >= 3) overall_ = cast<double>(Int3{rgb[0], rgb[1], rgb[2]}) * (1 / 255.0);
    // Materialise's flag means the overall colour; but some writers leave all 16 bits clear.
    for (std::size_t end = kFacet; end <= facets.size() && own_flag_; end += kFacet) {
      own_flag_ = facets[end - 2] == 0 && facets[end - 1] == 0;
    }
  }

  Colour operator()(std::uint16_t bits) const {
    if ((bits >> 15 != 0) != own_flag_) return {linear_of(overall_)};
    Real3 rgb = cast<double>(Int3{bits >> 10 & 31, bits >> 5 & 31, bits & 31}) * (1 / 31.0);
    if (red_first_) std::swap(rgb.x, rgb.z);
    return {linear_of(rgb)};
  }

 private:
  Real3 overall_ = kPlainGrey;
  bool red_first_ = false;  // in the lowest bits
  bool own_flag_ = true;    // what the flag is for a facet with its own colour
};

// Some writers add padding, and some that stream leave the count at 0.
Bytes facets_of(const File& file) {
  const std::uint64_t size = file.bytes.size();
  std::uint64_t length = declared_length(file);
  if (length == kHeader && size > kHeader && (size - kHeader) % kFacet == 0) length = size;
  if (length > size && !is_binary(file.text().substr(0, kSniffed))) {
    refuse("it is not an STL file: it is text, but has no 'solid' with facets");
  }
  if (length > size) {
    refuse("it is truncated or is not an STL file: it has {} bytes, and its header calls for {}",
           size, length);
  }
  if (size - length >= kFacet && !trimmed(file.text().substr(length)).empty() &&
      (size - kHeader) % kFacet == 0) {
    refuse("its header counts {} facets, but it has the length of {}", (length - kHeader) / kFacet,
           (size - kHeader) / kFacet);
  }
  return file.bytes.subspan(kHeader, length - kHeader);
}

void give_binary(const File& file, const Take& take) {
  const Bytes facets = facets_of(file);
  const std::size_t count = facets.size() / kFacet;
  check_triangle_count(static_cast<double>(count));
  const Palette palette(file.text().substr(0, kTitle), facets);
  Triangle triangle{{}, &kPlain};
  for (Cursor in(facets); !in.done(); take(triangle)) {
    in.take(3 * sizeof(float));  // the normal
    for (Corner& corner : triangle.corners) {
      corner.position = {in.little<float>(), in.little<float>(), in.little<float>()};
    }
    const Colour colour = palette(in.little<std::uint16_t>());
    for (Corner& corner : triangle.corners) corner.colour = colour;
  }
}

}  // namespace

bool is_stl(const File& file) {
  return file.bytes.size() == declared_length(file) || is_text_stl(file);
}

Mesh read_stl(const File& file, Context& /*context*/) {
  if (!is_text_stl(file)) return [&file](const Take& take) { give_binary(file, take); };
  return [text = Text(file.text(), file.path)](const Take& take) { give_text(text.view(), take); };
}

}  // namespace volume::mesh
