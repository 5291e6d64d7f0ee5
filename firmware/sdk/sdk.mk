# The SDK, laid out in the build as it is installed: `voxbeam init` finds it from its own place.

SDK := $(BUILD)/share/voxbeam/sdk
# The last of them to be written stands for them all.
SDK_FILES := $(SDK)/voxbeam.mk
SDK_HEADERS := $(shell find $(addprefix firmware/,drivers engine runtime voxel) -name '*.hpp')
SDK_PROJECT := $(shell find firmware/sdk/project -type f)

RV_VOXEL := $(call rv_joined,$(call sources_in,firmware/voxel))
$(BUILD)/firmware/libvoxbeam.a: $(RV_BASICS) $(RV_EXTRAS) $(RV_VOXEL) $(RV_ENGINE)

# firmware/runtime/listener.hpp
LISTENING := -u start_listening
# Or malloc() would find the C library's own first.
OUR_HEAP := -u sbrk

fill_in = sed -e 's|@PREFIX@|$(RV_PREFIX)|' -e 's|@ARCH@|$(RV_ARCH) $(RV_SECTIONS)|' \
    -e 's|@DIALECT@|$(RV_DIALECT) $(RV_HEADERS:%=-isystem %)|' \
    -e 's|@LINKING@|$(RV_LINKING) $(LISTENING) $(OUR_HEAP)|' \
    -e 's|@LIBRARIES@|$(call rv_libraries,-lvoxbeam)|' firmware/sdk/$1.in >$(SDK)/$1

$(SDK_FILES): $(BUILD)/firmware/libvoxbeam.a firmware/runtime/program.ld $(GEN)/memory.ld \
    $(addprefix $(GEN)/,regs.hpp palette.hpp font.hpp) $(SDK_HEADERS) $(SDK_PROJECT) \
    $(wildcard firmware/sdk/*.in) firmware/firmware.mk
	$(call say,LAY-OUT,$(SDK))
	$(Q)rm -rf $(SDK) && mkdir -p $(SDK)/include/gen $(SDK)/lib
	$(Q)cp $(filter %.a %.ld,$^) $(SDK)/lib
	$(Q)cp -p $(filter $(GEN)/%.hpp,$^) $(SDK)/include/gen
	$(Q)tar -C firmware -c $(SDK_HEADERS:firmware/%=%) | tar -C $(SDK)/include -x
	$(Q)cp -R firmware/sdk/project $(SDK)
	$(Q)$(call fill_in,toolchain.cmake)
	$(Q)$(call fill_in,voxbeam.mk)

all: $(SDK_FILES)
