#include "host/volume/deflate.hpp"

#include <libdeflate.h>

#include <memory>

namespace volume {
namespace {

std::string deflated(Bytes plain, auto bound, auto compress) {
  constexpr int kLevel = 6;
  thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>
      kDeflater(libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!kDeflater) throw std::bad_alloc();
  std::string packed(bound(kDeflater.get(), plain.size()), '\0');
  packed.resize(
      compress(kDeflater.get(), plain.data(), plain.size(), packed.data(), packed.size()));
  return packed;
}

}  // namespace

std::string as_zlib(Bytes plain) {
  return deflated(plain, libdeflate_zlib_compress_bound, libdeflate_zlib_compress);
}

std::string as_gzip(Bytes plain) {
  return deflated(plain, libdeflate_gzip_compress_bound, libdeflate_gzip_compress);
}

}  // namespace volume
