# The block models, the device models and the two machines.

# $(eval $(call embed,SOURCE,MACRO,FILE)) names FILE to a source that uses sim/embed.hpp. ccache
# would not notice a change in it.
define embed
EMBED_CPPFLAGS += -D$2='"$3"'
$(call objects,$1): $3
$(call objects,$1): private CCACHE :=
$(call objects,$1): private HOST_CPPFLAGS += -D$2='"$3"'
endef

# Everything but the RTL machine, which needs the whole SoC to be Verilated first.
SIM_LIB := $(BUILD)/lib/sim.a
$(SIM_LIB): $(call objects,$(filter-out sim/rtl/%,$(call sources_in,sim)))
SIM_LDLIBS := -lsystemc -lfmt -lelf -lz -pthread

# sim/model/raycast/packet.hpp explains the second copy.
ifeq ($(shell uname -m),x86_64)
PACKET_SOURCES := $(filter-out %/raycast_model.cpp %/settings.cpp,$(call sources_in,sim/model/raycast))
WIDE_OBJECTS := $(PACKET_SOURCES:%.cpp=$(BUILD)/obj/%.wide.o)
$(SIM_LIB): $(WIDE_OBJECTS)
$(WIDE_OBJECTS): private HOST_CPPFLAGS += -DWIDE_PACKETS
$(WIDE_OBJECTS): $(BUILD)/obj/%.wide.o: %.cpp | $(BUILD)/obj/%.o
	$(compile)
endif

# The compiler would turn the look-ups' plain loads and stores back into slower vector code.
$(BUILD)/obj/sim/model/raycast/%.o: private CXXFLAGS += -fno-tree-vectorize
# Its vectors pass only between inlined functions, so their calling convention does not matter.
$(BUILD)/obj/sim/model/raycast/%.o $(BUILD)/obj/tests/%.o: WARNINGS += -Wno-psabi
$(eval $(call embed,sim/fast/boot_rom.cpp,BOOT_ROM_FILE,$(BOOT_BINARY)))

-include sim/rtl/rtl_machine.mk
