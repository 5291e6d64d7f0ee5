# One Catch2 program for each folder of tests/: `make test-raycast` runs tests/raycast alone.
# Cases tagged [.long] run only in `make test-long`.
#
# A folder's own suite.mk calls $(eval $(call suite,NAME,LIBRARIES,OTHER_PREREQUISITES)).

TEST_SUPPORT := $(BUILD)/lib/test_support.a
$(TEST_SUPPORT): $(call objects,$(call sources_in,tests/support))
$(BUILD)/obj/tests/%.o: OPTIMIZE := -O1
$(BUILD)/obj/tests/support/main.o: OPTIMIZE := -O0

define suite
SUITES += $(BUILD)/tests/$1
SUITE_NEEDS += $3
$1_objects := $(call objects,$(wildcard tests/$1/*.cpp))
$$($1_objects): | $(filter $(BUILD)/verilated/%,$2)
$(BUILD)/tests/$1: $$($1_objects) $(TEST_SUPPORT) $2 $(SIM_LIB) $(VERILATOR_RUNTIME) | $3
	$$(call say,LINK)
	$$(Q)$$(CXX) $$(LDFLAGS) $$^ $$(TEST_LDLIBS) -o $$@
.PHONY: test-$1
test-$1: $(BUILD)/tests/$1 $3
	$$< $$(ARGS)
endef

TEST_LDLIBS = $(HOST_LDLIBS) $(SIM_LDLIBS)

include $(wildcard tests/*/suite.mk)

.PHONY: test test-long test-programs

test-programs: $(SUITES) $(SUITE_NEEDS)

test: FILTER := ~[.]
test: ## Install what is missing, build, and run the tests
test-long: FILTER := [long]
test-long: ## The same for the slow tests
test test-long:
	$(Q)tools/setup.sh build test
	$(Q)$(MAKE) all test-programs
	$(Q)tools/run_suites.sh '$(FILTER)' $(SUITES)
