# As on the 85F; and as small as it goes, with the effects and without, where the caches thrash and
# a frame is short.
$(eval $(call verilate,raycaster,rtl/raycast/raycaster.sv,--assert "-GEffects=1'b1"))
SMALL_RAYCASTER := --assert -GLanes=2 -GCacheLines=16 -GWidth=64 -GHeight=32
$(eval $(call verilate,raycaster_small,rtl/raycast/raycaster.sv,$(SMALL_RAYCASTER) "-GEffects=1'b1"))
$(eval $(call verilate,raycaster_plain,rtl/raycast/raycaster.sv,$(SMALL_RAYCASTER)))
$(eval $(call suite,raycast,$(call verilated,raycaster raycaster_small raycaster_plain) $(ENGINE_LIB)))
$(BUILD)/obj/tests/raycast/scene.o: OPTIMIZE := -O2
