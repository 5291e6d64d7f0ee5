# The RTL machine. A program that uses it links $(RTL_MACHINE) and $(SIM_LIB).

soc_flags = --assert --x-assign fast $($1_PARAMETERS:%=-G%)
SOC_FLAGS := $(call soc_flags,$(DEFAULT_BOARD))
$(foreach board,$(BOARDS),$(if $(filter $(call soc_of,$(board)),$(VERILATED_MODELS)),,\
    $(eval $(call verilate,$(call soc_of,$(board)),sim/rtl/soc_harness.sv,$(call soc_flags,$(board))))))
# A model is one long run of straight code, so the smallest is also the fastest.
$(call verilated,$(SOCS)): VERILATED_OPTIMIZE := -Os

# Tracing keeps signals that Verilator would optimise away, so waveforms come from a second model.
$(eval $(call verilate,soc_traced,sim/rtl/soc_harness.sv,$(SOC_FLAGS) $(TRACE_FLAGS)))
$(call verilated,soc_traced): VERILATED_OPTIMIZE := -O0
$(eval $(call embed,sim/rtl/waves.cpp,LAYOUT_FILE,sim/rtl/soc.gtkw))

SOC_LIST := $(GEN)/socs.hpp
$(SOC_LIST): $(BOARD_LIST)
	$(Q)printf '#include "%s"\n' $(foreach soc,$(SOCS),$(soc)/V$(soc).h) >$@
	$(Q)echo '#define FOR_EACH_SOC(X) $(foreach soc,$(SOCS),X(V$(soc)))' >>$@

SOC_MODELS := $(call verilated,$(SOCS) soc_traced)
$(call verilated,soc soc_traced): $(GEN)/soc.settings
$(GEN)/soc.settings: SETTING := $(SOC_FLAGS)
RTL_MACHINE_OBJECTS := $(call objects,$(call sources_in,sim/rtl))
$(RTL_MACHINE_OBJECTS): $(SOC_MODELS) $(SOC_LIST)
RTL_MACHINE := $(RTL_MACHINE_OBJECTS) $(SOC_MODELS) $(VERILATOR_RUNTIME)
