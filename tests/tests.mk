# One Catch2 program for each folder of tests/: `make test-raycast` runs tests/raycast alone.
# Cases tagged [.long] run only in `make test-long`.
#
# A folder's own suite.mk calls $(eval $(call suite,NAME,LIBRARIES,OTHER_PREREQUISITES)). It adds
# to LONG_NEEDS what only its slow cases need.

TEST_SUPPORT := $(BUILD)/lib/test_support.a
$(TEST_SUPPORT): $(call objects,$(call sources_in,tests/support))
$(BUILD)/obj/tests/%.o: OPTIMIZE := -O1
$(BUILD)/obj/tests/support/main.o: OPTIMIZE := -O0

# With WAVES=1 the blocks' models are traced; see tests/support/waves.hpp. This file changes only
# when the setting does.
WAVES_SETTING := $(GEN)/waves_setting.hpp
WAVES_ON := $(filter-out 0,$(WAVES))
$(WAVES_SETTING): SETTING := \#define WAVES $(if $(WAVES_ON),1,0)
$(WAVES_SETTING): always
	$(write_setting)
block_models = $(filter-out $(RTL_MACHINE),$(filter $(BUILD)/verilated/%,$1))

define suite
SUITES += $(BUILD)/tests/$1
SUITE_NEEDS += $3
$1_objects := $(call objects,$(wildcard tests/$1/*.cpp))
$$($1_objects): | $(filter $(BUILD)/verilated/%,$2) $(WAVES_SETTING)
$(call block_models,$2): $(WAVES_SETTING)
$(call block_models,$2): MODEL_FLAGS := $(if $(WAVES_ON),$(TRACE_FLAGS))
$(BUILD)/tests/$1: $$($1_objects) $(TEST_SUPPORT) $2 $(SIM_LIB) $(VERILATOR_RUNTIME) | $3
	$$(call say,LINK)
	$$(Q)$$(CXX) $$(LDFLAGS) $$^ $$(TEST_LDLIBS) -o $$@
.PHONY: test-$1
test-$1: $(BUILD)/tests/$1 $3
	$$< $$(ARGS)
endef

# Catch2 3 is a library, and 2 only a header.
TEST_LDLIBS = $(shell pkg-config --libs catch2) $(HOST_LDLIBS) $(SIM_LDLIBS)

include $(wildcard tests/*/suite.mk)

.PHONY: test test-long test-programs test-budget

test-programs: $(SUITES) $(SUITE_NEEDS)

# It comes second, so that the two never install the same tools at once.
test-budget: test-verilog
	$(Q)$(MAKE) budget BOARD=ulx3s-85f EFFECTS=1

test: FILTER := ~[.]
test: ## Install what is missing, build, and run the tests
test-long: test-verilog test-budget
test-long: FILTER := [long]
test-long: NEEDS = $(LONG_NEEDS)
test-long: ## The same for the slow tests
test test-long:
	$(Q)tools/setup.sh build test
	$(Q)$(MAKE) $(call counted,all test-programs $(NEEDS))
	$(Q)$(PYTHON) tools/run_suites.py $(JOBS:%=--jobs=%) '$(FILTER)' $(LONG_SUITES) $(SUITES)
