# The ULX3S with an LFE5U-45F. It has all of the 85F's lanes, and no room for the effects.
FAMILY := ecp5
BOARD_TOP := ulx3s
BOARD_PARAMETERS := Lanes=6 CacheBytes=8192
NEXTPNR_FLAGS := --45k --package CABGA381 --speed 6
SEED := 1
LOADER_BOARD := ulx3s
IDCODE := 0x41112043
