# `make verilog`: three cores, each as one Verilog-2005 file, for tools with no SystemVerilog.
# The tops in this folder give them plain ports. The Wishbone wrappers are Verilog-2005 already.
# docs/how-to/reuse-a-core.md describes them all.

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

WRAPPER_FILES := $(patsubst rtl/wishbone/%,$(BUILD)/verilog/%,$(wildcard rtl/wishbone/*.v))
FUSESOC_FILES := $(patsubst %.v,%.core,$(CORE_FILES) $(WRAPPER_FILES))
EXPORTED_FILES := $(CORE_FILES) $(WRAPPER_FILES) $(FUSESOC_FILES)

.PHONY: verilog
verilog: fpga-tools ## Write the text driver, the raycaster and the CPU as plain Verilog
	$(Q)$(MAKE) $(EXPORTED_FILES)

$(WRAPPER_FILES): $(BUILD)/verilog/%: rtl/wishbone/%
	$(call say,COPY)
	$(Q)cp $< $@

about_text_driver := A character driver whose pages have live links to signals
about_raycaster := A voxel raycaster
about_cpu := An RV32IM CPU with caches
about_wishbone_port := The Wishbone slave that the wrappers share
about_text_driver_wb := The character driver on Wishbone
about_raycaster_wb := The raycaster on Wishbone
needs_text_driver_wb := text_driver wishbone_port
needs_raycaster_wb := raycaster wishbone_port

$(FUSESOC_FILES): $(BUILD)/verilog/voxbeam_%.core: tools/verilog/fusesoc.core.in \
    tools/verilog/verilog.mk host/host.mk
	$(call say,FUSESOC)
	$(Q)sed -e 's/@NAME@/$*/; s/@VERSION@/$(VERSION)/; s/@DESCRIPTION@/$(about_$*)/' \
	    -e 's/@NEEDS@/$(needs_$*:%="voxbeam:cores:%",)/; s/,]/]/' $< >$@

$(CORE_BUILD)/pages.settings: SETTING = $(TEXT_PAGES)
$(CORE_BUILD)/pages_pkg.sv: $(TEXT_PAGES) $(CORE_BUILD)/pages.settings $(TEXT_ROM_INPUTS)
	$(compile_text_rom)

# $(call export_core,TOP,PARAMETERS). State starts at 0, as in an FPGA, which also keeps a four-state
# simulator from spreading X. The last steps change no logic, but leave a linter nothing to doubt:
# no operand of another width, no vector that feeds itself, and no cases that overlap.
export_core = $(Q)$(YOSYS) -q -l $(CORE_BUILD)/$(subst /,-,$(@:$(BUILD)/%.v=%)).log -p "read_slang -j 1 \
    -Wno-unconnected-output-port -D SYNTHESIS --unroll-limit 100000 --top $1 $(2:%=-G %) \
    $(CORE_SOURCES) tools/verilog/$1.sv; \
    proc; flatten; opt -fast; wreduce; memory -nomap; opt -fast; bwmuxmap; \
    setundef -zero -init -params; opt_clean -purge; \
    techmap -map tools/verilog/exact_widths.v; opt_clean -purge; splitnets -driver; opt_clean -purge; \
    write_verilog -noattr -noparallelcase $@"
CORE_INPUTS = tools/verilog/exact_widths.v $(CORE_BUILD)/pages_pkg.sv $(RTL_PACKAGES) $(RTL_MODULES)

$(CORES:%=$(CORE_BUILD)/%.settings): SETTING = $($(basename $(@F))_parameters)
$(CORE_FILES): $(BUILD)/verilog/%.v: tools/verilog/%.sv $(CORE_BUILD)/%.settings $$(CORE_INPUTS)
	$(call say,YOSYS)
	$(call export_core,$*,$($*_parameters))

# Each core leaves some of the packages' constants unused.
lint-rtl: $(CORES:%=lint-core-%)
lint-core-%: $(CORE_BUILD)/pages_pkg.sv $$(RTL_PACKAGES)
	$(call say,VERILATOR,$*)
	$(Q)$(VERILATOR) --lint-only -Wall -Wno-UNUSEDPARAM --top-module $* $(CORE_SOURCES) \
	    tools/verilog/$*.sv
