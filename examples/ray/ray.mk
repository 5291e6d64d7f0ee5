# The program of docs/tutorial/one-ray.md.

RAY_ELF := $(BUILD)/ray/ray.elf
$(RAY_ELF): $(call rv_objects,examples/ray/ray.cpp) $(RV_RUNTIME)
