#include "host/run/crash_report.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>
#include <span>

#include "host/support/descriptor.hpp"
#include "sim/instruments/functions.hpp"

namespace host {
namespace {

// From the working folder, if it is below that.
std::string short_path(const char* file) {
  if (file == nullptr) return {};
  const std::filesystem::path path = std::filesystem::path(file).lexically_normal();
  std::error_code ignored;
  const std::filesystem::path way = path.lexically_relative(std::filesystem::current_path(ignored));
  return way.empty() || *way.begin() == ".." ? path : way;
}

Dwarf_Word number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number);
  return number;
}

// dwarf_addrdie() gives up on an index from which the linker has dropped unused functions.
bool find_unit(Dwarf* dwarf, std::uint32_t pc, Dwarf_Die& unit) {
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    if (dwarf_haspc(&unit, pc) == 1) return true;
  }
  return false;
}

// The scopes round `pc` as the code has them, the innermost first.
std::vector<Dwarf_Die> scopes_at(Dwarf_Die& unit, std::uint32_t pc) {
  Dwarf_Die *as_written = nullptr, *as_inlined = nullptr;
  const int count = dwarf_getscopes(&unit, pc, &as_written) > 0
                        ? dwarf_getscopes_die(as_written, &as_inlined)
                        : 0;
  std::vector<Dwarf_Die> scopes(as_inlined, as_inlined + std::max(count, 0));
  std::free(as_written);
  std::free(as_inlined);
  return scopes;
}

std::vector<SourcePlace> places_at(std::uint32_t pc, const sim::Functions& functions,
                                   const std::filesystem::path& file) {
  const std::string function(functions.name_at(pc));
  if (function == "?") return {};
  const Descriptor elf(open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf(dwarf_begin(elf.number(), DWARF_C_READ),
                                                      dwarf_end);
  Dwarf_Die unit;
  Dwarf_Line* const line = find_unit(dwarf.get(), pc, unit) ? dwarf_getsrc_die(&unit, pc) : nullptr;
  Dwarf_Files* files = nullptr;
  if (line == nullptr || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return {{function}};

  std::vector<SourcePlace> places{{function, short_path(dwarf_linesrc(line, nullptr, nullptr))}};
  dwarf_lineno(line, &places.back().line);
  for (Dwarf_Die& scope : scopes_at(unit, pc)) {
    if (dwarf_tag(&scope) != DW_TAG_inlined_subroutine) continue;
    const char* const name = dwarf_diename(&scope);
    places.back().function = name != nullptr ? name : "?";
    const char* const caller =
        dwarf_filesrc(files, number_of(scope, DW_AT_call_file), nullptr, nullptr);
    places.push_back(
        {function, short_path(caller), static_cast<int>(number_of(scope, DW_AT_call_line))});
  }
  return places;
}

// Data that is run as code mostly looks compressed, so the file must say that it has such code.
const char* missing_extension(const sim::iss::Trap& trap, const sim::Program& program) {
  using namespace sim::iss::cause;
  constexpr const char* kCompressed = "compressed";
  if (trap.cause == kFetchMisaligned) return program.may_be_compressed ? kCompressed : nullptr;
  if (trap.cause != kIllegalInstruction) return nullptr;
  if (trap.value % 4 != 3) return program.may_be_compressed ? kCompressed : nullptr;
  switch (trap.value & 0x7F) {
    case 0x2F: return "atomic";
    case 0x07:
    case 0x27:
    case 0x43:
    case 0x47:
    case 0x4B:
    case 0x4F:
    case 0x53: return "floating-point";
    default: return nullptr;
  }
}

}  // namespace

CrashReport::CrashReport(const sim::iss::Crash& what, sim::Machine& machine,
                         const sim::Program& program, const std::filesystem::path& file)
    : crash(what) {
  constexpr unsigned kReturnAddress = 1;
  const sim::Functions functions(program);
  places = places_at(crash.pc, functions, file);
  if (places.empty()) {
    places = places_at(machine.read_x(kReturnAddress) - 4, functions, file);
    of_caller = !places.empty();
  }
  if (const char* const extension = missing_extension(crash.trap, program)) {
    advice = fmt::format("this CPU has no {} instructions; {}", extension, sim::kBuildAdvice);
  }
}

std::string CrashReport::text() const {
  std::string line = describe(crash);
  const char* joint = of_caller ? ", after a call in " : " in ";
  for (const SourcePlace& place : places) {
    line += std::exchange(joint, ", inlined in ") + place.function;
    if (!place.file.empty()) line += fmt::format(" ({}:{})", place.file, place.line);
  }
  return line + (advice ? ": " + *advice : ", with no working trap handler");
}

}  // namespace host
