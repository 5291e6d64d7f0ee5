# The block models, the device models and the two machines.

# $(call embedded,NAMES) are the objects that hold the files EMBEDDED_name, for sim/embed.hpp.
embedded = $(patsubst %,$(BUILD)/obj/embedded/%.o,$1)
$(call embedded,%): sim/embed.S $$(EMBEDDED_$$*)
	$(call say,EMBED,$(EMBEDDED_$*))
	$(Q)$(CXX) -DBEGIN=$*_begin -DEND=$*_end -DPATH='"$(EMBEDDED_$*)"' -c $< -o $@

$(call join_folders,sim,sim/gdb sim/instruments sim/lockstep)
$(call join_folders,sim/fast,sim/iss sim/model/display sim/pins)
$(addprefix $(BUILD)/obj/sim/,joined.o no_rtl_machine.o): OPTIMIZE := -O1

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
$(WIDE_OBJECT): $(GEN)/sim/model/raycast/joined.cpp | $$(GENERATED_HEADERS)
	$(call say,CXX,sim/model/raycast/*.cpp for AVX-512)
	$(compile) $(JOINED_FLAGS)
endif

# The compiler would turn the look-ups' plain loads and stores back into slower vector code.
$(BUILD)/obj/sim/model/raycast/%.o: private CXXFLAGS += -fno-tree-vectorize
# Its vectors pass only between inlined functions, so their calling convention does not matter.
$(BUILD)/obj/sim/model/raycast/%.o $(BUILD)/obj/tests/%.o: WARNINGS += -Wno-psabi

EMBEDDED_boot_rom_image := $(BOOT_BINARY)
EMBEDDED_soc_layout := sim/rtl/soc.gtkw
$(SIM_LIB): $(call embedded,boot_rom_image soc_layout)

-include sim/rtl/rtl_machine.mk
