#include "sim/elf.hpp"

#include <fmt/core.h>
#include <gelf.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "gen/regs.hpp"

namespace sim {
namespace {

constexpr std::uint64_t kRamEnd = std::uint64_t{regs::ram::kBase} + regs::ram::kSize;

std::string processor_name(unsigned machine) {
  switch (machine) {
    case EM_386: return "x86";
    case EM_X86_64: return "x86-64";
    case EM_ARM: return "Arm";
    case EM_AARCH64: return "AArch64";
    default: return fmt::format("processor number {}", machine);
  }
}

bool has_elf_magic(std::span<const std::uint8_t> image) {
  return image.size() >= SELFMAG && std::memcmp(image.data(), ELFMAG, SELFMAG) == 0;
}

class Parser {
 public:
  Parser(std::span<const std::uint8_t> image, std::string_view name)
      : name_(name), image_(image.begin(), image.end()) {
    if (image.empty()) refuse("the file is empty");
    if (!has_elf_magic(image)) refuse("not an ELF file");
    require_in_file(0, sizeof(Elf32_Ehdr));
    elf_version(EV_CURRENT);
    elf_.reset(elf_memory(image_.data(), image_.size()));
    if (!elf_ || gelf_getehdr(elf_.get(), &header_) == nullptr) refuse_damaged();
  }

  Program parse() const {
    check_target();
    require_in_file(header_.e_phoff, std::uint64_t{header_.e_phnum} * sizeof(Elf32_Phdr));
    // Without its sections a program would lose `tohost`, and never end.
    require_in_file(header_.e_shoff, std::uint64_t{header_.e_shnum} * sizeof(Elf32_Shdr));

    Program program;
    program.entry = static_cast<std::uint32_t>(header_.e_entry);
    program.may_be_compressed = (header_.e_flags & EF_RISCV_RVC) != 0;
    read_segments(program);
    check_entry(program);
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      read_symbols(section, program);
    }
    return program;
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    throw std::runtime_error(fmt::format("{}: {}", name_, cause));
  }
  [[noreturn]] void refuse_damaged() const {
    refuse(fmt::format("damaged ELF file ({})", elf_errmsg(-1)));
  }

  void require_in_file(std::uint64_t offset, std::uint64_t size) const {
    if (size == 0 || offset + size <= image_.size()) return;
    refuse(fmt::format("truncated ELF file: it has {} bytes and needs at least {}", image_.size(),
                       offset + size));
  }

  void check_target() const {
    if (header_.e_machine != EM_RISCV) {
      refuse(fmt::format("built for {}, not RISC-V; {}", processor_name(header_.e_machine),
                         kBuildAdvice));
    }
    const auto refuse_if = [this](bool wrong, std::string_view what) {
      if (wrong) refuse(fmt::format("{}, which this CPU cannot run; {}", what, kBuildAdvice));
    };
    refuse_if(header_.e_ident[EI_CLASS] != ELFCLASS32, "a 64-bit RISC-V program");
    refuse_if(header_.e_ident[EI_DATA] != ELFDATA2LSB, "a big-endian program");
    if (header_.e_type != ET_EXEC) refuse("not a linked, static executable");
  }

  // By default a linker maps the file's own headers just below the first section, and so below RAM
  // when that section starts it. Returns how many of the segment's first bytes are only that.
  std::uint64_t headers_below_ram(const GElf_Phdr& segment) const {
    if (segment.p_offset != 0 || segment.p_paddr >= regs::ram::kBase) return 0;
    const std::uint64_t below = regs::ram::kBase - segment.p_paddr;
    const std::uint64_t headers = header_.e_phoff + header_.e_phnum * sizeof(Elf32_Phdr);
    if (below < headers || below > segment.p_filesz) return 0;
    const bool padding = std::all_of(image_.data() + headers, image_.data() + below,
                                     [](char byte) { return byte == 0; });
    return padding ? below : 0;
  }

