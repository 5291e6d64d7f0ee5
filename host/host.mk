# The voxbeam program.

VERSION := 0.1.0

include host/volume/volume.mk

HOST_LIB := $(BUILD)/lib/host.a
$(HOST_LIB): $(call objects,$(filter-out host/cli/main.cpp host/volume/%,$(call sources_in,host))) \
    $(VOLUME_OBJECT)
HOST_LDLIBS := -lSDL2 -lpng $(VOLUME_LDLIBS)

$(eval $(call embed,host/run/firmware.cpp,GAME_FILE,$(GAME_ELF)))

HOST_CPPFLAGS += -DVOXBEAM_VERSION='"$(VERSION)"'
# CLI11 is slow to optimise, and parses one line.
$(BUILD)/obj/host/cli/command_line.o: OPTIMIZE := -O0

$(VOXBEAM): $(call objects,host/cli/main.cpp) $(HOST_LIB) $(ENGINE_LIB) $(RTL_MACHINE) $(SIM_LIB)
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $^ $(HOST_LDLIBS) $(SIM_LDLIBS) -o $@
