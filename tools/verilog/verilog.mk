# `make verilog`: three cores, each as one Verilog-2005 file, for tools with no SystemVerilog.
# The tops in this folder give them plain ports. docs/how-to/reuse-a-core.md describes those.

# What plain Verilog cannot leave open.
TEXT_PAGES ?= examples/counter/counter_page.txt
RAYCASTER_PARAMETERS ?= Lanes=2
CPU_PARAMETERS ?= CacheBytes=4096

CORES := voxbeam_text_driver voxbeam_raycaster voxbeam_cpu
CORE_FILES := $(CORES:%=$(BUILD)/verilog/%.v)
CORE_BUILD := $(BUILD)/cores
CORE_SOURCES = $(VERILATOR_SOURCES) $(CORE_BUILD)/pages_pkg.sv
voxbeam_raycaster_parameters = $(RAYCASTER_PARAMETERS)
voxbeam_cpu_parameters = $(CPU_PARAMETERS)

.PHONY: verilog
verilog: fpga-tools ## Write the text driver, the raycaster and the CPU as plain Verilog
	$(Q)$(MAKE) $(CORE_FILES)

$(CORE_BUILD)/pages.settings: SETTING = $(TEXT_PAGES)
$(CORE_BUILD)/pages_pkg.sv: $(TEXT_PAGES) $(CORE_BUILD)/pages.settings $(TEXT_ROM_INPUTS)
	$(compile_text_rom)

# State starts at 0, as in an FPGA, which also keeps a four-state simulator from spreading X.
$(CORES:%=$(CORE_BUILD)/%.settings): SETTING = $($(basename $(@F))_parameters)
$(CORE_FILES): $(BUILD)/verilog/%.v: tools/verilog/%.sv $(CORE_BUILD)/%.settings \
    $(CORE_BUILD)/pages_pkg.sv $$(RTL_PACKAGES) $$(RTL_MODULES)
	$(call say,YOSYS)
	$(Q)$(YOSYS) -q -l $(CORE_BUILD)/$*.log -p "read_slang -j 1 -Wno-unconnected-output-port \
	    -D SYNTHESIS --unroll-limit 100000 --top $* $($*_parameters:%=-G %) $(CORE_SOURCES) $<; \
	    proc; flatten; opt -fast; wreduce; memory -nomap; opt -fast; bwmuxmap; \
	    setundef -zero -init -params; opt_clean -purge; write_verilog -noattr $@"

# Each core leaves some of the packages' constants unused.
lint-rtl: $(CORES:%=lint-core-%)
lint-core-%: $(CORE_BUILD)/pages_pkg.sv $$(RTL_PACKAGES)
	$(call say,VERILATOR,$*)
	$(Q)$(VERILATOR) --lint-only -Wall -Wno-UNUSEDPARAM --top-module $* $(CORE_SOURCES) \
	    tools/verilog/$*.sv
