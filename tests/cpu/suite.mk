CPU_TEST_PROGRAMS := $(patsubst tests/cpu/programs/%.cpp,$(BUILD)/tests/cpu-programs/%.elf, \
    $(wildcard tests/cpu/programs/*.cpp))
$(CPU_TEST_PROGRAMS): $(BUILD)/tests/cpu-programs/%.elf: \
    $(call rv_objects,tests/cpu/programs/%.cpp) $(RV_RUNTIME)

$(eval $(call verilate,cpu_bench,tests/cpu/cpu_bench.sv,--assert))
$(eval $(call suite,cpu,$(call verilated,cpu_bench),$(CPU_TEST_PROGRAMS) $(VOXBEAM)))
