# The README's animation, from the first part of minute.script, and the picture of the designer.

TOUR := $(BUILD)/tour
TOUR_CAMERA := --camera=-203.5,~3.25,18.5,-90,0

.PHONY: animation
animation: ## Play examples/tour on the fast model, into docs/images
	$(Q)$(SETUP) build animation
	$(Q)$(MAKE) all
	$(call say,RENDER,docs/images/tour.webp)
	$(Q)rm -rf $(TOUR) && mkdir -p $(TOUR)
	$(Q)sed '/animation ends here/q' examples/tour/minute.script >$(TOUR)/script
	$(Q)$(VOXBEAM) render $(TOUR_CAMERA) --overlay hud --script $(TOUR)/script \
	    --pictures $(TOUR) --every 5 -o /dev/null
	$(Q)img2webp -lossy -q 30 -d 83 $(TOUR)/*.png -o docs/images/tour.webp
	$(Q)$(VOXBEAM) render --view 16 --overlay hud --script examples/tour/designer.script \
	    -o docs/images/designer.png
