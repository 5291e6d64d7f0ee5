// How bad input is turned away, and the limits beyond which input is bad: docs/reference/import.md.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace volume {

// Its message is a cause, and does not name the file yet.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw Refusal(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

// Turns a Refusal, or a lack of memory, into a std::runtime_error("NAME: the cause").
void blaming(const std::string& name, const std::function<void()>& work);

// Text from a file, made short and harmless enough for a message.
std::string printable(std::string_view text);

namespace limit {
inline constexpr std::size_t kRegions = 1 << 18;        // held at once: 1024^3 cells
inline constexpr std::uint64_t kCells = 1 << 30;        // placed by a scene graph, or tested by CSG
inline constexpr std::uint64_t kInstances = 1 << 18;    // in a scene graph
inline constexpr int kDepth = 512;                      // of tags, nodes or brackets
inline constexpr std::size_t kUnpackedFile = 1 << 28;   // bytes of NBT in a schematic
inline constexpr std::size_t kUnpackedChunk = 1 << 25;  // and in one chunk of a region
inline constexpr std::uint32_t kTags = 1 << 25;         // in a schematic or a whole region
inline constexpr std::uint32_t kPalette = 1 << 16;      // Minecraft's block states in one palette
inline constexpr int kScale = 64;
inline constexpr int kMeshSize = 1024;  // cells along a mesh's longest side
inline constexpr int kFilledMeshSize = 512;
inline constexpr std::uint64_t kTriangles = 1 << 25;
inline constexpr int kTextureSide = 8192;
inline constexpr std::int64_t kExportedSide = 65'535;        // in blocks
inline constexpr std::size_t kFaces = 1 << 24;               // rectangles in a mesh that is written
inline constexpr std::uint32_t kSchematicCells = 120 << 20;  // so that it can be read again
}  // namespace limit

}  // namespace volume
