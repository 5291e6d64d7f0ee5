#include "host/volume/allocator.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <string>

#include "engine/base/arena.hpp"
#include "gen/regs.hpp"
#include "host/volume/refusal.hpp"

namespace volume {
namespace {

// Eight sizes to an octave, so that a freed buffer soon suits another.
std::size_t rounded(std::size_t size) {
  const std::size_t step = std::max(std::bit_floor(size) / 8, engine::Arena::kLineBytes);
  return std::max((size + step - 1) / step * step, step);
}

class Heap final : public Allocator {
  std::uint8_t* fresh(std::size_t size) override {
    auto& block = blocks_.emplace_back(static_cast<std::uint8_t*>(std::calloc(size, 1)), std::free);
    if (!block) throw std::bad_alloc();
    return block.get();
  }

  std::vector<std::unique_ptr<std::uint8_t, void (*)(void*)>> blocks_;
};

// The system pages it out to its own file, so a volume may be larger than memory and swap.
class MappedFile final : public Allocator {
 public:
  MappedFile() {
    const char* const folder = std::getenv("TMPDIR");
    std::string name = std::string(folder != nullptr ? folder : "/var/tmp") + "/voxbeam-XXXXXX";
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0) refuse("cannot make a file like {}: {}", name, std::strerror(errno));
    unlink(name.c_str());
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() override {
    for (const std::span<std::uint8_t> segment : segments_) munmap(segment.data(), segment.size());
    close(descriptor_);
  }

 private:
  static constexpr std::size_t kSegmentBytes = 1 << 24;

  std::uint8_t* fresh(std::size_t size) override {
    if (size > rest_.size()) grow((size + kSegmentBytes - 1) / kSegmentBytes * kSegmentBytes);
    std::uint8_t* const bytes = rest_.data();
    rest_ = rest_.subspan(size);
    return bytes;
  }

  // The disk's blocks are claimed now, because a store to a full disk would be a signal.
  void grow(std::size_t size) {
    if (const int error = posix_fallocate(descriptor_, length_, static_cast<off_t>(size))) {
      refuse("cannot grow the mapped file: {}", std::strerror(error));
    }
    void* const bytes =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, length_);
    if (bytes == MAP_FAILED) throw std::bad_alloc();
    rest_ = segments_.emplace_back(static_cast<std::uint8_t*>(bytes), size);
    length_ += static_cast<off_t>(size);
  }

  int descriptor_;
  off_t length_ = 0;
  std::vector<std::span<std::uint8_t>> segments_;
  std::span<std::uint8_t> rest_;
};

// Laid out by the firmware's own Arena.
class Device final : public Allocator {
  std::optional<std::uint32_t> bus_address(const void* bytes) const override {
    return arena_.address_of(bytes);
  }
  std::uint8_t* fresh(std::size_t size) override {
    if (size > arena_.bytes_left()) {
      refuse("it does not fit in the device's {} MiB of memory", sdram_.size() >> 20);
    }
    return arena_.take<std::uint8_t>(size).data();
  }

  std::vector<std::uint8_t> sdram_ = std::vector<std::uint8_t>(regs::ram::kSize);
  engine::Arena arena_{sdram_, regs::ram::kBase};
};

}  // namespace

void Recycler::operator()(std::uint8_t* bytes) const {
  try {
    allocator->spare_[rounded(size)].push_back(bytes);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    // The allocator still owns the bytes. They are only not used again.
  }
}

std::unique_ptr<Allocator> Allocator::named(std::string_view name) {
  if (name == "heap") return std::make_unique<Heap>();
  if (name == "mapped") return std::make_unique<MappedFile>();
  if (name == "device") return std::make_unique<Device>();
  throw std::invalid_argument(fmt::format("'{}' is not one of heap|mapped|device", name));
}

Buffer Allocator::take(std::size_t size) {
  std::vector<std::uint8_t*>& spare = spare_[rounded(size)];
  if (spare.empty()) return {fresh(rounded(size)), {this, size}};
  Buffer buffer(spare.back(), {this, size});
  spare.pop_back();
  std::memset(buffer.get(), 0, size);
  return buffer;
}

Buffer Allocator::copy(std::span<const std::uint8_t> bytes) {
  Buffer buffer = take(bytes.size());
  std::copy(bytes.begin(), bytes.end(), buffer.get());
  return buffer;
}

}  // namespace volume
