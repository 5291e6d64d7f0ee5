# The character driver alone, showing a counter. docs/how-to/reuse-the-text-driver.md.

COUNTER_BUILD := $(BUILD)/counter
COUNTER_PAGE := $(COUNTER_BUILD)/counter_page_pkg.sv
# What takes the place of the console in the rules for a board.
COUNTER_OVERRIDES = TOP=counter_ulx3s TOP_PARAMETERS= \
    TOP_SOURCES='$(COUNTER_PAGE) $(wildcard examples/counter/*.sv)'

$(COUNTER_PAGE): examples/counter/counter_page.txt $(TEXT_ROM_INPUTS)
	$(compile_text_rom)

$(eval $(call verilate,counter_screen,examples/counter/counter_screen.sv,\
    $(COUNTER_PAGE)))
$(call verilated,counter_screen): $(COUNTER_PAGE)

$(call objects,examples/counter/main.cpp): | $(call verilated,counter_screen)
$(COUNTER_BUILD)/simulate: $(call objects,examples/counter/main.cpp host/run/screen_files.cpp \
    host/support/files.cpp host/support/open_file.cpp \
    sim/model/display/screen_text.cpp sim/pins/lcd_panel.cpp) \
    $(call verilated,counter_screen) $(VERILATOR_RUNTIME)
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $^ -lpng -lfmt -lz -pthread -o $@

$(COUNTER_BUILD)/counter.png: $(COUNTER_BUILD)/simulate
	$(call say,SIMULATE)
	$(Q)$< >$@

.PHONY: example example-bitstream lint-example

example: ## Simulate the character driver alone, and write build/counter/counter.png
	$(Q)tools/setup.sh build
	$(Q)$(MAKE) $(COUNTER_BUILD)/counter.png

example-bitstream: $(COUNTER_PAGE) ## Build that example for a board, in build/counter/BOARD
	$(if $(filter ulx3s,$(BOARD_TOP)),,$(error The example has a top module only for the ULX3S))
	$(Q)$(MAKE) bitstream $(COUNTER_OVERRIDES) BOARD_BUILD=$(COUNTER_BUILD)/$(BOARD) \
	    BITSTREAM=$(COUNTER_BUILD)/$(BOARD)/counter.bit REPORT_FLAGS='--without clk_ray'

# The SoC's packages are read too, and the example leaves their constants unused.
lint-rtl: lint-example
lint-example: $(COUNTER_PAGE) $$(RTL_PACKAGES)
	$(Q)$(MAKE) lint-this-board $(COUNTER_OVERRIDES) LINT_FLAGS=-Wno-UNUSEDPARAM
