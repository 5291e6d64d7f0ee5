$(eval $(call suite,storage,$(HOST_LIB) $(ENGINE_LIB),$(VOXBEAM) $(ELF_VARIANTS)))

# The decoders alone, under the sanitizers.
STORAGE_FUZZ_SOURCES := $(call sources_in,firmware/engine/storage host/world) host/support/files.cpp \
    host/support/open_file.cpp firmware/engine/content/world_settings.cpp sim/pins/flash_chip.cpp \
    $(addprefix tests/storage/,fuzz_test.cpp rig.cpp samples.cpp)
STORAGE_SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS

$(BUILD)/obj/fuzz-storage/%.o: %.cpp
	$(call say,CXX,$< with sanitizers)
	$(Q)$(CCACHE) $(CXX) $(HOST_CPPFLAGS) -O1 $(STORAGE_SANITIZE) -MMD -MP -c $< -o $@

$(BUILD)/tests/fuzz-storage: $(TEST_SUPPORT) $(patsubst %.cpp,$(BUILD)/obj/fuzz-storage/%.o,\
    $(STORAGE_FUZZ_SOURCES))
	$(call say,LINK)
	$(Q)$(CXX) $(STORAGE_SANITIZE) $(filter %.o,$^) $(TEST_SUPPORT) -lfmt -o $@

.PHONY: fuzz-storage
fuzz-storage: $(BUILD)/tests/fuzz-storage ## Fuzz the world's decoders under the sanitizers
	$< '[fuzz]'
