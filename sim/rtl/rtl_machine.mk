# The RTL machine. A program that uses it links $(RTL_MACHINE) and $(SIM_LIB).

soc_flags = --assert --x-assign fast $($1_PARAMETERS:%=-G%)
SOC_FLAGS := $(call soc_flags,$(DEFAULT_BOARD))
# $(call verilate_soc,NAME,FLAGS) makes NAME, and NAME_mixed with another raycaster.
verilate_soc = $(eval $(call verilate,$1,sim/rtl/soc_harness.sv,$2)) \
    $(eval $(call verilate,$1_mixed,sim/rtl/soc_harness.sv,$2 -y sim/rtl/mixed)) \
    $(eval $(call verilated,$1_mixed): sim/rtl/mixed/raycaster.sv)
and_mixed = $1 $(1:%=%_mixed)

$(foreach board,$(BOARDS),$(if $(filter $(call soc_of,$(board)),$(VERILATED_MODELS)),,\
    $(call verilate_soc,$(call soc_of,$(board)),$(call soc_flags,$(board)))))
# A model is one long run of straight code, so the smallest is also the fastest.
$(call verilated,$(call and_mixed,$(SOCS))): VERILATED_OPTIMIZE := -Os

# Tracing keeps signals that Verilator would optimise away, so waveforms come from a second model.
$(call verilate_soc,soc_traced,$(SOC_FLAGS) $(TRACE_FLAGS))
$(call verilated,$(call and_mixed,soc_traced)): VERILATED_OPTIMIZE := -O0

ALL_SOCS := $(call and_mixed,$(SOCS) soc_traced)
SOC_LIST := $(GEN)/socs.hpp
$(SOC_LIST): $(BOARD_LIST) sim/rtl/rtl_machine.mk
	$(Q)printf '#include "%s"\n' $(foreach soc,$(ALL_SOCS),$(soc)/V$(soc).h) >$@
	$(Q)echo '#define FOR_EACH_SOC(X) $(foreach soc,$(ALL_SOCS),X(V$(soc)))' >>$@

SOC_MODELS := $(call verilated,$(ALL_SOCS))
$(call verilated,$(call and_mixed,soc soc_traced)): $(GEN)/soc.settings
$(GEN)/soc.settings: SETTING := $(SOC_FLAGS)
RTL_MACHINE_OBJECTS := $(call objects,$(call sources_in,sim/rtl))
$(RTL_MACHINE_OBJECTS): $(SOC_MODELS) $(SOC_LIST)
RTL_MACHINE := $(RTL_MACHINE_OBJECTS) $(SOC_MODELS) $(VERILATOR_RUNTIME)
