# The RTL machine. A program that uses it links $(RTL_MACHINE) and $(SIM_LIB).

$(eval $(call verilate,soc,sim/rtl/soc_harness.sv,--x-assign fast))
$(call verilated,soc): VERILATED_OPTIMIZE := -O2

RTL_MACHINE_OBJECTS := $(call objects,$(call sources_in,sim/rtl))
$(RTL_MACHINE_OBJECTS): $(call verilated,soc)
RTL_MACHINE := $(RTL_MACHINE_OBJECTS) $(call verilated,soc) $(VERILATOR_RUNTIME)
