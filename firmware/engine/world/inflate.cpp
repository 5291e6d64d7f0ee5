#include "engine/world/inflate.hpp"

// Only stb_image's decompressor, which needs no heap while its output has a fixed size.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#define STBI_ASSERT(holds)
#define STBI_MALLOC(bytes) nullptr
#define STBI_REALLOC(block, bytes) nullptr
#define STBI_FREE(block)
#include <stb_image.h>

namespace engine {

bool inflate(storage::Bytes packed, storage::Buffer plain) {
  const int size = static_cast<int>(plain.size());
  return stbi_zlib_decode_buffer(reinterpret_cast<char*>(plain.data()), size,
                                 reinterpret_cast<const char*>(packed.data()),
                                 static_cast<int>(packed.size())) == size;
}

}  // namespace engine
