FAST_PROGRAMS := $(BUILD)/tests/fast-programs
$(FAST_PROGRAMS)/echo.elf: $(call rv_objects,tests/fast/programs/echo.cpp) $(RV_RUNTIME)

# One small program, built in ways that the loader must take or refuse.
ELF_VARIANTS := $(patsubst %,$(FAST_PROGRAMS)/spin-%.elf,plain rv64 compressed float low high)
elf_flags_rv64 := -march=rv64im -mabi=lp64
elf_flags_compressed := -march=rv32imc
elf_flags_float := -march=rv32imf -mabi=ilp32f
elf_flags_low := -Wl,-Ttext=0x10000
elf_flags_high := -Wl,-Ttext=0x81fffffc

$(ELF_VARIANTS): $(FAST_PROGRAMS)/spin-%.elf: tests/fast/programs/spin.S
	$(call say,RV-LINK)
	$(Q)$(RV_PREFIX)gcc -march=rv32im -mabi=ilp32 -nostdlib -Wl,-Ttext=0x80000000 $(elf_flags_$*) \
	    $< -o $@

$(eval $(call suite,fast,,$(ELF_VARIANTS) $(FAST_PROGRAMS)/echo.elf $(FAST_PROGRAMS)/echo.img))
