# The voxbeam program.

VERSION := 0.1.0

include host/volume/volume.mk

$(call join_folders,host/world,host/config host/support)
$(call join_folders,host/run,host/bench host/play host/share)
$(call join_folders,host/cli,host/cli/commands)

HOST_LIB := $(BUILD)/lib/host.a
HOST_SOURCES_IN_LIB := $(filter-out host/cli/% host/volume/%,$(call sources_in,host))
HOST_OBJECTS = $(VOLUME_OBJECT) $(call joined,$(HOST_SOURCES_IN_LIB))
$(HOST_LIB): $$(HOST_OBJECTS)
CLI_OBJECT := $(call joined,$(call sources_in,host/cli))
HOST_LDLIBS := -lenet -lsodium -lSDL2 -lpng -ldw $(VOLUME_LDLIBS)

$(eval $(call embed,host/run/firmware.cpp,GAME_FILE,$(GAME_ELF)))
$(eval $(call embed,host/bench/busy_scene.cpp,BUSY_SCENE_FILE,scenes/busy.toml))
$(eval $(call embed,host/bench/bench_views.cpp,VILLAGE_SCENE_FILE,scenes/village.toml))

HOST_CPPFLAGS += -DVOXBEAM_VERSION='"$(VERSION)"'
# CLI11 and the JSON library are slow to optimise, and these only read one line and print another.
$(BUILD)/obj/host/cli/%.o: OPTIMIZE := -O0

# `make run` sets it to 0, and sim/no_rtl_machine.cpp then stands in for the RTL machine.
WITH_RTL := 1
$(GEN)/program.settings: SETTING := $(WITH_RTL)

# Only the soft CPU and the tests run the game's rules.
HOST_ENGINE := $(call joined,$(filter-out \
    $(addprefix firmware/engine/,card/% physics/% play/% share/% sound/% simulation/% systems/%),\
    $(call sources_in,firmware/engine)))

# Of several copies of a template's code the linker takes the first, so the optimised ones lead.
$(VOXBEAM): $(if $(filter 1,$(WITH_RTL)),$(RTL_MACHINE)) $$(HOST_OBJECTS) $(HOST_ENGINE) $(SIM_LIB) \
    $(CLI_OBJECT) $(SIM_LIB) $(GEN)/program.settings
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $(filter %.o %.a,$+) $(HOST_LDLIBS) $(SIM_LDLIBS) -o $@
