# A program with a bug. docs/tutorial/first-crash.md finds it; these rules play it on the RTL.

CRASH_ELF := $(BUILD)/crash/crash.elf
CRASH_PICTURES := $(patsubst examples/crash/%.script,$(BUILD)/crash/%.png,\
    $(wildcard examples/crash/*.script))

$(CRASH_ELF): $(call rv_objects,examples/crash/crash.cpp) $(RV_RUNTIME)
# Or its address would depend on the C library, and the tutorial names it.
$(CRASH_ELF): private RV_LDFLAGS += -Wl,-Tdata=0x80001000

# The run ends a little after its script, with status 124.
$(CRASH_PICTURES): $(BUILD)/crash/%.png: examples/crash/%.script $(CRASH_ELF) $(VOXBEAM)
	$(call say,SIMULATE)
	$(Q)$(VOXBEAM) exec $(CRASH_ELF) --model rtl --script $< --screen $@ --max-cycles \
	    $$(awk '{ ticks += $$1 } END { print ticks * 840000 }' $<) || test $$? = 124

.PHONY: example-crash
example-crash: $(CRASH_PICTURES) ## Simulate the debugger's walk-through, into build/crash
