# Icarus Verilog compiles each file of `make verilog` as Verilog-2005, and runs a bench on it.
# FuseSoC has Verilator lint each, and cocotbext-wishbone drives the wrappers.

ICARUS_BUILD := $(BUILD)/tests/verilog
ICARUS_CHECKS := $(patsubst tests/verilog/%_bench.v,test-verilog-%,$(wildcard tests/verilog/*_bench.v))

FUSESOC_CHECKS := $(patsubst %,test-fusesoc-%,text_driver raycaster cpu text_driver_wb raycaster_wb)
WISHBONE_CHECKS := test-wishbone-text_driver test-wishbone-raycaster

.PHONY: test-verilog $(ICARUS_CHECKS) $(FUSESOC_CHECKS) $(WISHBONE_CHECKS)
test-verilog: fpga-tools ## Lint the plain Verilog cores, and run them in Icarus Verilog
	$(Q)tools/setup.sh verilog
	$(Q)$(MAKE) $(ICARUS_CHECKS) $(FUSESOC_CHECKS) $(WISHBONE_CHECKS)

# Shows what a command has printed only if it fails. $(call judged,NAME,COMMAND)
judged = $(Q)mkdir -p $(ICARUS_BUILD); if $2 >$(ICARUS_BUILD)/$@.log 2>&1; \
    then printf '  %-9s %s\n' PASS '$1'; \
    else cat $(ICARUS_BUILD)/$@.log; printf '  %-9s %s\n' FAIL '$1'; exit 1; fi

$(FUSESOC_CHECKS): test-fusesoc-%: $$(EXPORTED_FILES) $(VENV)/verilog.installed
	$(call judged,lint of $*,XDG_CACHE_HOME=$(ICARUS_BUILD) $(VENV)/bin/fusesoc \
	    --cores-root $(BUILD)/verilog run --clean --work-root $(ICARUS_BUILD)/$@ --target lint \
	    voxbeam:cores:$*)

# With frames so small that Icarus can draw whole ones.
$(ICARUS_BUILD)/small_raycaster.v: tools/verilog/voxbeam_raycaster.sv $$(CORE_INPUTS)
	$(call say,YOSYS)
	$(call export_core,voxbeam_raycaster,Lanes=1 Width=64 Height=16)

test-wishbone-raycaster: $(ICARUS_BUILD)/small_raycaster.v
test-wishbone-text_driver: $(BUILD)/verilog/voxbeam_text_driver.v
$(WISHBONE_CHECKS): test-wishbone-%: rtl/wishbone/voxbeam_%_wb.v \
    rtl/wishbone/voxbeam_wishbone_port.v $(VENV)/verilog.installed
	$(call judged,$* on Wishbone,timeout 900 $(VENV)/bin/python -B tests/verilog/wishbone.py $* \
	    $(ICARUS_BUILD)/$@ $(filter %.v,$^))

$(ICARUS_CHECKS): test-verilog-%: $(ICARUS_BUILD)/%.vvp $(ICARUS_BUILD)/squares.hex
	$(Q)timeout 600 vvp -n $< +rom=$(ICARUS_BUILD)/squares.hex >$<.log; \
	    if [ "$$(cat $<.log)" = PASS ]; then printf '  %-9s %s\n' PASS voxbeam_$*.v; \
	    else cat $<.log; printf '  %-9s %s\n' FAIL voxbeam_$*.v; exit 1; fi

$(ICARUS_BUILD)/%.vvp: tests/verilog/%_bench.v tests/verilog/mem_port.v $(BUILD)/verilog/voxbeam_%.v
	$(call say,IVERILOG)
	$(Q)iverilog -g2005 -s $*_bench -o $@ $^

$(ICARUS_BUILD)/squares.hex: tests/verilog/programs/squares.S
	$(call say,RV-AS,$<)
	$(Q)$(RV_PREFIX)gcc -march=rv32im -mabi=ilp32 -nostdlib -Wl,-Ttext=0 $< -o $(@:.hex=.elf)
	$(Q)$(RV_PREFIX)objcopy -O verilog $(@:.hex=.elf) $@
