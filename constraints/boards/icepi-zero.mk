# The IcePi Zero with an LFE5U-25F: the ULX3S 25F's design, with two buttons, two USB sockets and no LCD.
include constraints/boards/ulx3s-25f.mk
BOARD_TOP := icepi_zero
BOARD_PARAMETERS += FewButtons=1 UsbSockets=2
NEXTPNR_FLAGS := --25k --package CABGA256 --speed 6
SEED := 1
LOADER_BOARD := icepi-zero
