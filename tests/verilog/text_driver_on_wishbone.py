"""voxbeam_text_driver_wb, with the pages of examples/counter."""

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge
from wishbone import Design, Registers, power_up

LATENCY, SAMPLE_CYCLES = 6, 200
COLUMNS, CELLS = 100, 6000
COUNT, STATE, CONTROL = 0x8000, 0x8004, 0xC000
SHOW_PAGE = 1
COLUMN, HEX_ROW, STATE_ROW = 45, 28, 32  # of the page's fields
YELLOW_ON_NIGHT, YELLOW = 0x1800, 0xFCDC58  # the colours in which it shows values


async def start(design: Design) -> Registers:
    design.blank_i.value = 0
    design.x_i.value = 0
    design.y_i.value = 0
    return await power_up(design, design.clk_pix_i, design.rst_i)


async def blank(design: Design) -> None:
    for level in (1, 0):
        await FallingEdge(design.clk_pix_i)
        design.blank_i.value = level
    await ClockCycles(design.clk_i, SAMPLE_CYCLES)


async def ink(design: Design, column: int, row: int) -> list[bool]:
    """Which pixels of four cells are yellow."""
    pixels = []
    for index in range(32 * 8 + LATENCY):
        await FallingEdge(design.clk_pix_i)
        pixels.append(design.rgb_o.value == YELLOW)
        design.x_i.value = 8 * column + index % 32
        design.y_i.value = 8 * row + index // 32 % 8
    return pixels[LATENCY:]


async def ink_of(design: Design, registers: Registers, text: str) -> list[bool]:
    """Of that text in the layer's top left corner."""
    await registers.write({4 * n: YELLOW_ON_NIGHT | ord(letter) for n, letter in enumerate(text)})
    pixels = await ink(design, 0, 0)
    assert any(pixels)
    return pixels


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def keeps_what_is_written_and_nothing_else(design: Design) -> None:
    registers = await start(design)
    kept = {0: 0x1241, 4 * (CELLS - 1): 0xFFFF, COUNT: 0xDEAD_BEEF, 0x83FC: 7, CONTROL: 0x3E}
    nowhere = {4 * CELLS: 1, 0x8400: 2, CONTROL + 4: 3}
    await registers.write(kept | nowhere)
    assert await registers.read(*kept, *nowhere) == [*kept.values(), 0, 0, 0]


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def shows_a_cell_in_its_place(design: Design) -> None:
    registers = await start(design)
    await registers.write({4 * (50 * COLUMNS + 90): YELLOW_ON_NIGHT | ord("Q")}, idle=3)
    assert await ink(design, 90, 50) == await ink_of(design, registers, "Q   ")
    assert await ink(design, 90, 50) != await ink_of(design, registers, "O   ")
    assert not any(await ink(design, 90, 51))
    assert design.opaque_o.value == 0


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def shows_the_links_from_the_next_blank(design: Design) -> None:
    registers = await start(design)
    await registers.write({COUNT: 0xBEEF, STATE: 2, CONTROL: SHOW_PAGE})
    assert not any(await ink(design, COLUMN, HEX_ROW))
    await blank(design)
    assert await ink(design, COLUMN, STATE_ROW) == await ink_of(design, registers, "fall")
    await registers.write({COUNT: 0x0123})
    assert await ink(design, COLUMN, HEX_ROW) == await ink_of(design, registers, "beef")
    await blank(design)
    assert await ink(design, COLUMN, HEX_ROW) == await ink_of(design, registers, "0123")
