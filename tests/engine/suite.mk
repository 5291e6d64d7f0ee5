$(eval $(call suite,engine,$(ENGINE_LIB)))
$(BUILD)/obj/tests/engine/true_light.o: OPTIMIZE := -O2
