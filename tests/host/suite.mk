HOST_PROGRAMS := $(patsubst %,$(BUILD)/tests/host-programs/%.elf,greet crash)
$(HOST_PROGRAMS): $(BUILD)/tests/host-programs/%.elf: \
    $(call rv_objects,tests/host/programs/%.cpp) $(RV_RUNTIME)

$(eval $(call suite,host,$(HOST_LIB) $(ENGINE_LIB),$(VOXBEAM) $(HOST_PROGRAMS) $(ELF_VARIANTS)))
