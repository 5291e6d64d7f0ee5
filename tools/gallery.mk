# The pictures of docs/reference/gallery.md, each captured from the RTL's LCD pins.

GALLERY_MODEL ?= rtl
GALLERY_FOLDER ?= docs/images/gallery
VILLAGE := $(BUILD)/village.vxb
# With shadows the moon would shine in through its open side.
CORNELL_BOX := scenes/cornell-box.toml --time 0:00 --without shadows

gallery-forest: VIEW := --camera=-90.5,~32,96.5,68,-6 --time 7:00
gallery-shore: VIEW := --camera=0.5,38.5,-20.5,10,-14 --time 14:30
gallery-cave: VIEW := --camera=-23.5,20.5,0.5,67.4,0 --time 0:00 --lamp eye,40
gallery-horizon: VIEW := --camera=-479.5,120,-359.5,-90,-8
gallery-stairs: VIEW := scenes/garden.toml --camera=13.5,3.5,10.5,-42,-24
gallery-sphere: VIEW := scenes/dirt-sphere.toml --camera=15,11.4,18.6,-38.7,-25
gallery-sphere-built: VIEW := scenes/dirt-sphere-built.toml --camera=15,11.4,18.6,-38.7,-25
gallery-cornell-box: VIEW := $(CORNELL_BOX)
gallery-cornell-box-near: VIEW := $(CORNELL_BOX) --camera=64,63,175,0,0
gallery-cornell-box-detail-%: VIEW = $(CORNELL_BOX) --detail $(@:gallery-cornell-box-detail-%=%)
gallery-village: VIEW := $(VILLAGE) --camera=-663.5,48.5,-361.5,40,-20 --time 0:00
gallery-house: VIEW := $(VILLAGE) --camera=-655,36,-385.5,-35,6 --time 22:00
gallery-grotto: VIEW := scenes/grotto.toml --time 12:00
gallery-lava-cave: VIEW := scenes/lava-cave.toml
gallery-round: VIEW := scenes/pottery.toml --keep-attributes --time 9:00
gallery-round-plain: VIEW := scenes/pottery.toml --time 9:00
GALLERY := $(addprefix gallery-,forest shore cave horizon stairs sphere sphere-built cornell-box \
    cornell-box-near $(addprefix cornell-box-detail-,1 2 3) village house \
    grotto lava-cave round round-plain)

# It stands where the benchmark has it.
gallery-village gallery-house: $(VILLAGE)
$(VILLAGE): scenes/village.toml $(VOXBEAM)
	$(call say,CONVERT)
	$(Q)rm -f $@ && $(VOXBEAM) new $@ >/dev/null && $(VOXBEAM) convert $< $@ --at=-668,27,-452

.PHONY: gallery gallery-cornell-box-traced $(GALLERY)
gallery: ## Render docs/images/gallery on the RTL
	$(Q)tools/setup.sh build
	$(Q)$(MAKE) EFFECTS=1 $(GALLERY) gallery-cornell-box-traced

$(GALLERY): gallery-%: $(VOXBEAM)
	$(call say,RENDER,$(GALLERY_FOLDER)/$*.png)
	$(Q)$(VOXBEAM) render --model $(GALLERY_MODEL) $(VIEW) -o $(GALLERY_FOLDER)/$*.png

PATH_TRACER := $(BUILD)/bin/path-tracer
$(PATH_TRACER): $(call objects,$(call sources_in,tools/path_tracer)) $(HOST_LIB) $(ENGINE_LIB) $(SIM_LIB)
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $^ $(HOST_LDLIBS) $(SIM_LDLIBS) -o $@

gallery-cornell-box-traced: $(PATH_TRACER)
	$(call say,TRACE,$(GALLERY_FOLDER)/cornell-box-traced.png)
	$(Q)$< scenes/cornell-box.toml 64 64 236 256 >$(GALLERY_FOLDER)/cornell-box-traced.png
