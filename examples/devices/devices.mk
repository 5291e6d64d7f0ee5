# A small program for each device: docs/how-to/use-the-devices.md.

DEVICE_EXAMPLES := $(patsubst %.cpp,$(BUILD)/%.elf,$(wildcard examples/devices/*.cpp))
$(DEVICE_EXAMPLES): $(BUILD)/%.elf: $(BUILD)/obj/rv32/%.o $(BUILD)/firmware/libvoxbeam.a \
    firmware/runtime/program.ld
$(DEVICE_EXAMPLES): RV_LDFLAGS += $(OUR_HEAP)

.PHONY: device-examples
device-examples: $(DEVICE_EXAMPLES) ## Build the examples for USB, the pad, sound and the card
