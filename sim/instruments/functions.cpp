#include "sim/instruments/functions.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <memory>

namespace sim {
namespace {

// Demangled, and without its parameters.
std::string plain_name(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!demangled) return symbol;

  std::string name = demangled.get();
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = name.find(kAnonymous)) != std::string::npos;) {
    name.erase(at, kAnonymous.size());
  }
  int depth = 0;
  for (std::size_t at = name.rfind(')'); at < name.size(); --at) {
    depth += (name[at] == ')') - (name[at] == '(');
    if (depth == 0) return name.substr(0, at);
  }
  return name;
}

}  // namespace

Functions::Functions(const Program& program) {
  for (const CodeSymbol& symbol : program.code) {
    CodeSymbol& entry = by_address_[symbol.address];
    // Of two at one address, a function ends sooner than a bare label.
    if (entry.name.empty() || symbol.end <= entry.end) {
      entry = {plain_name(symbol.name), symbol.address, symbol.end};
      // It goes into traces and profiles, whose lines a terminal may show.
      std::ranges::replace_if(entry.name, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    }
  }
}

const CodeSymbol* Functions::find(std::uint32_t pc) const {
  const auto after = by_address_.upper_bound(pc);
  if (after == by_address_.begin()) return nullptr;
  const CodeSymbol& symbol = std::prev(after)->second;
  return pc < symbol.end ? &symbol : nullptr;
}

std::string_view Functions::name_at(std::uint32_t pc) const {
  const CodeSymbol* symbol = find(pc);
  return symbol != nullptr ? std::string_view(symbol->name) : "?";
}

std::string Functions::place_of(std::uint32_t pc) const {
  const CodeSymbol* symbol = find(pc);
  if (symbol == nullptr || symbol->address == pc) return std::string(name_at(pc));
  return fmt::format("{}+{:#x}", symbol->name, pc - symbol->address);
}

std::optional<std::uint32_t> Functions::address_of(std::string_view name) const {
  for (const auto& [address, symbol] : by_address_) {
    if (symbol.name == name) return address;
  }
  return std::nullopt;
}

}  // namespace sim
