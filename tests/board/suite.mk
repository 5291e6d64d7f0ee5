BANNER_PROGRAM := $(BUILD)/tests/board-programs/banner.elf
$(BANNER_PROGRAM): $(call rv_objects,tests/board/programs/banner.cpp) $(RV_RUNTIME)

$(eval $(call verilate,dvi_serialiser,rtl/board/ulx3s/dvi_serialiser.sv,--assert))
$(eval $(call verilate,stand_ins,tests/board/stand_ins_harness.sv,$$(GOWIN_FLAGS)))
$(call verilated,stand_ins): $$(GOWIN_SOURCES)
BOARD_LIBRARIES := $(call verilated,dvi_serialiser stand_ins) $(call objects,$(filter-out %/main.cpp %/problem.cpp,$(call sources_in,tools/placer))) \
    $(call objects,tests/storage/samples.cpp tests/storage/rig.cpp) $(HOST_LIB) $(ENGINE_LIB)
$(eval $(call suite,board,$(BOARD_LIBRARIES),$(VOXBEAM) $(LIBRARY) $(GAME_IMAGE) $(BANNER_PROGRAM)))
