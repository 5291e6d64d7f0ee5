# The ULX3S with an LFE5U-12F. To the open tools that is a 25F with another ID, so it takes the
# 25F's design, which exceeds the part's rating.
include constraints/boards/ulx3s-25f.mk
IDCODE := 0x21111043
ECPPACK_FLAGS := --idcode $(IDCODE)
