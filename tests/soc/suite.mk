SOC_PROGRAMS := $(patsubst %,$(BUILD)/tests/soc-programs/%.elf,churn hog)
$(SOC_PROGRAMS): $(BUILD)/tests/soc-programs/%.elf: $(BUILD)/obj/rv32/tests/soc/programs/%.o \
    $(RV_RUNTIME)

SOC_LIBRARIES := $(call objects,tests/raycast/scene.cpp) $(HOST_LIB) $(ENGINE_LIB) $(RTL_MACHINE)
$(eval $(call suite,soc,$(SOC_LIBRARIES),$(SOC_PROGRAMS) $(SOC_PROGRAMS:.elf=.img) $(GAME_IMAGE) $(VOXBEAM)))
