# As on the 85F. And as small as it goes, where the caches thrash and a frame is short: with every
# effect at either pace, with those of the 25F, and with none.
$(eval $(call verilate,raycaster,rtl/raycast/raycaster.sv,--assert -GLanes=9 -GEffects=1023 -GPace=1 -GRings=6))
small_raycaster = $(eval $(call verilate,raycaster_$1,rtl/raycast/raycaster.sv,\
    --assert -GLanes=2 -GCacheLines=16 -GWidth=64 -GHeight=48 $2))
$(call small_raycaster,quick,-GEffects=1023 -GPace=1 -GRings=6)
$(call small_raycaster,paced,-GEffects=1023)
$(call small_raycaster,frugal,-GEffects=524)
$(call small_raycaster,plain)
RAYCASTERS := raycaster $(addprefix raycaster_,quick paced frugal plain)
$(eval $(call suite,raycast,$(call verilated,$(RAYCASTERS)) $(ENGINE_LIB)))
$(BUILD)/obj/tests/raycast/scene.o: OPTIMIZE := -O2
