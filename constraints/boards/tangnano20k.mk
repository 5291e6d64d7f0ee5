# The Tang Nano 20K, whose GW2AR-18 has 8 MiB of SDRAM in its package. One lane fills it. Of the effects it
# has plain light, which is bit 10.
FAMILY := gowin
BOARD_TOP := tangnano20k
BOARD_PARAMETERS := Lanes=1 Effects=1 Without=7167 CacheBytes=4096 Compact=1 FewButtons=1 RayHz=64800000 \
    UsbSockets=0 Sound=0 Pad=1 SdramRowBits=11 SdramColumnBits=8 SdramDataBits=32
# A RAM takes eight LUTs, and a flip-flop with no logic before it takes one.
FLIP_FLOPS_PER_RAM := 8
MEMORIES_IN_BLOCKS := soc.raycaster.finished.queue.g_shallow.queue.words \
    soc.raycaster.setup.queue.rays.words \
    soc.peripherals.uart.receive_queue.words
GOWIN_FAMILY := GW2A-18C
NEXTPNR_FLAGS := --device GW2AR-LV18QN88C8/I7
SEED := 1
LOADER_BOARD := tangnano20k
IDCODE := 0x0000081b
