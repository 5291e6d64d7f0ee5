# `make module`: one module between registers, placed and routed on a board's chip.

MODULE :=
# Such as PARAMETERS='HasWater=1 BrickLines=512'.
PARAMETERS :=
# What the placer and the router aim at, for every clock.
MHZ := 100
MODULE_BUILD := $(BUILD)/modules/$(BOARD)/$(MODULE)

ifneq ($(filter module,$(MAKECMDGOALS)),)
ifeq ($(filter %/$(MODULE).sv,$(BOARD_SOURCES)),)
$(error MODULE must name a module in rtl/, as in 'make module MODULE=lane')
endif
ifneq ($(FAMILY),ecp5)
$(error 'make module' needs a BOARD with an ECP5)
endif
endif

.PHONY: module
module: fpga-tools ## Place and route MODULE alone, with its PARAMETERS, and print cells and MHz
	$(Q)$(MAKE) $(MODULE_BUILD)/report.json
	$(Q)$(PYTHON) tools/fpga/report.py rtl/soc/memory_map.toml $(MODULE_BUILD)/report.json --unjudged
	$(Q)sed -n 's|^// |  |p' $(MODULE_BUILD)/between_registers.v
	$(Q)echo "  The critical paths are in $(MODULE_BUILD)/nextpnr.log"

$(MODULE_BUILD)/%: TOP = $(MODULE)
$(MODULE_BUILD)/source.settings: $$(BOARD_SOURCES)
$(MODULE_BUILD)/source.settings: SETTING = \
    $(shell echo $(call quoted,$(PARAMETERS) $(SYNTHESIS_FLAGS)) | cat - $(BOARD_SOURCES) | cksum)
$(MODULE_BUILD)/routing.settings: SETTING = $(NEXTPNR_FLAGS) $(MHZ) $(SEED)

$(MODULE_BUILD)/between_registers.v: $(MODULE_BUILD)/source.settings tools/fpga/between_registers.py
	$(call say,YOSYS)
	$(Q)$(YOSYS) -qq -l $(@D)/read.log -p $(call quoted,$(call read_design,$(PARAMETERS),$(BOARD_SOURCES)); \
	    write_rtlil $(@D)/module.il; proc; opt_clean; write_json $(@D)/module.json) || \
	    { grep -A2 'error:' $(@D)/read.log >&2; exit 1; }
	$(Q)$(PYTHON) tools/fpga/between_registers.py $(@D)/module.json $(MODULE) >$@

$(MODULE_BUILD)/wrapped.json: $(MODULE_BUILD)/between_registers.v
	$(call say,YOSYS)
	$(Q)$(YOSYS) -qq -l $(@D)/yosys.log -p 'read_rtlil $(@D)/module.il; read_verilog $<' \
	    -p 'synth_ecp5 $(SYNTHESIS_FLAGS) -top between_registers -json $@'

# It only measures, and makes no bitstream, so a missed rate is reported and not a failure.
$(MODULE_BUILD)/report.json: $(MODULE_BUILD)/wrapped.json $(MODULE_BUILD)/routing.settings
	$(call say,NEXTPNR)
	$(Q)$(NEXTPNR) -q -l $(@D)/nextpnr.log $(NEXTPNR_FLAGS) --placer static --lpf-allow-unconstrained \
	    --freq $(MHZ) --timing-allow-fail --seed $(SEED) --json $< --report $@
