"""Turns rtl/soc/memory_map.toml into SystemVerilog, C++, a linker script or Markdown.

Usage: memory_map.py DESCRIPTION OUTPUT. The output's name chooses what is written: see WRITERS.
"""

import sys
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

NOTICE = "Generated from rtl/soc/memory_map.toml. Edit that file, not this one."
IO_WINDOW = 0x1_0000  # the io bus gives a device 16 bits of address


@dataclass(frozen=True)
class Field:
    name: str
    lsb: int
    width: int
    doc: str

    @property
    def mask(self) -> int:
        return ((1 << self.width) - 1) << self.lsb


@dataclass(frozen=True)
class Register:
    name: str
    offset: int
    access: str
    doc: str
    fields: list[Field]
    bytes: int
    count: int
    reset: int
    saved: bool
    watch: str  # its label on the debugger's last page, if it is shown there

    @property
    def mask(self) -> int:
        return sum(field.mask for field in self.fields) or (1 << 8 * self.bytes) - 1


@dataclass(frozen=True)
class Block:
    name: str
    base: int
    size: int
    doc: str
    memory: str
    standalone: bool
    registers: list[Register]

    @property
    def watched(self) -> list[Register]:
        return [register for register in self.registers if register.watch]


@dataclass(frozen=True)
class MemoryMap:
    constants: dict[str, int]
    blocks: list[Block]

    @property
    def devices(self) -> list[Block]:
        """The blocks on the io bus. The CPU reaches writable memory by another."""
        return [block for block in self.blocks if "w" not in block.memory]

    @property
    def standalone(self) -> list[Block]:
        return [block for block in self.blocks if block.standalone]


def check_keys(name: str, entry: dict[str, Any], known: str) -> None:
    for key in entry.keys() - known.split():
        raise ValueError(f"{name} has {key!r}, which is none of: {known}")


def parse_registers(entry: dict[str, Any], width: int) -> Iterator[Register]:
    check_keys(entry["name"], entry, "name offset access doc fields axes count reset saved watch")
    fields = [Field(name, *field) for name, field in entry.get("fields", {}).items()]
    for index, suffix in enumerate(["_x", "_y", "_z"] if entry.get("axes") else [""]):
        yield Register(
            name=entry["name"] + suffix,
            offset=entry["offset"] + index * width,
            access=entry["access"],
            doc=entry.get("doc", ""),
            fields=fields,
            bytes=width,
            count=entry.get("count", 1),
            reset=entry.get("reset", 0),
            saved=entry.get("saved", entry["access"] == "rw"),
            watch=entry["watch"] + suffix.replace("_", " ") if "watch" in entry else "",
        )


def check_register(block: Block, register: Register) -> None:
    name = f"{block.name}.{register.name}"
    if register.access not in ("rw", "ro", "wo"):
        raise ValueError(f"the access of {name} must be rw, ro or wo")
    if register.offset % register.bytes:
        raise ValueError(f"the offset of {name} must be a multiple of {register.bytes}")
    if register.fields and register.mask.bit_count() != sum(f.width for f in register.fields):
        raise ValueError(f"the fields of {name} overlap")
    if register.mask >> 8 * register.bytes:
        raise ValueError(f"the fields of {name} do not fit it")
    if register.watch and (not block.standalone or register.access == "wo" or register.count > 1):
        raise ValueError(f"to be watched, {name} must be one readable word of a standalone block")


def check(memory_map: MemoryMap) -> None:
    for low, high in pairwise(sorted(memory_map.blocks, key=lambda block: block.base)):
        if low.base + low.size > high.base:
            raise ValueError(f"{high.name} overlaps {low.name}")
    for block in memory_map.devices:
        if block.base % IO_WINDOW or block.size.bit_count() != 1 or block.size > IO_WINDOW:
            raise ValueError(
                f"{block.name} needs a base that is a multiple of {IO_WINDOW:#x}, "
                "and a size that is a power of two up to that"
            )
        for register in block.registers:
            check_register(block, register)


