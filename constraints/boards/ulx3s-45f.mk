# The ULX3S with an LFE5U-45F. It has every effect but shadows and normals: bits 6, 7 and 12.
FAMILY := ecp5
BOARD_TOP := ulx3s
BOARD_PARAMETERS := Lanes=4 Effects=1 Without=4288 CacheBytes=8192
# Its flip-flops would else be too many to place well.
FLIP_FLOPS_PER_RAM := 12
NEXTPNR_FLAGS := --45k --package CABGA381 --speed 6
SEED := 1
LOADER_BOARD := ulx3s
IDCODE := 0x41112043
