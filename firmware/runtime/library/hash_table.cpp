// How std::unordered_map and its kin hash strings, and how they grow.
#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>

namespace {

using Policy = std::__detail::_Prime_rehash_policy;

bool is_prime(std::size_t odd) {
  for (std::size_t factor = 3; factor * factor <= odd; factor += 2) {
    if (odd % factor == 0) return false;
  }
  return true;
}

}  // namespace

// FNV-1a.
std::size_t std::_Hash_bytes(const void* bytes, std::size_t size, std::size_t seed) {
  for (const unsigned char byte : std::span(static_cast<const unsigned char*>(bytes), size)) {
    seed = (seed ^ byte) * 0x0100'0193;
  }
  return seed;
}

// A number of buckets that is at least `least`.
std::size_t Policy::_M_next_bkt(std::size_t least) const {
  if (least == 0) return 1;  // which the table holds itself, until its first insertion
  std::size_t buckets = std::max<std::size_t>(least, 3) | 1;
  while (!is_prime(buckets)) buckets += 2;
  _M_next_resize = static_cast<std::size_t>(static_cast<float>(buckets) * _M_max_load_factor);
  return buckets;
}

std::pair<bool, std::size_t> Policy::_M_need_rehash(std::size_t buckets, std::size_t elements,
                                                    std::size_t more) const {
  if (elements + more <= _M_next_resize) return {false, 0};
  if (const std::size_t needed = _M_bkt_for_elements(elements + more); needed > buckets) {
    return {true, _M_next_bkt(std::max(needed, buckets * _S_growth_factor))};
  }
  _M_next_resize = static_cast<std::size_t>(static_cast<float>(buckets) * _M_max_load_factor);
  return {false, 0};
}
