# The ULX3S with an LFE5U-85F.
FAMILY := ecp5
BOARD_TOP := ulx3s
BOARD_PARAMETERS := Lanes=6 Effects=$(EFFECTS) CacheBytes=16384
NEXTPNR_FLAGS := --85k --package CABGA381 --speed 6 --placer static
SEED := 3
LOADER_BOARD := ulx3s
IDCODE := 0x41113043
# The most cells that synthesis may give, about 5% above what it does. Its timing has little to spare.
BUDGET := LUT4=22200 CCU2C=3600 TRELLIS_DPR16X4=830 TRELLIS_FF=46400 DP16KD=148 MULT18X18D=114
