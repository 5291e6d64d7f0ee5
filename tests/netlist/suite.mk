# The whole FPGA, seen at its pins: once from the source, and once from the netlist that Yosys makes
# of it. Both are slow to build, so `make test` builds neither.

NETLIST_PARAMETERS ?= Lanes=1 CacheBytes=4096
NETLIST_BUILD := $(BUILD)/netlist
NETLIST := $(NETLIST_BUILD)/ulx3s.v
# There is a model of the vendor's multiplier, and none of its block RAM.
ECP5_MODELS := tests/netlist/primitives.sv tests/netlist/MULT18X18D.sv tests/netlist/ODDRX1F.sv
NETLIST_SOURCES = $(RTL_PACKAGES) $(filter-out rtl/tech/multiplier.sv,$(RTL_MODULES)) \
    rtl/tech/ecp5/multiplier.sv $(call board_modules,ecp5 ulx3s)
# The bitstream's own script, up to where it maps to the chip's RAMs, multipliers and LUTs. State
# starts at 0, as in the FPGA.
NETLIST_SCRIPT = $(call read_design,$(NETLIST_PARAMETERS),$(NETLIST_SOURCES)); \
    synth_ecp5 $(SYNTHESIS_FLAGS) -nodsp -top $(TOP) -run :map_ram; \
    write_rtlil $(NETLIST_BUILD)/coarse.il

$(NETLIST_BUILD)/synthesis.settings: $$(NETLIST_SOURCES)
$(NETLIST_BUILD)/synthesis.settings: SETTING = $(NETLIST_SCRIPT) $(shell cat $(NETLIST_SOURCES) | cksum)
$(NETLIST_BUILD)/coarse.il: $(NETLIST_BUILD)/synthesis.settings | $$(PINNED_TOOLS)
	$(call say,YOSYS)
	$(Q)$(YOSYS) -qq -l $(@D)/yosys.log -p '$(NETLIST_SCRIPT); stat'

# The same cells, in the forms that Verilog has.
$(NETLIST): $(NETLIST_BUILD)/coarse.il tests/netlist/adders.v
	$(call say,YOSYS)
	$(Q)$(YOSYS) -qq -l $(@D)/verilog.log -p "read_rtlil $<; maccmap -unmap; \
	    techmap -map tests/netlist/adders.v; demuxmap; bwmuxmap; setundef -zero -init -params; \
	    opt_expr -keepdc; opt_clean -purge; stat; write_verilog -noattr $@"

# Neither primitives.sv nor Yosys's Verilog is written to please a linter.
FPGA_FLAGS := --x-assign 0 -Wno-fatal -Wno-lint -Wno-style -Wno-MULTIDRIVEN -Wno-UNOPTFLAT \
    $(ECP5_MODELS)
$(eval $(call verilate,fpga_source,tests/netlist/fpga_harness.sv,\
    --assert $(FPGA_FLAGS) $(NETLIST_PARAMETERS:%=-G%) $(addprefix -y rtl/board/,common ecp5 ulx3s)))
$(eval $(call verilate,fpga_netlist,tests/netlist/fpga_harness.sv,$(FPGA_FLAGS) -DNETLIST $(NETLIST)))
$(call verilated,fpga_source): $(ECP5_MODELS) $(NETLIST_BUILD)/synthesis.settings
$(call verilated,fpga_netlist): $(ECP5_MODELS) $(NETLIST)

# `make lint` passes these by, since they need both models built.
NETLIST_MODEL_SOURCES := $(wildcard tests/netlist/fpga_from_*.cpp)
UNTIDIED_SOURCES += $(NETLIST_MODEL_SOURCES)
$(call objects,$(NETLIST_MODEL_SOURCES)): $(BUILD)/obj/tests/netlist/fpga_from_%.o: \
    $$(call verilated,fpga_$$*)
$(BUILD)/tests/netlist: $(call objects,$(wildcard tests/netlist/*.cpp)) $(TEST_SUPPORT) \
    $(call verilated,fpga_source fpga_netlist) $(HOST_LIB) $(ENGINE_LIB) $(SIM_LIB) $(VERILATOR_RUNTIME)
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $^ $(TEST_LDLIBS) -o $@

LONG_NEEDS += $(BUILD)/tests/netlist
test-long: LONG_SUITES += $(BUILD)/tests/netlist

.PHONY: test-netlist
test-netlist: ## Boot the board's top module, and its netlist, and compare their pins
	$(Q)tools/setup.sh build fpga test
	$(Q)$(MAKE) all $(BUILD)/tests/netlist
	$(BUILD)/tests/netlist $(ARGS)
