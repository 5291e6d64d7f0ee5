# The voxbeam program.

VERSION := 0.1.0

include host/volume/volume.mk

HOST_LIB := $(BUILD)/lib/host.a
HOST_LIB_SOURCES := $(filter-out host/cli/main.cpp host/volume/%,$(call sources_in,host))
COMPILED_APART += host/cli/main.cpp
$(HOST_LIB): $$(call joined,$$(HOST_LIB_SOURCES)) $(VOLUME_OBJECT)
HOST_LDLIBS := -lSDL2 -lpng $(VOLUME_LDLIBS)

$(eval $(call embed,host/run/firmware.cpp,GAME_FILE,$(GAME_ELF)))

HOST_CPPFLAGS += -DVOXBEAM_VERSION='"$(VERSION)"'
# CLI11 and the JSON library are slow to optimise, and these only read one line and print another.
$(BUILD)/obj/host/cli/%.o: OPTIMIZE := -O0

# `make run` sets it to 0, and sim/no_rtl_machine.cpp then stands in for the RTL machine.
WITH_RTL := 1
$(GEN)/program.settings: SETTING := $(WITH_RTL)

# Of several copies of a template's code the linker takes the first, so the optimised ones lead.
$(VOXBEAM): $(if $(filter 1,$(WITH_RTL)),$(RTL_MACHINE)) $(VOLUME_OBJECT) \
    $$(call joined,$$(filter-out host/cli/%,$$(HOST_LIB_SOURCES))) $(ENGINE_LIB) $(SIM_LIB) \
    $$(call joined,$$(call sources_in,host/cli)) $(ENGINE_LIB) $(SIM_LIB) $(GEN)/program.settings
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $(filter %.o %.a,$+) $(HOST_LDLIBS) $(SIM_LDLIBS) -o $@