def parse_block(name: str, entry: dict[str, Any]) -> Block:
    check_keys(name, entry, "base size doc memory byte_registers standalone registers")
    width = 1 if entry.get("byte_registers") else 4
    registers = [r for raw in entry.get("registers", []) for r in parse_registers(raw, width)]
    registers.sort(key=lambda register: register.offset)
    free = 0
    for register in registers:
        if register.offset < free:
            raise ValueError(f"{name}.{register.name} overlaps the register before it")
        free = register.offset + register.count * width
    if free > entry["size"]:
        raise ValueError(f"the registers of {name} do not fit its size")
    return Block(
        name=name,
        base=entry["base"],
        size=entry["size"],
        doc=entry["doc"],
        memory=entry.get("memory", ""),
        standalone=entry.get("standalone", False),
        registers=registers,
    )


def parse(text: str) -> MemoryMap:
    raw = tomllib.loads(text)
    blocks = [parse_block(*item) for item in raw["blocks"].items()]
    check(memory_map := MemoryMap(raw["constants"], blocks))
    return memory_map


def camel(*names: str) -> str:
    return "".join(word.capitalize() for name in names for word in name.split("_"))


def systemverilog_struct(name: str, register: Register) -> Iterator[str]:
    yield "  typedef struct packed {"
    top = 8 * register.bytes
    for field in sorted(register.fields, key=lambda field: -field.lsb):
        if gap := top - field.lsb - field.width:
            yield f"    logic [{gap - 1}:0] unused{field.lsb + field.width};"
        yield f"    logic [{field.width - 1}:0] {field.name};"
        top = field.lsb
    if top:
        yield f"    logic [{top - 1}:0] unused0;"
    yield f"  }} {name}_t;"


def systemverilog_stored_bits(block: Block) -> Iterator[str]:
    words = [r for r in block.registers if r.access == "rw" and r.bytes == 4 and r.count == 1]
    if not words:
        return
    yield f"  localparam int {camel(block.name)}StoredWords = {words[-1].offset // 4 + 1};"
    yield "  // The bits of the word at `offset` that can be written and read back."
    yield f"  function automatic logic [31:0] {block.name}_stored_bits(logic [15:0] offset);"
    yield "    case (offset)"
    for name in (camel(block.name, register.name) for register in words):
        yield f"      {name}: return {name}Mask;"
    yield "      default: return '0;"
    yield "    endcase"
    yield "  endfunction"


def systemverilog_decoding(devices: list[Block]) -> Iterator[str]:
    def by_device(values: list[str]) -> str:
        return "{" + ", ".join(reversed(values)) + "}"

    bases = by_device([f"{camel(d.name)}Base" for d in devices])
    sizes = by_device([f"{camel(d.name)}Size" for d in devices])
    read_only = by_device([f"1'b{bool(d.memory):d}" for d in devices])
    standalone = by_device([f"1'b{d.standalone:d}" for d in devices])
    yield "\n  // The io bus."
    yield f"  localparam int IoDevices = {len(devices)};"
    for number, device in enumerate(devices):
        yield f"  localparam int Io{camel(device.name)} = {number};"
    yield f"  localparam logic [IoDevices-1:0][31:0] IoBases = {bases};"
    yield f"  localparam logic [IoDevices-1:0][31:0] IoSizes = {sizes};"
    yield f"  localparam logic [IoDevices-1:0] IoReadOnly = {read_only};"
    yield f"  localparam logic [IoDevices-1:0] IoStandalone = {standalone};"


def systemverilog(memory_map: MemoryMap) -> Iterator[str]:
    yield f"// {NOTICE}"
    yield "/* verilator lint_off UNUSEDPARAM */  // each block uses only its own share"
    yield "package regs_pkg;"
    for name, value in memory_map.constants.items():
        yield f"  localparam int unsigned {camel(name)} = {value};"
    for block in memory_map.blocks:
        yield f"\n  localparam logic [31:0] {camel(block.name)}Base = 32'h{block.base:08x};"
        yield f"  localparam logic [31:0] {camel(block.name)}Size = 32'h{block.size:08x};"
        for register in block.registers:
            name = camel(block.name, register.name)
            yield f"  localparam logic [15:0] {name} = 16'h{register.offset:04x};"
            yield f"  localparam logic [31:0] {name}Mask = 32'h{register.mask:08x};"
            yield f"  localparam logic [31:0] {name}Reset = 32'h{register.reset:08x};"
            if register.fields:
                yield from systemverilog_struct(f"{block.name}_{register.name}", register)
        yield from systemverilog_stored_bits(block)
    yield from systemverilog_decoding(memory_map.devices)
    yield "endpackage"
    yield "/* verilator lint_on UNUSEDPARAM */"


