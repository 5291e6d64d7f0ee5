# The Tang Nano 20K, seen at its pins. It is slow to build, so `make test` does not.

# primitives.sv is not written to please a linter.
GOWIN_FLAGS := -Wno-fatal -Wno-lint -Wno-style -Wno-MULTIDRIVEN -Wno-UNOPTFLAT \
    -y rtl/tech/gowin -y rtl/tech/lut_ram -DFLIP_FLOPS_PER_RAM=8 -v tests/tangnano/primitives.sv
GOWIN_SOURCES := $(wildcard rtl/tech/gowin/*.sv rtl/tech/lut_ram/*.sv) tests/tangnano/primitives.sv
NANO_FLAGS := --assert --x-assign 0 $(GOWIN_FLAGS) $(tangnano20k_PARAMETERS:%=-G%) \
    -y rtl/board/tangnano20k -y rtl/board/common
$(eval $(call verilate,nano,tests/tangnano/nano_harness.sv,$(NANO_FLAGS)))
$(eval $(call verilate,nano_dvi,tests/tangnano/nano_harness.sv,$(NANO_FLAGS) -GDvi=1))
NANO_MODELS := $(call verilated,nano) $(call verilated,nano_dvi)
$(NANO_MODELS): $(GOWIN_SOURCES) $$(call board_modules,tangnano20k) constraints/boards/tangnano20k.mk

# `make lint` passes these by, since they need the model built.
NANO_SOURCES := $(wildcard tests/tangnano/*.cpp)
UNTIDIED_SOURCES += $(NANO_SOURCES)
$(call objects,$(NANO_SOURCES)): $(NANO_MODELS)
$(BUILD)/tests/tangnano: $(call objects,$(NANO_SOURCES)) $(TEST_SUPPORT) $(NANO_MODELS) \
    $(HOST_LIB) $(ENGINE_LIB) $(SIM_LIB) $(VERILATOR_RUNTIME) | $$(BANNER_PROGRAM)
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $^ $(TEST_LDLIBS) -o $@

LONG_NEEDS += $(BUILD)/tests/tangnano
test-long: LONG_SUITES += $(BUILD)/tests/tangnano

.PHONY: test-tangnano
test-tangnano: ## Boot the Tang Nano 20K's top module to a picture on its LCD, and on a monitor
	$(Q)tools/setup.sh build test
	$(Q)$(MAKE) all $(BUILD)/tests/tangnano
	$(BUILD)/tests/tangnano $(ARGS)
