# The RTL machine. A program that uses it links $(RTL_MACHINE) and $(SIM_LIB).

SOC_FLAGS := --x-assign fast -GEffects=$(EFFECTS)
$(eval $(call verilate,soc,sim/rtl/soc_harness.sv,$(SOC_FLAGS)))
# The model is one long run of straight code, so the smallest is also the fastest.
$(call verilated,soc): VERILATED_OPTIMIZE := -Os

# Tracing keeps signals that Verilator would optimise away, so waveforms come from a second model.
$(eval $(call verilate,soc_traced,sim/rtl/soc_harness.sv,$(SOC_FLAGS) $(TRACE_FLAGS)))
$(call verilated,soc_traced): VERILATED_OPTIMIZE := -O0
$(eval $(call embed,sim/rtl/waves.cpp,LAYOUT_FILE,sim/rtl/soc.gtkw))

$(call verilated,soc soc_traced): $(EFFECTS_SETTING)
RTL_MACHINE_OBJECTS := $(call objects,$(call sources_in,sim/rtl))
$(RTL_MACHINE_OBJECTS): $(call verilated,soc soc_traced)
RTL_MACHINE := $(RTL_MACHINE_OBJECTS) $(call verilated,soc soc_traced) $(VERILATOR_RUNTIME)
