# The voxbeam program.

VERSION := 0.1.0

include host/volume/volume.mk

$(call join_folders,host/world,host/config host/support)
$(call join_folders,host/run,host/board host/play host/share)
$(call join_folders,host/cli,host/cli/commands)

EMBEDDED_built_in_game := $(GAME_ELF)
EMBEDDED_busy_scene := scenes/busy.toml
EMBEDDED_village_scene := scenes/village.toml

HOST_LIB := $(BUILD)/lib/host.a
HOST_SOURCES_IN_LIB := $(filter-out host/bench/% host/cli/% host/volume/%,$(call sources_in,host))
HOST_OBJECTS = $(call joined,$(HOST_SOURCES_IN_LIB)) $(call embedded,built_in_game)
BENCH_OBJECTS := $(call joined,$(call sources_in,host/bench)) $(call embedded,busy_scene village_scene)
$(HOST_LIB): $(VOLUME_OBJECT) $$(HOST_OBJECTS) $(BENCH_OBJECTS)
COMPILED_APART += host/cli/no_benchmarks.cpp
CLI_OBJECT := $(call joined,host/cli/main.cpp)
BENCH_CLI_OBJECT := $(call joined,$(call sources_in,host/cli/benchmarks))
HOST_LDLIBS := -lenet -lsodium -lSDL2 -lpng -ldw $(VOLUME_LDLIBS)

HOST_CPPFLAGS += -DVOXBEAM_VERSION='"$(VERSION)"'
# The hot loops are the engine's and the models'. Here -O2 would add a quarter to the build.
$(BUILD)/obj/host/%.o: OPTIMIZE := -O1
# CLI11 and the JSON library are slow to optimise, and these only read one line and print another.
$(BUILD)/obj/host/cli/%.o: OPTIMIZE := -O0

# `make run` sets it to 0, which leaves out the RTL machine and the benchmarks. Only those run the
# engine's world on the host, and only the soft CPU and the tests run the game's rules.
WITH_RTL := 1
$(GEN)/program.settings: SETTING := $(WITH_RTL) $(LEAN)
engine_parts = $(call joined,$(call sources_in,$(addprefix firmware/engine/,$1)))
PROGRAM_PARTS := $(call engine_parts,base content render storage terrain)
PROGRAM_PARTS += $(filter-out $(if $(LEAN),$(MESH_READERS)),$(VOLUME_PARTS))
ifeq ($(WITH_RTL),1)
PROGRAM_PARTS += $(RTL_MACHINE) $(BENCH_OBJECTS) $(call engine_parts,light world)
else
PROGRAM_PARTS += $(call objects,firmware/engine/world/extent.cpp host/cli/no_benchmarks.cpp)
endif

# Of several copies of a template's code the linker takes the first, so the optimised ones lead.
$(VOXBEAM): $(PROGRAM_PARTS) $$(HOST_OBJECTS) $(SIM_LIB) $(CLI_OBJECT) \
    $(if $(filter 1,$(WITH_RTL)),$(BENCH_CLI_OBJECT)) $(SIM_LIB) $(GEN)/program.settings
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $(filter %.o %.a,$+) $(HOST_LDLIBS) $(SIM_LDLIBS) -o $@
