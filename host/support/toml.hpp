// TOML files, through toml++'s shared library. Every failure is a std::runtime_error("PATH:LINE:
// why").
#pragma once

#define TOML_HEADER_ONLY 0
#define TOML_SHARED_LIB 1
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <filesystem>
#include <string_view>

namespace host {

toml::table parse_toml(const std::filesystem::path& path);
// For a file that is already in memory. Messages call it `name`.
toml::table parse_toml(std::string_view bytes, std::string_view name);

// Throws, naming the file and line of a node's or a key's source().
[[noreturn]] void refuse(const toml::source_region& where, std::string_view why);

}  // namespace host
