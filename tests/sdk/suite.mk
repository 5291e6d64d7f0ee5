SDK_PROGRAMS := $(patsubst tests/sdk/programs/%.cpp,$(BUILD)/tests/sdk-programs/%.elf, \
    $(wildcard tests/sdk/programs/*.cpp))
$(SDK_PROGRAMS): $(BUILD)/tests/sdk-programs/%.elf: $(call rv_objects,tests/sdk/programs/%.cpp) \
    $(BUILD)/firmware/libvoxbeam.a firmware/runtime/program.ld
$(SDK_PROGRAMS): private RV_LDFLAGS += $(LISTENING)

# With picolibc's own start-up code, layout and semihosting, and nothing of ours.
SEMIHOSTED := $(BUILD)/tests/sdk-programs/semihosted.elf
$(SEMIHOSTED): tests/sdk/programs/semihosted.c
	$(call say,RV-LINK)
	$(Q)$(RV_PREFIX)gcc $(RV_ARCH) --oslib=semihost --crt0=semihost -g -Og $(WARNINGS) $< -o $@ \
	    -Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=1M,--defsym=__ram=0x80100000

$(eval $(call suite,sdk,,$(VOXBEAM) $(LIBRARY) $(GAME_IMAGE) $(SDK_FILES) $(SDK_PROGRAMS) \
    $(SEMIHOSTED) $(ELF_VARIANTS)))
