MUTE_PROGRAM := $(BUILD)/tests/game-programs/mute.elf
$(MUTE_PROGRAM): $(call rv_objects,tests/game/programs/mute.cpp) $(RV_RUNTIME)

GAME_LIBRARIES := $(HOST_LIB) $(ENGINE_LIB) $(RTL_MACHINE)
$(eval $(call suite,game,$(GAME_LIBRARIES),$(VOXBEAM) $(GAME_IMAGE) $(MUTE_PROGRAM) $(SKETCH_ELF)))
