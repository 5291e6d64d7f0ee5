MUTE_PROGRAM := $(BUILD)/tests/game-programs/mute.elf
$(MUTE_PROGRAM): $(call rv_objects,tests/game/programs/mute.cpp) $(RV_RUNTIME)

GAME_LIBRARIES := $(call objects,tools/path_tracer/path_tracer.cpp) $(HOST_LIB) $(ENGINE_LIB) $(RTL_MACHINE)
$(eval $(call suite,game,$(GAME_LIBRARIES),$(VOXBEAM) $(GAME_IMAGE) $(MUTE_PROGRAM) $(SKETCH_ELF)))
