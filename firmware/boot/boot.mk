# The boot ROM, and the flash image that it loads: $(BUILD)/NAME.img is made from NAME.elf.

BOOT_ELF := $(BUILD)/firmware/boot.elf
GAME_IMAGE := $(GAME_ELF:.elf=.img)
BOOT_BINARY := $(BOOT_ELF:.elf=.bin)
BOOT_ROM_PACKAGE := $(GEN)/boot_rom_pkg.sv
RTL_GENERATED += $(BOOT_ROM_PACKAGE)

$(BOOT_ELF): $(call rv_objects,firmware/boot/start.S $(call sources_in,firmware/boot)) \
    $(RV_DRIVERS) firmware/boot/boot.ld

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
