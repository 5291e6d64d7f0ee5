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
.SECONDARY: $(GAME_ELF:.elf=.bin)

$(BUILD)/%.bin: $(BUILD)/%.elf
	$(Q)$(RV_OBJCOPY) -O binary $< $@

PACK_INPUTS := firmware/boot/pack.py rtl/soc/memory_map.toml
define pack
$(call say,PACK)
$(Q)$(PYTHON) $^ $@
endef

$(BUILD)/%.img: $(PACK_INPUTS) $(BUILD)/%.elf $(BUILD)/%.bin
	$(pack)

$(BOOT_ROM_PACKAGE): $(PACK_INPUTS) $(BOOT_ELF) $(BOOT_BINARY)
	$(pack)
