# The volume pipeline: part of the program, and a shared library with a C API.

VOLUME_SOURCES := $(call sources_in,host/volume)
MESH_LDLIBS := -ldraco -lmeshoptimizer -lGLU -lstb -lwebp -lresolv
VOLUME_LDLIBS := $(MESH_LDLIBS) -ldeflate -llz4 -ltomlplusplus -lfmt -lz

# Nothing refers to a format's file, which registers itself. So all are joined into one object,
# which a link takes whole or not at all.
VOLUME_OBJECT := $(BUILD)/lib/volume.o
$(call join_folders,host/volume,host/volume/export host/volume/formats host/volume/operators)
$(call join_folders,host/volume/formats/mesh,host/volume/formats/mesh/gltf)
$(call join_folders,host/volume/formats/minecraft,host/volume/formats/scene host/volume/formats/vox)
EMBEDDED_minecraft_blocks := host/volume/formats/minecraft/blocks.toml
COMPILED_APART += host/volume/c_api.cpp
VOLUME_PARTS := $(call joined,$(filter-out host/volume/c_api.cpp,$(VOLUME_SOURCES))) \
    $(call embedded,minecraft_blocks)
MESH_READERS := $(call joined,host/volume/formats/mesh/obj.cpp)
$(VOLUME_OBJECT): $(VOLUME_PARTS)
	$(call say,LINK)
	$(Q)$(LD) -r $^ -o $@

# What the pipeline uses of the rest of the program.
VOLUME_HELPERS := $(patsubst %,host/%.cpp,config/camera_text config/setting support/files \
    support/open_file support/text support/toml world/assemble world/disk world/flash_image \
    world/reader world/writer)

LIBRARY_NAME := libvoxbeam.so.0
LIBRARY := $(BUILD)/lib/$(LIBRARY_NAME)
$(LIBRARY): $(call objects,host/volume/c_api.cpp $(VOLUME_HELPERS)) $(VOLUME_OBJECT) $(ENGINE_LIB) \
    host/volume/libvoxbeam.map
	$(call say,LINK)
	$(Q)$(CXX) -shared $(LDFLAGS) -Wl,-soname,$(LIBRARY_NAME),--no-undefined \
	    -Wl,--version-script,$(filter %.map,$^) $(filter-out %.map,$^) $(VOLUME_LDLIBS) -o $@

# $(call install_library,QUOTED_FOLDER). The pkg-config file finds the rest from where it lies.
define install_library
$(Q)install -D -m 644 host/volume/voxbeam.h $1/include/voxbeam.h
$(Q)install -D -m 755 $(LIBRARY) $1/lib/$(LIBRARY_NAME)
$(Q)ln -sf $(LIBRARY_NAME) $1/lib/libvoxbeam.so
$(Q)install -d $1/lib/pkgconfig
$(Q)sed 's/@VERSION@/$(VERSION)/' host/volume/voxbeam.pc.in >$1/lib/pkgconfig/voxbeam.pc
endef

.PHONY: install-library
install-library: $(LIBRARY) ## Install libvoxbeam with its header and pkg-config file, under PREFIX
	$(call install_library,$(INSTALL_ROOT))
