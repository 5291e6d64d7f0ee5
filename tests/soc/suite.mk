SOC_PROGRAMS := $(patsubst %,$(BUILD)/tests/soc-programs/%.elf,churn hog)
$(SOC_PROGRAMS): $(BUILD)/tests/soc-programs/%.elf: $(BUILD)/obj/rv32/tests/soc/programs/%.o \
    $(RV_RUNTIME)

$(eval $(call suite,soc,$(HOST_LIB) $(ENGINE_LIB) $(RTL_MACHINE),$(SOC_PROGRAMS) $(GAME_IMAGE)))
