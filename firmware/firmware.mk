# Programs for the soft CPU, and the engine as a library for the host.
#
# Another program needs one line, naming its objects and a linker script:
#   $(BUILD)/NAME.elf: $(call rv_objects,SOURCES) $(RV_RUNTIME)
# RV_RUNTIME is the start-up code, the libraries and the script for a program that runs in RAM.

RV_PREFIX ?= riscv64-unknown-elf-
RV_CXX := $(RV_PREFIX)g++
RV_OBJCOPY := $(RV_PREFIX)objcopy
# The older ISA manual counts CSR instructions as part of rv32im, which has 32-bit libraries.
RV_ARCH := -misa-spec=2.2 -march=rv32im -mabi=ilp32 --specs=picolibc.specs

# Debian 12 has no C++ library for this compiler, but the headers for Arm come from the same GCC
# release, and are portable. firmware/runtime/library has what they leave out.
RV_LIBRARY := $(lastword $(wildcard /usr/include/newlib/c++/*))
RV_HEADERS := $(RV_LIBRARY) $(firstword \
    $(wildcard $(RV_LIBRARY:%=%/riscv64-unknown-elf/rv32im/ilp32) $(RV_LIBRARY:%=%/arm-none-eabi)))

RV_CPPFLAGS = -I. -I$(BUILD) $(ENGINE_CPPFLAGS) $(RV_HEADERS:%=-isystem %)
RV_OPTIMIZE ?= -O2
RV_DIALECT := -std=gnu++20 -fno-exceptions -fno-rtti -fno-threadsafe-statics
RV_SECTIONS := -fno-asynchronous-unwind-tables -ffunction-sections -fdata-sections
RV_CXXFLAGS = $(RV_DIALECT) -g $(RV_SECTIONS) $(WARNINGS) $(RV_OPTIMIZE)
RV_LINKING := -nostdlib -Wl,--gc-sections,--no-warn-rwx-segments
RV_LDFLAGS = $(RV_LINKING) -L$(GEN)
# The C library calls back into ours, for its streams and its heap.
rv_libraries = -Wl,--start-group $1 -lc -lm -lgcc -Wl,--end-group

rv_objects = $(patsubst %,$(BUILD)/obj/rv32/%.o,$(basename $1))
rv_joined = $(patsubst $(BUILD)/obj/%,$(BUILD)/obj/rv32/%,$(call joined,$1))

rv_compile = $(Q)$(CCACHE) $(RV_CXX) $(RV_ARCH) $(RV_CPPFLAGS) $(RV_CXXFLAGS) $(FEW_COLLECTIONS) \
    -MMD -MP -c $< -o $@

# Without the simulator's list of boards, or a bitstream with other settings would rewrite that.
RV_GENERATED = $(filter-out $(BOARD_LIST),$(GENERATED_HEADERS))

$(BUILD)/obj/rv32/%.o: %.cpp | $$(RV_GENERATED)
	$(call say,RV-CXX,$<)
	$(rv_compile)

# A lean build has the game's lines but not its variables, which saves a quarter of the time.
$(GEN)/firmware.settings: SETTING := $(LEAN)
$(BUILD)/obj/rv32/%/joined.o: $(GEN)/%/joined.cpp $(GEN)/firmware.settings | $$(RV_GENERATED)
	$(call say,RV-CXX,$*/*.cpp)
	$(rv_compile) $(JOINED_FLAGS) $(if $(LEAN),-g1)

$(BUILD)/obj/rv32/%.o: %.S | $$(RV_GENERATED)
	$(call say,RV-AS,$<)
	$(Q)$(RV_CXX) $(RV_ARCH) $(RV_CPPFLAGS) -g -MMD -MP -c $< -o $@

$(BUILD)/%.elf: $(GEN)/memory.ld
	$(call say,RV-LINK)
	$(Q)$(RV_PREFIX)gcc $(RV_ARCH) $(RV_LDFLAGS) -T $(filter-out $(GEN)/memory.ld,$(filter %.ld,$^)) \
	  $(filter %.o,$^) $(call rv_libraries,$(filter %.a,$^)) -o $@

$(BUILD)/firmware/%.a:
	$(call say,RV-AR)
	$(Q)rm -f $@ && $(RV_PREFIX)ar rcs $@ $^

# The game needs no more than the first, which spares `make run` the second.
RV_BASICS := $(call rv_objects,firmware/runtime/start.S firmware/runtime/trap_entry.S \
    firmware/runtime/unpacker.S $(wildcard firmware/drivers/*.cpp firmware/runtime/*.cpp))
RV_EXTRAS := $(call rv_objects,$(call sources_in,firmware/runtime/library))
$(BUILD)/firmware/runtime.a: $(RV_BASICS) $(RV_EXTRAS)
RV_RUNTIME := $(BUILD)/firmware/runtime.a firmware/runtime/program.ld
$(call join_folders,firmware/engine/systems/fluids,\
    $(addprefix firmware/engine/systems/,churn crumbs falling machines plants))
$(call join_folders,firmware/engine/simulation,$(addprefix firmware/engine/,physics sound))
$(call join_folders,firmware/engine/light,firmware/engine/light/bounce)
$(call join_folders,firmware/engine/storage,$(addprefix firmware/engine/,card input protocol))
$(call join_folders,firmware/engine/play,$(addprefix firmware/engine/,play/tools systems/creatures systems/joining))
$(call join_folders,firmware/game,$(addprefix firmware/game/,devices insets menu worlds))
RV_ENGINE := $(call rv_joined,$(call sources_in,firmware/engine))

GAME_ELF := $(BUILD)/firmware/game.elf
$(GAME_ELF): $(call rv_joined,$(call sources_in,firmware/game)) $(RV_ENGINE) $(RV_BASICS) \
    firmware/runtime/program.ld

# The smallest board is short of RAM. These are run seldom, or once in a tick, when much of their time goes on fetching them.
SMALL_FOLDERS := game engine/play engine/share engine/storage
$(SMALL_FOLDERS:%=$(BUILD)/obj/rv32/firmware/%/joined.o): RV_OPTIMIZE := -Os -msave-restore

$(call rv_objects,$(addprefix firmware/drivers/,usb.cpp usb_pipe.cpp dualshock.cpp)): RV_OPTIMIZE := -Os

# Or the compiler would make these loops into calls to themselves.
$(call rv_objects,firmware/runtime/memory.cpp): RV_CXXFLAGS += -fno-tree-loop-distribute-patterns -fno-builtin

SKETCH_ELF := $(BUILD)/firmware/sketch.elf
$(SKETCH_ELF): $(call rv_objects,firmware/sketch/main.cpp) $(RV_RUNTIME)

ENGINE_LIB := $(BUILD)/lib/engine.a
$(ENGINE_LIB): $(call joined,$(call sources_in,firmware/engine))

.PHONY: firmware
firmware: $(GAME_ELF) $(SKETCH_ELF) ## Build the firmware alone

-include firmware/boot/boot.mk
include firmware/sdk/sdk.mk
