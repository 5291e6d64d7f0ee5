$(BUILD)/tests/docs: TEST_LDLIBS += -lcmark
$(eval $(call suite,docs,,$(VOXBEAM) $(LIBRARY) $(GAME_IMAGE) $(SKETCH_ELF) $(RAY_ELF) $(SDK_FILES)))
LONG_NEEDS += fpga-tools
