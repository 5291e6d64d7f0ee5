# The block models, the device models and the two machines.

# $(eval $(call embed,SOURCE,MACRO,FILE)) names FILE to a source that uses sim/embed.hpp. ccache
# would not notice a change in it.
define embed
COMPILED_APART += $1
EMBED_CPPFLAGS += -D$2='"$3"'
$(call objects,$1): $3
$(call objects,$1): private CCACHE :=
$(call objects,$1): private HOST_CPPFLAGS += -D$2='"$3"'
endef

$(call join_folders,sim,sim/gdb sim/instruments sim/lockstep)
$(call join_folders,sim/fast,sim/iss sim/model/display sim/pins)

# Everything but the RTL machine, which needs the whole SoC to be Verilated first. A program that
# does not link that takes sim/no_rtl_machine.cpp from this library.
COMPILED_APART += sim/no_rtl_machine.cpp
SIM_LIB := $(BUILD)/lib/sim.a
$(SIM_LIB): $$(call joined,$$(SIM_SOURCES))
SIM_SOURCES := $(filter-out sim/rtl/%,$(call sources_in,sim))
SIM_LDLIBS := -lsystemc -lfmt -lelf -lz -pthread

# sim/model/raycast/packet.hpp explains the second copy.
COMPILED_APART += $(patsubst %,sim/model/raycast/%.cpp,cycle_model raycast_model settings)
ifeq ($(shell uname -m),x86_64)
WIDE_OBJECT := $(BUILD)/obj/sim/model/raycast/wide.o
$(SIM_LIB): $(WIDE_OBJECT)
$(WIDE_OBJECT): private HOST_CPPFLAGS += -DWIDE_PACKETS
$(WIDE_OBJECT): $(GEN)/sim/model/raycast/joined.cpp | $$(GENERATED_HEADERS) $(call precompiled_file,sim/)
	$(call say,CXX,sim/model/raycast/*.cpp for AVX-512)
	$(compile) $(JOINED_FLAGS)
endif

# The compiler would turn the look-ups' plain loads and stores back into slower vector code.
$(BUILD)/obj/sim/model/raycast/%.o: private CXXFLAGS += -fno-tree-vectorize
# Its vectors pass only between inlined functions, so their calling convention does not matter.
$(BUILD)/obj/sim/model/raycast/%.o $(BUILD)/obj/tests/%.o: WARNINGS += -Wno-psabi
$(eval $(call embed,sim/fast/boot_rom.cpp,BOOT_ROM_FILE,$(BOOT_BINARY)))

-include sim/rtl/rtl_machine.mk
