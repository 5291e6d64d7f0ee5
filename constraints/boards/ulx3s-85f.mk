# The ULX3S with an LFE5U-85F.
FAMILY := ecp5
BOARD_TOP := ulx3s
BOARD_PARAMETERS := Lanes=9 Effects=$(EFFECTS) Pace=1 Rings=6 CacheBytes=32768
NEXTPNR_FLAGS := --85k --package CABGA381 --speed 6
SEED := 1
LOADER_BOARD := ulx3s
IDCODE := 0x41113043
# The most cells that synthesis may give, about 5% above what it does.
BUDGET := LUT4=39500 CCU2C=6150 TRELLIS_DPR16X4=1860 TRELLIS_FF=74000 DP16KD=205 MULT18X18D=153
