# The ULX3S with an LFE5U-25F. It has no room for the effects.
FAMILY := ecp5
BOARD_TOP := ulx3s
BOARD_PARAMETERS := Lanes=2 CacheBytes=4096
NEXTPNR_FLAGS := --25k --package CABGA381 --speed 6
SEED := 1
LOADER_BOARD := ulx3s
IDCODE := 0x41111043
