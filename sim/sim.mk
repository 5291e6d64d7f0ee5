# The block models, the device models and the two machines.

# Everything but the RTL machine, which needs the whole SoC to be Verilated first.
SIM_LIB := $(BUILD)/lib/sim.a
$(SIM_LIB): $(call objects,$(filter-out sim/rtl/%,$(call sources_in,sim)))
SIM_LDLIBS := -lsystemc -lfmt -lelf -pthread

# Its vectors pass only between inlined functions, so their calling convention does not matter.
$(BUILD)/obj/sim/raycast/%.o: WARNINGS += -Wno-psabi

-include sim/rtl/rtl_machine.mk
