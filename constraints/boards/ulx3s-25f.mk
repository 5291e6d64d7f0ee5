# The ULX3S with an LFE5U-25F. Of the effects it has water, custom blocks, boxes and plain light: bits 2, 3, 9 and 10.
FAMILY := ecp5
BOARD_TOP := ulx3s
BOARD_PARAMETERS := Lanes=2 Effects=1 Without=6643 CacheBytes=4096
# Its flip-flops would else be too many to place well.
FLIP_FLOPS_PER_RAM := 16
NEXTPNR_FLAGS := --25k --package CABGA381 --speed 6
SEED := 1
LOADER_BOARD := ulx3s
IDCODE := 0x41111043
