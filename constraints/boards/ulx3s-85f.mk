# The ULX3S with an LFE5U-85F.
FAMILY := ecp5
BOARD_TOP := ulx3s
BOARD_PARAMETERS := Lanes=6 Effects=$(EFFECTS) CacheBytes=16384
NEXTPNR_FLAGS := --85k --package CABGA381 --speed 6 --placer static
SEED := 3
LOADER_BOARD := ulx3s
