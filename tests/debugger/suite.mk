DEBUGGER_PROGRAMS := $(patsubst %,$(BUILD)/tests/debugger-programs/%.elf,subject mnemonics)
$(DEBUGGER_PROGRAMS): $(BUILD)/tests/debugger-programs/%.elf: \
    $(BUILD)/obj/rv32/tests/debugger/programs/%.o $(RV_RUNTIME)

$(eval $(call verilate,cpu_mnemonic,rtl/cpu/cpu_mnemonic.sv,--assert))
$(eval $(call suite,debugger,$(call verilated,cpu_mnemonic) $(RTL_MACHINE),\
    $(DEBUGGER_PROGRAMS) $(CRASH_ELF) $(VOXBEAM)))
