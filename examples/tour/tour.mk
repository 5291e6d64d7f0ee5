# The README's animation, from island.script, and the picture of the designer.

TOUR := $(BUILD)/tour
TOUR_CAMERA := --camera=-613.5,39.25,-252.5,0,0

.PHONY: animation
animation: ## Play examples/tour on the fast model, into docs/images
	$(Q)$(SETUP) build animation
	$(Q)$(MAKE) all
	$(call say,RENDER,docs/images/tour.webp)
	$(Q)rm -rf $(TOUR) && mkdir -p $(TOUR)
	$(Q)$(VOXBEAM) new $(TOUR)/island.vxb
	$(Q)$(VOXBEAM) convert scenes/busy.toml $(TOUR)/island.vxb --at=-636,29,-305
	$(Q)$(VOXBEAM) render $(TOUR)/island.vxb $(TOUR_CAMERA) --overlay hud \
	    --script examples/tour/island.script --pictures $(TOUR) --every 5 -o /dev/null
	$(Q)img2webp -lossy -q 30 -d 83 $(TOUR)/*.png -o docs/images/tour.webp
	$(Q)$(VOXBEAM) render --view 16 --overlay hud --script examples/tour/designer.script \
	    -o docs/images/designer.png
