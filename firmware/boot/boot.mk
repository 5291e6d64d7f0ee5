# The boot ROM, and the flash image that it loads: $(BUILD)/NAME.img is made from NAME.elf.

BOOT_ELF := $(BUILD)/firmware/boot.elf
GAME_IMAGE := $(GAME_ELF:.elf=.img)
BOOT_BINARY := $(BOOT_ELF:.elf=.bin)
BOOT_ROM_PACKAGE := $(GEN)/boot_rom_pkg.sv
RTL_GENERATED += $(BOOT_ROM_PACKAGE)

BOOT_OBJECTS := $(call rv_objects,firmware/boot/start.S $(call sources_in,firmware/boot))
$(BOOT_ELF): $(BOOT_OBJECTS) firmware/boot/boot.ld
# The ROM is part of the bitstream, so the firmware's own options must not reach it.
$(BOOT_OBJECTS): override RV_OPTIMIZE := -Os
$(call rv_objects,firmware/boot/flash.cpp): override RV_OPTIMIZE := -O2
# With no register to preserve, this file needs no stack, and fails to compile if it would.
$(call rv_objects,firmware/boot/bring_up.cpp): RV_CXXFLAGS += -Wstack-usage=0 \
    $(foreach number,1 2 3 4 5 6 7 8 9 10 11,-fcall-used-s$(number))

all firmware: $(GAME_IMAGE)

$(BUILD)/%.bin: $(BUILD)/%.elf
	$(Q)$(RV_OBJCOPY) -O binary $< $@

$(BOOT_ROM_PACKAGE): firmware/boot/rom_package.py $(BOOT_BINARY)
	$(call say,PACK)
	$(Q)$(PYTHON) $^ $@

PACK_IMAGE := $(BUILD)/tools/pack_image
$(PACK_IMAGE): $(call objects,tools/pack_image.cpp host/board/image_packing.cpp sim/elf.cpp)
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $^ -lfmt -lelf -llz4 -o $@

$(BUILD)/%.img: $(PACK_IMAGE) $(BUILD)/%.elf
	$(call say,PACK)
	$(Q)$^ $@