  void read_segments(Program& program) const {
    std::uint64_t total = 0;
    for (int index = 0; index < header_.e_phnum; ++index) {
      GElf_Phdr segment;
      if (gelf_getphdr(elf_.get(), index, &segment) == nullptr) refuse_damaged();
      if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
      require_in_file(segment.p_offset, segment.p_filesz);
      if (segment.p_filesz > segment.p_memsz) refuse("damaged ELF file (a segment overflows)");

      const std::uint64_t skipped = headers_below_ram(segment);
      const std::uint64_t start = segment.p_paddr + skipped;
      const std::uint64_t end = segment.p_paddr + segment.p_memsz;
      if (start < regs::ram::kBase || end > kRamEnd) {
        refuse(fmt::format("a segment at {:#010x}-{:#010x} lies outside RAM ({:#010x}-{:#010x})",
                           start, end - 1, regs::ram::kBase, kRamEnd - 1));
      }
      total += end - start;
      if (total > regs::ram::kSize) refuse("its segments together are larger than RAM");

      Segment loaded{static_cast<std::uint32_t>(start), std::vector<std::uint8_t>(end - start)};
      if (segment.p_filesz > skipped) {
        loaded.stored_bytes = segment.p_filesz - skipped;
        std::memcpy(loaded.bytes.data(), &image_[segment.p_offset + skipped], loaded.stored_bytes);
      }
      program.segments.push_back(std::move(loaded));
    }
  }

  void check_entry(const Program& program) const {
    if (program.segments.empty()) refuse("it has nothing to load");
    const bool loaded = std::ranges::any_of(program.segments, [&](const Segment& segment) {
      return program.entry - segment.address < segment.bytes.size();
    });
    if (loaded && program.may_be_compressed && program.entry % 4 == 2) {
      refuse(fmt::format("its entry follows a compressed instruction, and this CPU has none; {}",
                         kBuildAdvice));
    }
    if (!loaded || program.entry % 4 != 0) {
      refuse(fmt::format("its entry, {:#010x}, is not one of its instructions", program.entry));
    }
  }

  void read_symbols(Elf_Scn* section, Program& program) const {
    GElf_Shdr table;
    if (gelf_getshdr(section, &table) == nullptr) refuse_damaged();
    if (table.sh_type != SHT_SYMTAB) return;
    Elf_Data* data = elf_getdata(section, nullptr);
    if (data == nullptr) refuse_damaged();
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(data, index, &symbol) != nullptr; ++index) {
      const char* name = elf_strptr(elf_.get(), table.sh_link, symbol.st_name);
      if (name == nullptr) refuse_damaged();
      if (*name == '\0' || symbol.st_shndx == SHN_UNDEF) continue;
      // Global symbols come last, and so win over local ones of the same name.
      program.symbols[name] = static_cast<std::uint32_t>(symbol.st_value);
      note_if_code(name, symbol, program);
    }
  }

  // Names that begin with '$' only tell a disassembler what kind of bytes follow.
  void note_if_code(const char* name, const GElf_Sym& symbol, Program& program) const {
    GElf_Shdr section;
    if (*name == '$' || GELF_ST_TYPE(symbol.st_info) == STT_OBJECT ||
        gelf_getshdr(elf_getscn(elf_.get(), symbol.st_shndx), &section) == nullptr ||
        (section.sh_flags & SHF_EXECINSTR) == 0) {
      return;
    }
    const std::uint64_t end =
        symbol.st_size != 0 ? symbol.st_value + symbol.st_size : section.sh_addr + section.sh_size;
    program.code.push_back(
        {name, static_cast<std::uint32_t>(symbol.st_value), static_cast<std::uint32_t>(end)});
  }

  std::string_view name_;
  std::vector<char> image_;  // libelf wants memory that it may write
  std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
  GElf_Ehdr header_{};
};

}  // namespace

std::optional<std::uint32_t> Program::symbol(std::string_view name) const {
  const auto found = symbols.find(name);
  if (found == symbols.end()) return std::nullopt;
  return found->second;
}

Program parse_elf(std::span<const std::uint8_t> image, std::string_view name) {
  return Parser(image, name).parse();
}

Program read_elf(const std::filesystem::path& path) {
  const auto failure = [&] {
    return std::runtime_error(fmt::format("{}: {}", path.string(), std::strerror(errno)));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) throw failure();

  // A foreign file is read no further than its first block, since it may be endless.
  constexpr std::size_t kBlock = 1 << 16;
  std::vector<std::uint8_t> image;
  do {
    const std::size_t before = image.size();
    image.resize(before + kBlock);
    image.resize(before + std::fread(&image[before], 1, kBlock, file.get()));
    if (std::ferror(file.get()) != 0) throw failure();
  } while (std::feof(file.get()) == 0 && has_elf_magic(image));
  return parse_elf(image, path.string());
}

}  // namespace sim
