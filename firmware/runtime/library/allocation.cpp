// new and delete. Each is weak, so that a program may have its own.
#include <cstdlib>
#include <memory>
#include <new>

namespace {

void* required(void* memory) {
  if (memory == nullptr) std::__throw_bad_alloc();
  return memory;
}

// Even no bytes must have an address of their own.
std::size_t some(std::size_t bytes) { return bytes == 0 ? 1 : bytes; }

}  // namespace

using std::align_val_t;
using std::nothrow_t;
using std::size_t;

const nothrow_t std::nothrow{};

[[gnu::weak]] void* operator new(size_t bytes) { return required(std::malloc(some(bytes))); }
[[gnu::weak]] void* operator new[](size_t bytes) { return operator new(bytes); }
[[gnu::weak]] void* operator new(size_t bytes, const nothrow_t&) noexcept {
  return std::malloc(some(bytes));
}
[[gnu::weak]] void* operator new[](size_t bytes, const nothrow_t&) noexcept {
  return operator new(bytes, std::nothrow);
}
[[gnu::weak]] void* operator new(size_t bytes, align_val_t alignment) {
  const auto unit = static_cast<size_t>(alignment);
  return required(aligned_alloc(unit, (some(bytes) + unit - 1) / unit * unit));
}
[[gnu::weak]] void* operator new[](size_t bytes, align_val_t alignment) {
  return operator new(bytes, alignment);
}

[[gnu::weak]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::weak]] void operator delete[](void* memory) noexcept { operator delete(memory); }
[[gnu::weak]] void operator delete(void* memory, size_t) noexcept { operator delete(memory); }
[[gnu::weak]] void operator delete[](void* memory, size_t) noexcept { operator delete[](memory); }
[[gnu::weak]] void operator delete(void* memory, align_val_t) noexcept { std::free(memory); }
[[gnu::weak]] void operator delete[](void* memory, align_val_t) noexcept { std::free(memory); }
[[gnu::weak]] void operator delete(void* memory, size_t, align_val_t) noexcept {
  std::free(memory);
}
[[gnu::weak]] void operator delete[](void* memory, size_t, align_val_t) noexcept {
  std::free(memory);
}

// Only code that is built with RTTI could pass the tag's type_info.
bool std::_Sp_make_shared_tag::_S_eq(const type_info&) noexcept { return false; }
