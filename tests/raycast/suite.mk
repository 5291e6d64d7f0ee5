# As on the 85F, and as small as it goes, where the caches thrash and a frame is short.
$(eval $(call verilate,raycaster,rtl/raycast/raycaster.sv,--assert))
$(eval $(call verilate,raycaster_small,rtl/raycast/raycaster.sv,--assert \
    -GLanes=2 -GCacheLines=16 -GWidth=64 -GHeight=32))
$(eval $(call suite,raycast,$(call verilated,raycaster raycaster_small)))
$(BUILD)/obj/tests/raycast/scene.o: OPTIMIZE := -O2
