BANNER_PROGRAM := $(BUILD)/tests/board-programs/banner.elf
$(BANNER_PROGRAM): $(call rv_objects,tests/board/programs/banner.cpp) $(RV_RUNTIME)

$(eval $(call verilate,dvi_serialiser,rtl/board/ulx3s/dvi_serialiser.sv,--assert))
BOARD_LIBRARIES := $(call verilated,dvi_serialiser) \
    $(call objects,tests/storage/samples.cpp tests/storage/rig.cpp) $(HOST_LIB) $(ENGINE_LIB)
$(eval $(call suite,board,$(BOARD_LIBRARIES),$(VOXBEAM) $(LIBRARY) $(GAME_IMAGE) $(BANNER_PROGRAM)))
