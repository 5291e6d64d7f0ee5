# The ULX3S with an LFE5U-85F.
FAMILY := ecp5
BOARD_TOP := ulx3s
BOARD_PARAMETERS := Lanes=6 Effects=$(EFFECTS) CacheBytes=16384
NEXTPNR_FLAGS := --85k --package CABGA381 --speed 6
SEED := 1
LOADER_BOARD := ulx3s
IDCODE := 0x41113043
# The most cells that synthesis may give, about 5% above what it does.
BUDGET := LUT4=24000 CCU2C=3800 TRELLIS_DPR16X4=855 TRELLIS_FF=51200 DP16KD=155 MULT18X18D=116
