$(eval $(call suite,share,$(HOST_LIB) $(ENGINE_LIB),$(VOXBEAM)))

# The engine alone, under the sanitizers.
SHARE_FUZZ_OBJECTS := $(patsubst $(BUILD)/obj/%,$(BUILD)/obj/fuzz-share/%,\
    $(call joined,$(call sources_in,firmware/engine)) $(call objects,tests/share/fuzz_test.cpp tests/share/party.cpp))
SHARE_SANITIZE := -fsanitize=address,bounds,integer-divide-by-zero -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
share_fuzz_compile = $(Q)$(CCACHE) $(CXX) $(HOST_CPPFLAGS) -O1 -g1 -Wno-psabi $(SHARE_SANITIZE) $(JOINED_FLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/fuzz-share/%/joined.o: $(GEN)/%/joined.cpp | $$(GENERATED_HEADERS)
	$(call say,CXX,$*/*.cpp with sanitizers)
	$(share_fuzz_compile)

$(BUILD)/obj/fuzz-share/%.o: %.cpp | $$(GENERATED_HEADERS)
	$(call say,CXX,$< with sanitizers)
	$(share_fuzz_compile)

$(BUILD)/tests/fuzz-share: $(SHARE_FUZZ_OBJECTS) $(TEST_SUPPORT)
	$(call say,LINK)
	$(Q)$(CXX) $(SHARE_SANITIZE) $^ $(shell pkg-config --libs catch2) -lfmt -o $@

.PHONY: fuzz-share
fuzz-share: $(BUILD)/tests/fuzz-share ## Fuzz both ends of shared play under the sanitizers
	$< '[fuzz]' $(ARGS)