STANDALONE_PORTS = """\
// The blocks that need nothing but the io bus, and the debugger's links to their registers.
module standalone_devices (
  /* verilator lint_off UNUSEDSIGNAL */  // each block uses only its own share
  input  logic                clk_i,
  input  logic                rst_i,
  input  io_pkg::io_request_t io_i[regs_pkg::IoDevices],
  input  text_pkg::link_t     link_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]         io_rdata_o[regs_pkg::IoDevices],  // 0 for the other blocks
  output logic [31:0]         link_value_o  // at once; 0 for the other links
);"""


def systemverilog_standalone(memory_map: MemoryMap) -> Iterator[str]:
    yield f"// {NOTICE}"
    yield STANDALONE_PORTS
    for block in memory_map.devices:
        number = f"regs_pkg::Io{camel(block.name)}"
        if not block.standalone:
            yield f"  assign io_rdata_o[{number}] = '0;"
            continue
        ports = [".clk_i", ".rst_i", f".io_i(io_i[{number}])", f".io_rdata_o(io_rdata_o[{number}])"]
        for register in block.watched:
            yield f"  logic [{8 * register.bytes - 1}:0] {block.name}_{register.name};"
            ports.append(f".{register.name}_o({block.name}_{register.name})")
        yield f"  {block.name} {block.name} ({', '.join(ports)});"
    yield "\n  always_comb begin"
    yield "    link_value_o = '0;"
    for block in memory_map.standalone:
        for register in block.watched:
            link = f"debugger_pages_pkg::Link{camel(block.name, register.name)}"
            yield f"    if (link_i == {link}) link_value_o = 32'({block.name}_{register.name});"
    yield "  end"
    yield "endmodule"


CPP_PROLOGUE = """#pragma once

#include <cstdint>

namespace regs {

struct Field {
  unsigned lsb;
  std::uint32_t mask;
  // The field's value within a register's word.
  constexpr std::uint32_t get(std::uint32_t word) const { return (word & mask) >> lsb; }
  // The word that holds `value` in this field and 0 elsewhere.
  constexpr std::uint32_t put(std::uint32_t value) const { return (value << lsb) & mask; }
};

struct Register {
  const char* name;
  std::uint32_t address;
  unsigned bytes;  // of each element
  unsigned count;
  std::uint32_t mask;  // the bits that exist
  std::uint32_t reset;
  bool writable;
  bool saved;  // a snapshot carries it
};
"""


def cpp(memory_map: MemoryMap) -> Iterator[str]:
    yield f"// {NOTICE}"
    yield CPP_PROLOGUE
    for name, value in memory_map.constants.items():
        yield f"inline constexpr std::uint32_t k{camel(name)} = {value};"
    table = []
    for block in memory_map.blocks:
        yield f"\nnamespace {block.name} {{"
        yield f"inline constexpr std::uint32_t kBase = {block.base:#010x};"
        yield f"inline constexpr std::uint32_t kSize = {block.size:#010x};"
        for r in block.registers:
            address = f"{block.base + r.offset:#010x}"
            yield f"inline constexpr std::uint32_t k{camel(r.name)} = {address};"
            for f in r.fields:
                yield f"inline constexpr Field k{camel(r.name, f.name)}{{{f.lsb}, {f.mask:#x}}};"
            flags = f"{r.access != 'ro'}, {r.saved}".lower()
            table.append(
                f'    {{"{block.name}.{r.name}", {address}, {r.bytes}, {r.count}, '
                f"{r.mask:#x}, {r.reset:#x}, {flags}}},"
            )
        yield f"}}  // namespace {block.name}"
    yield "\ninline constexpr Register kRegisters[] = {"
    yield from table
    yield "};\n\n}  // namespace regs"


