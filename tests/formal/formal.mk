# The proofs: `make formal` runs all, `make formal-NAME` one. docs/design/proofs.md describes them.

# Debian 13 has it under the first name, and Debian 12 under the second.
ABC ?= $(shell command -v yosys-abc || echo berkeley-abc)
# For each run of a tool, in seconds of processor time.
PROOF_TIMEOUT ?= 60
PROOF_SOURCES = $(GEN)/regs_pkg.sv $(wildcard $(patsubst %,rtl/%/*_pkg.sv,memory io raycast/types)) \
    $(wildcard tests/formal/*_pkg.sv)
PROOF_FOLDERS := tests/formal $(RTL_FOLDERS)

# $(eval $(call proof,NAME,TOP,PARAMETERS,FURTHER_SOURCES))
define proof
PROOFS += formal-$1
.PHONY: formal-$1
formal-$1: $(GEN)/regs_pkg.sv pinned-tools
	$$(Q)$$(PYTHON) -B tests/formal/prove.py --yosys '$$(YOSYS)' --abc '$$(ABC)' \
	    --timeout $$(PROOF_TIMEOUT) $(BUILD)/formal/$1 -- --top $2 $(3:%=-G %) \
	    $$(PROOF_FOLDERS:%=-y %) $$(PROOF_SOURCES) $4 tests/formal/$2.sv
endef

ANY_TIMER := tests/formal/stand_ins/sdram_refresh_timer.sv

$(eval $(call proof,fifo,fifo_proof,Depth=16 Slack=1))
$(eval $(call proof,fifo-slack,fifo_proof,Depth=32 Slack=10))
$(eval $(call proof,async-fifo,async_fifo_proof,Depth=16 Slack=1))
$(eval $(call proof,async-fifo-slack,async_fifo_proof,Depth=8 Slack=3))
$(eval $(call proof,pulse-crossing,pulse_crossing_proof))
$(eval $(call proof,frame-toggles,frame_toggles_proof))
$(eval $(call proof,arbiter,arbiter_proof))
$(eval $(call proof,refresh-timer,refresh_timer_proof))
$(eval $(call proof,sdram,sdram_proof,,$(ANY_TIMER)))
$(eval $(call proof,sdram-32,sdram_proof,RowBits=11 ColumnBits=8 DataBits=32,$(ANY_TIMER)))

.PHONY: formal
formal: ## Install what is missing, and run the formal proofs
	$(Q)tools/setup.sh fpga formal
	$(Q)$(MAKE) $(PROOFS)
