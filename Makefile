# `make help` lists the targets. Each folder's rules are in its own fragment.
.DEFAULT_GOAL := all-counted
.DELETE_ON_ERROR:
.SECONDEXPANSION:
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(or $(JOBS),$(shell getconf _NPROCESSORS_ONLN))
endif

BUILD := build
GEN := $(BUILD)/gen
VOXBEAM := $(BUILD)/bin/voxbeam

include tools/tools.mk
include tools/cxx.mk
include rtl/rtl.mk
include tools/fpga/boards.mk
include firmware/firmware.mk
include sim/sim.mk
include host/host.mk
include examples/counter/counter.mk
include examples/crash/crash.mk
include examples/devices/devices.mk
include examples/ray/ray.mk
include examples/tour/tour.mk
include tests/tests.mk
include tools/fpga/bitstream.mk
include tools/fpga/module.mk
include tools/install.mk
include tools/gallery.mk
include tools/verilog/verilog.mk
include tests/formal/formal.mk
include tools/lint.mk

.PHONY: all all-counted run bench setup clean help

all: $(VOXBEAM) ## Build the voxbeam program and the firmware
all-counted:
	$(Q)$(MAKE) $(call counted,all)

# Playing needs no RTL machine, which takes as long to build as all the rest. It and the benchmarks
# are left out unless ARGS ask for it, or it has been built before.
run: RTL_WANTED = $(wildcard $(RTL_MACHINE_OBJECTS)) \
    $(filter rtl --model=rtl --lockstep --waves --waves=%,$(subst ',,$(subst ",,$(ARGS))))
# With no ARGS it is LEAN too: it reads no meshes, and GDB sees none of the game's variables.
run: IS_LEAN = $(if $(strip $(ARGS) $(RTL_WANTED) $(wildcard $(MESH_READERS))),,LEAN=1)
run: ## Install what is missing, build, and open the world in a window
	$(Q)tools/setup.sh build
	$(Q)$(MAKE) $(call counted,$(VOXBEAM) WITH_RTL=$(if $(strip $(RTL_WANTED)),1,0) $(IS_LEAN))
	$(Q)if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then $(VOXBEAM) play $(ARGS); else \
	    $(VOXBEAM) render --overlay hud -o $(BUILD)/voxbeam.png && \
	    echo "There is no display, so the picture is in $(BUILD)/voxbeam.png"; fi

bench: ## Count rays a second on the RTL, then time streaming and the ticks
	$(Q)tools/setup.sh build
	$(Q)$(MAKE) $(call counted,all)
	$(Q)$(VOXBEAM) bench --model rtl $(ARGS)
	$(Q)$(VOXBEAM) bench --moving
	$(Q)$(VOXBEAM) bench --flight 2000 $(FLIGHT_ARGS)
	$(Q)$(VOXBEAM) bench --bodies
	$(Q)$(VOXBEAM) bench --changes 200
	$(Q)$(VOXBEAM) bench --busy

setup: ## Install the system packages that the program and the bitstreams need
	$(Q)tools/setup.sh build fpga

clean: ## Remove everything that was built
	rm -rf $(BUILD)

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(filter-out %.d,$(MAKEFILE_LIST)) | sed 's/:.*## /\t/' | expand -t 16

-include $(shell find $(BUILD)/obj $(BUILD)/lint -name '*.d' 2>/dev/null)
