# Icarus Verilog compiles each file of `make verilog` as Verilog-2005, and runs a bench on it.

ICARUS_BUILD := $(BUILD)/tests/verilog
ICARUS_CHECKS := $(patsubst tests/verilog/%_bench.v,test-verilog-%,$(wildcard tests/verilog/*_bench.v))

.PHONY: test-verilog $(ICARUS_CHECKS)
test-verilog: fpga-tools ## Run the plain Verilog cores in Icarus Verilog
	$(Q)tools/setup.sh verilog
	$(Q)$(MAKE) $(ICARUS_CHECKS)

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
