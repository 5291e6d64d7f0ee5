BOARD_PROGRAMS := $(patsubst %,$(BUILD)/tests/board-programs/%.elf,banner hanging)
$(BOARD_PROGRAMS): $(BUILD)/tests/board-programs/%.elf: \
    $(call rv_objects,tests/board/programs/%.cpp) $(RV_RUNTIME)

$(eval $(call verilate,dvi_serialiser,rtl/board/ecp5/dvi_serialiser.sv,--assert))
$(eval $(call verilate,stand_ins,tests/board/stand_ins_harness.sv,$$(GOWIN_FLAGS)))
$(call verilated,stand_ins): $$(GOWIN_SOURCES)
ECP5_MULTIPLIER := rtl/tech/ecp5/multiplier.sv tests/netlist/MULT18X18D.sv
$(eval $(call verilate,ecp5_multipliers,tests/board/ecp5_multipliers_harness.sv,-Wno-lint $(ECP5_MULTIPLIER)))
$(call verilated,ecp5_multipliers): $(ECP5_MULTIPLIER)
BOARD_LIBRARIES := $(call verilated,dvi_serialiser stand_ins ecp5_multipliers) \
    $(call objects,$(filter-out %/main.cpp %/problem.cpp,$(call sources_in,tools/fpga/placer))) \
    $(call objects,$(addprefix tools/fpga/router/,fabric.cpp lookahead.cpp negotiation.cpp search.cpp)) \
    $(call objects,tests/storage/samples.cpp tests/storage/rig.cpp) $(HOST_LIB) $(ENGINE_LIB) \
    $(RTL_MACHINE)
$(eval $(call suite,board,$(BOARD_LIBRARIES),$(VOXBEAM) $(LIBRARY) $(GAME_IMAGE) $(BOARD_PROGRAMS) \
    $(SDK_FILES)))
