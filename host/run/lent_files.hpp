// The files that a simulated program may use: those in one folder, or none.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "host/support/descriptor.hpp"
#include "host/support/files.hpp"

namespace host {

// But for the constructor, a failure is a std::system_error.
class LentFiles {
 public:
  // Those below stand for the console.
  static constexpr std::uint32_t kFirstHandle = 3;

  explicit LentFiles(const OptionalPath& folder);

  // Each gives a handle. `mode` is semihosting's, from 0 for "r" to 11 for "a+b".
  std::uint32_t open(const std::string& name, std::uint32_t mode);
  std::uint32_t open_in_memory(std::string_view contents);
  void close(std::uint32_t handle);

  std::string read(std::uint32_t handle, std::uint32_t most);
  // Returns how much it has written.
  std::size_t write(std::uint32_t handle, std::string_view bytes);
  void seek(std::uint32_t handle, std::uint32_t position);
  std::uint32_t length(std::uint32_t handle);

  void remove(const std::string& name) const;
  void rename(const std::string& name, const std::string& new_name) const;

 private:
  std::filesystem::path inside(const std::string& name) const;
  std::uint32_t keep(int descriptor);
  int descriptor_of(std::uint32_t handle) const;

  OptionalPath folder_;
  std::map<std::uint32_t, Descriptor> open_;
};

}  // namespace host
