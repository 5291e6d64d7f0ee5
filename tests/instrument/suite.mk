INSTRUMENT_PROGRAMS := $(patsubst %,$(BUILD)/tests/instrument-programs/%.elf,sums watched)
$(INSTRUMENT_PROGRAMS): $(BUILD)/tests/instrument-programs/%.elf: \
    $(call rv_objects,tests/instrument/programs/%.cpp) $(RV_RUNTIME)

$(eval $(call suite,instrument,$(HOST_LIB) $(ENGINE_LIB),$(VOXBEAM) $(INSTRUMENT_PROGRAMS)))

# The whole program again, from RTL with two faults for --lockstep to find: the CPU's xor sets one
# bit too many for one operand, and the lanes see a quarter as far as they should.
FAULTY := $(BUILD)/tests/faulty
FAULTY_MODEL := $(FAULTY)/soc/Vsoc__ALL.a
FAULTY_OBJECTS := $(patsubst sim/rtl/%.cpp,$(FAULTY)/%.o,$(call sources_in,sim/rtl))
LONG_NEEDS += $(FAULTY)/voxbeam
test-instrument: $(if $(findstring long,$(ARGS)),$(FAULTY)/voxbeam)

$(FAULTY)/rtl/cpu_alu.sv: FAULT := s/a_i ^ b_i;/(a_i ^ b_i) | 32'(a_i == 32'hDEADBEEF) << 8;/
$(FAULTY)/rtl/cpu_alu.sv: rtl/cpu/cpu_alu.sv
$(FAULTY)/rtl/raycaster_registers.sv: FAULT := s/= limits.view;/= limits.view >> 2;/
$(FAULTY)/rtl/raycaster_registers.sv: rtl/raycast/raycaster_registers.sv
$(FAULTY)/rtl/%.sv:
	$(call say,PLANT)
	$(Q)sed "$(FAULT)" $^ >$@
	$(Q)! cmp -s $^ $@ || { echo "$^ has changed, and the fault no longer fits it" >&2; exit 1; }

$(FAULTY_MODEL): sim/rtl/soc_harness.sv $(FAULTY)/rtl/cpu_alu.sv \
    $(FAULTY)/rtl/raycaster_registers.sv $$(RTL_PACKAGES) $$(RTL_MODULES) $(GEN)/soc.settings
	$(call say,VERILATE,faulty soc)
	$(Q)$(VERILATOR) --cc -O3 --x-initial unique $(SOC_FLAGS) --Mdir $(@D) --prefix Vsoc \
	    --top-module soc_harness -y $(FAULTY)/rtl $(VERILATOR_SOURCES) $<
	+$(Q)$(MAKE) -s -C $(@D) -f Vsoc.mk OBJCACHE=$(CCACHE) OPT_FAST=-O1 $(@F) >/dev/null
	$(Q)touch $@

# Each follows the ordinary object, and so all of its headers.
$(FAULTY_OBJECTS): $(FAULTY)/%.o: sim/rtl/%.cpp $(BUILD)/obj/sim/rtl/%.o $(FAULTY_MODEL)
	$(call say,CXX,faulty $<)
	$(Q)$(CXX) -I$(FAULTY) $(HOST_CPPFLAGS) -w -O1 -c $< -o $@

$(FAULTY)/voxbeam: $(CLI_OBJECT) $(BENCH_CLI_OBJECT) $(HOST_LIB) $(ENGINE_LIB) $(FAULTY_OBJECTS) \
    $(FAULTY_MODEL) $(filter-out $(call verilated,soc),$(SOC_MODELS)) $(VERILATOR_RUNTIME) $(SIM_LIB)
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $^ $(HOST_LDLIBS) $(SIM_LDLIBS) -o $@
