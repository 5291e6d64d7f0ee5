"""voxbeam_raycaster_wb draws a red plain under a blue sky, into a memory that makes it wait."""

import random

import cocotb
from cocotb.triggers import FallingEdge
from wishbone import Design, power_up

WIDTH, HEIGHT = 32, 8  # half of what suite.mk builds it for
COMMAND, STATUS, TARGET, HORIZON, HITS = 0x00, 0x04, 0x0C, 0x58, 0xD0
REGIONS, CHUNKS, TABLE, COLOURS, PICTURE, BRICKS = (n << 20 for n in (0, 1, 2, 3, 4, 16))
RED, GREEN, BLUE = 0xF800, 0x07E0, 0x001F
UNDITHERED = 0xE71C  # speckle and dither touch each channel's lowest bits
INCREMENTING, END_OF_BURST = 0b010, 0b111

# The eye is a block above the ground. The top row looks up by 7/16, and each row by 1/8 less.
SCENE = {
    TARGET: PICTURE,
    **{0x10: 10 << 16, 0x14: 65 << 16, 0x18: 10 << 16},
    **{0x24: 7 << 26, 0x28: 1 << 30, 0x30: 1 << 24, 0x44: -(1 << 27)},
    **{0x50: 1 << 16 | 100, HORIZON: 0xFF, 0x5C: 0xFF, 0x64: 0xFFFF},
    **{0x70: REGIONS, 0x74: CHUNKS, 0x78: BRICKS, 0x7C: TABLE, 0x80: COLOURS},
}


def world(address: int) -> int:
    """As docs/design/window.md lays it out: air from y = 64 up, and blocks of type 1 below."""
    return {
        REGIONS: 0 if address & 0x100 else 0xFFFF_FFFF,
        CHUNKS: 0x5555_5555,
        TABLE: 0x0001_0000,
        COLOURS: GREEN << 16 | RED if address == COLOURS + 8 else 0,
    }.get(address & ~0xF_FFFF, 0)


async def memory(design: Design, stored: dict[int, int], waits: float) -> None:
    """A slave that holds the master to Wishbone's rules."""
    held = None
    beat = 0
    while True:
        await FallingEdge(design.clk_ray_i)
        design.mem_ack_i.value = 0
        if not (design.mem_cyc_o.value and design.mem_stb_o.value):
            assert held is None and beat == 0, "it gave up a burst"
            continue
        address, writes = 4 * design.mem_adr_o.value.to_unsigned(), bool(design.mem_we_o.value)
        data = design.mem_dat_o.value.to_unsigned() if writes else None
        assert held in (None, (address, data)), "it changed an access before the acknowledgement"
        assert address // 4 % 4 == beat and design.mem_sel_o.value == 0xF
        assert design.mem_cti_o.value == (END_OF_BURST if beat == 3 else INCREMENTING)
        held = (address, data)
        if random.random() < waits:
            continue
        if data is not None:
            assert address not in stored
            stored[address] = data
        design.mem_dat_i.value = world(address)
        design.mem_ack_i.value = 1
        held, beat = None, (beat + 1) % 4


@cocotb.test(timeout_time=1, timeout_unit="ms")
@cocotb.parametrize(waits=[0, 0.6])
async def draws_a_whole_frame(design: Design, waits: float) -> None:
    design.mem_ack_i.value = 0
    design.mem_dat_i.value = 0
    registers = await power_up(design, design.clk_ray_i, design.rst_i, design.rst_ray_i)
    stored: dict[int, int] = {}
    cocotb.start_soon(memory(design, stored, waits))

    await registers.write(SCENE, idle=0 if waits == 0 else 2)
    assert await registers.read(TARGET, HORIZON, 0x1000, STATUS) == [PICTURE, 0xFF, 0, 0]
    await registers.write({COMMAND: 1})
    assert await registers.read(STATUS) == [1] and design.idle_o.value == 0
    while await registers.read(STATUS) != [0]:
        pass

    assert design.idle_o.value == 1
    assert sorted(stored) == list(range(PICTURE, PICTURE + 2 * WIDTH * HEIGHT, 4))
    for address, pair in stored.items():
        colour = BLUE if (address - PICTURE) // (2 * WIDTH) < HEIGHT // 2 else RED
        assert [(pixel ^ colour) & UNDITHERED for pixel in (pair & 0xFFFF, pair >> 16)] == [0, 0]
    assert await registers.read(HITS) == [WIDTH * HEIGHT // 2]
