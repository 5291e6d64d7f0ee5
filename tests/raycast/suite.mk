# As on the 85F. And as small as it goes, where the caches thrash and a frame is short: with every
# effect at either pace, with those of the 25F, and with the Tang Nano 20K's.
$(eval $(call verilate,raycaster,rtl/raycast/raycaster.sv,--assert -GLanes=9 -GEffects=7167 -GPace=1 -GRings=6))
small_raycaster = $(eval $(call verilate,raycaster_$1,rtl/raycast/raycaster.sv,\
    --assert -GLanes=2 -GCacheLines=16 -GWidth=64 -GHeight=48 $2))
$(call small_raycaster,quick,-GEffects=7167 -GPace=1 -GRings=6)
$(call small_raycaster,paced,-GEffects=7167)
$(call small_raycaster,frugal,-GEffects=1548)
$(call small_raycaster,plain,-GEffects=1024)
RAYCASTERS := raycaster $(addprefix raycaster_,quick paced frugal plain)
$(eval $(call suite,raycast,$(call verilated,$(RAYCASTERS)) $(ENGINE_LIB)))
$(BUILD)/obj/tests/raycast/scene.o: OPTIMIZE := -O2
