SPECIMENS := $(BUILD)/tests/tools-specimens
$(SPECIMENS): $(call objects,tests/tools/specimens/outcomes.cpp) $(TEST_SUPPORT)
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $^ $(TEST_LDLIBS) -o $@

$(eval $(call suite,tools,,$(SPECIMENS)))
