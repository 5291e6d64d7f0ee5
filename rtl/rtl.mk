# The portable RTL, and the rules that turn a module into a C++ library.

RAYCAST_FOLDERS := $(addprefix rtl/raycast/,types cache rays beam traverse gather boxes shade) rtl/raycast
RTL_FOLDERS := $(addprefix rtl/,tech common memory io cpu display) $(RAYCAST_FOLDERS) rtl/debugger rtl/soc
# Packages in the order of their dependencies; modules are found by name in RTL_FOLDERS.
RTL_PACKAGES = $(GEN)/regs_pkg.sv $(RTL_GENERATED) $(wildcard $(RTL_FOLDERS:%=%/*_pkg.sv))
RTL_MODULES = $(filter-out %_pkg.sv,$(wildcard $(RTL_FOLDERS:%=%/*.sv))) $(GEN)/standalone_devices.sv
# Further generated packages.
RTL_GENERATED :=
include rtl/display/display.mk

# With EFFECTS=0 the 85F, in both machines and as a bitstream, lacks those of docs/design/effects.md.
EFFECTS ?= 1
ifeq ($(filter 0 1,$(EFFECTS)),)
$(error EFFECTS must be 0 or 1)
endif

VERILATOR ?= verilator
VERILATOR_INCLUDE = $(eval VERILATOR_INCLUDE := \
    $$(shell $(VERILATOR) --getenv VERILATOR_ROOT 2>/dev/null)/include)$(VERILATOR_INCLUDE)
VERILATOR_CPPFLAGS = -isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd \
    -isystem $(BUILD)/verilated
VERILATOR_SOURCES = $(RTL_FOLDERS:%=-y %) -y $(GEN) $(RTL_PACKAGES)
VERILATED_OPTIMIZE ?= -O1
# For a model that can write waveforms. They leave out memories of more than 32 words.
TRACE_FLAGS := --trace-fst --trace-structs --no-trace-params --trace-max-width 1024

# $(eval $(call verilate,NAME,TOP_FILE,FLAGS)) defines $(call verilated,NAME), a library with the
# class VNAME, which C++ includes as "NAME/VNAME.h".
verilated = $(foreach name,$1,$(BUILD)/verilated/$(name)/V$(name)__ALL.a)
define verilate
VERILATED_MODELS += $1
$(call verilated,$1): $2 $$$$(RTL_PACKAGES) $$$$(RTL_MODULES)
	$$(call say,VERILATE,$1)
	$$(Q)$$(VERILATOR) --cc -O3 --x-initial unique --Mdir $$(@D) --prefix V$1 \
	    --top-module $(basename $(notdir $2)) $3 $$(MODEL_FLAGS) $$(VERILATOR_SOURCES) $2
	+$$(Q)$$(MAKE) -s -C $$(@D) -f V$1.mk OBJCACHE=$$(CCACHE) OPT_FAST='$$(VERILATED_OPTIMIZE)' \
	    $$(@F) >/dev/null
	$$(Q)touch $$@
endef

VERILATOR_RUNTIME := $(patsubst %,$(BUILD)/obj/verilator/verilated%.o,_threads _fst_c) \
    $(BUILD)/obj/verilator/verilated.o

$(BUILD)/obj/verilator/%.o:
	$(call say,CXX,$*.cpp)
	$(Q)$(CCACHE) $(CXX) -std=c++20 $(VERILATOR_CPPFLAGS) -O2 -c $(VERILATOR_INCLUDE)/$*.cpp -o $@