def cpp_devices(memory_map: MemoryMap) -> Iterator[str]:
    yield f"// {NOTICE}"
    yield "#pragma once\n"
    for header in ("gen/debugger_pages.hpp", "gen/regs.hpp", "sim/model/display/page_model.hpp"):
        yield f'#include "{header}"'
    for block in memory_map.standalone:
        yield f'#include "sim/fast/{block.name}.hpp"'
    yield "\nnamespace sim::fast {\n\nstruct StandaloneDevices {"
    for block in memory_map.standalone:
        yield f"  {camel(block.name)} {block.name};"
    yield "\n  void for_each_standalone([[maybe_unused]] auto visit) {"
    for block in memory_map.standalone:
        yield f"    visit({block.name});"
    yield "  }\n\n  void link_watched([[maybe_unused]] display::Links& links) {"
    for block in memory_map.standalone:
        for register in block.watched:
            link = f"debugger_pages::kLink{camel(block.name, register.name)}"
            address = f"regs::{block.name}::k{camel(register.name)}"
            yield f"    links[{link}] = {block.name}.read({address});"
    yield "  }\n};\n"
    yield "// Calls visit(name, base, size, device) for each block, with its namesake in `devices`."
    yield "void for_each_register_block(auto& devices, auto visit) {"
    for b in memory_map.devices:
        if not b.memory:
            yield f'  visit("{b.name}", {b.base:#010x}U, {b.size:#x}U, devices.{b.name});'
    yield "}\n\n}  // namespace sim::fast"


def page_lines(memory_map: MemoryMap) -> Iterator[str]:
    yield f"; {NOTICE}"
    for block in memory_map.standalone:
        for register in block.watched:
            field = f"{block.name}_{register.name}:0{2 * register.bytes}x"
            yield f"|\n| {{cyan}}{register.watch:18} {{{field}}}"


def linker(memory_map: MemoryMap) -> Iterator[str]:
    yield f"/* {NOTICE} */"
    for name, value in memory_map.constants.items():
        yield f"PROVIDE({name} = {value:#x});"
    yield "MEMORY {"
    for b in memory_map.blocks:
        if b.memory:
            yield f"  {b.name} ({b.memory}) : ORIGIN = {b.base:#010x}, LENGTH = {b.size:#x}"
    yield "}"


def markdown_rows(register: Register) -> Iterator[str]:
    name = register.name + (f"[{register.count}]" if register.count > 1 else "")
    reset = f" (resets to {register.reset:#x})" if register.reset else ""
    parts = [register.doc + reset] if register.doc else []
    for field in register.fields:
        bits = f"{field.lsb + field.width - 1}:{field.lsb}" if field.width > 1 else field.lsb
        parts.append(f"[{bits}] `{field.name}`: {field.doc}")
    yield f"| {register.offset:#04x} | `{name}` | {register.access} | {'<br>'.join(parts)} |"


def markdown(memory_map: MemoryMap) -> Iterator[str]:
    yield f"<!-- {NOTICE} -->"
    yield "# Registers\n"
    yield "Bits outside every field read as 0. A register resets to 0 unless its row says so."
    yield "[memory.md](../design/memory.md) says what the firmware keeps where in the SDRAM.\n"
    yield "| Address | Size | Block | |\n|---|---|---|---|"
    for b in memory_map.blocks:
        yield f"| {b.base:#010x} | {b.size // 1024} KiB | `{b.name}` | {b.doc} |"
    for block in memory_map.blocks:
        if block.registers:
            bits = 8 * block.registers[0].bytes
            yield f"\n## {block.name}\n\n{bits}-bit registers at {block.base:#010x}.\n"
            yield "| Offset | Register | Access | Meaning |\n|---|---|---|---|"
            for register in block.registers:
                yield from markdown_rows(register)


WRITERS: dict[str, Callable[[MemoryMap], Iterator[str]]] = {
    "regs_pkg.sv": systemverilog,
    "standalone_devices.sv": systemverilog_standalone,
    "regs.hpp": cpp,
    "devices.hpp": cpp_devices,
    "watched_registers.txt": page_lines,
    "memory.ld": linker,
    "registers.md": markdown,
}


def main() -> None:
    description, output = map(Path, sys.argv[1:])
    try:
        memory_map = parse(description.read_text())
    except KeyError as key:
        sys.exit(f"{description}: an entry lacks {key}")
    except ValueError as error:
        sys.exit(f"{description}: {error}")
    output.write_text("\n".join(WRITERS[output.name](memory_map)) + "\n")


if __name__ == "__main__":
    main()
