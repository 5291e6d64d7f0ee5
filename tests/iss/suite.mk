ISS_CORNERS := $(BUILD)/tests/iss-programs/corners.elf
$(ISS_CORNERS): $(call rv_objects,tests/iss/programs/corners.S) $(RV_RUNTIME)

$(eval $(call suite,iss,,$(ISS_CORNERS)))
