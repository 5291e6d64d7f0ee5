# The text layer's palette, font and pages, compiled for the RTL and for C++.

TEXT_ROMS := palette font debugger_pages
TEXT_ROM_INPUTS := rtl/display/font.txt rtl/display/palette.txt $(wildcard tools/text_rom/*.py)
GENERATED_HEADERS += $(TEXT_ROMS:%=$(GEN)/%.hpp)
RTL_GENERATED += $(TEXT_ROMS:%=$(GEN)/%_pkg.sv)

define compile_text_rom
$(call say,GENERATE)
$(Q)$(PYTHON) -B tools/text_rom/main.py --font rtl/display/font.txt \
    --palette rtl/display/palette.txt $(MORE_LINES:%=--more %) $< $@
endef

$(TEXT_ROMS:%=$(GEN)/%.hpp): $(GEN)/%.hpp: rtl/display/%.txt $(TEXT_ROM_INPUTS)
	$(compile_text_rom)

$(TEXT_ROMS:%=$(GEN)/%_pkg.sv): $(GEN)/%_pkg.sv: rtl/display/%.txt $(TEXT_ROM_INPUTS)
	$(compile_text_rom)

$(GEN)/debugger_pages.hpp $(GEN)/debugger_pages_pkg.sv: $(GEN)/watched_registers.txt
$(GEN)/debugger_pages.hpp $(GEN)/debugger_pages_pkg.sv: MORE_LINES := $(GEN)/watched_registers.txt
