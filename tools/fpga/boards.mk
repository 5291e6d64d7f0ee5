# The boards. Each has a file in constraints/boards, from which its bitstream and both of its
# simulators are built.

DEFAULT_BOARD := ulx3s-85f
BOARD ?= $(DEFAULT_BOARD)
BOARDS := $(sort $(basename $(notdir $(wildcard constraints/boards/*.mk))))

# $(NAME_PARAMETERS) are those of each board's SoC. The chosen board is read last, so its other
# settings stand.
OPTIONAL_SETTINGS := BUDGET IDCODE ECPPACK_FLAGS MEMORIES_IN_BLOCKS FLIP_FLOPS_PER_RAM
define read_board
$(foreach setting,$(OPTIONAL_SETTINGS),$$(eval $(setting) :=))
include constraints/boards/$1.mk
$1_PARAMETERS := $$(BOARD_PARAMETERS)
endef
$(foreach board,$(BOARDS) $(firstword $(filter $(BOARD),$(BOARDS)) $(DEFAULT_BOARD)),\
    $(eval $(call read_board,$(board))))

# $(call parameter,BOARD,NAME) is its value, or nothing.
parameter = $(patsubst $2=%,%,$(filter $2=%,$($1_PARAMETERS)))

# The Verilated model of a board's SoC. Boards with the same parameters share one.
differ = $(filter-out $1,$2)$(filter-out $2,$1)
$(foreach board,$(BOARDS),$(eval $(board)_DIGITS := $(firstword $(shell echo $($(board)_PARAMETERS) | cksum))))
soc_of = $(strip $(if $(call differ,$($(DEFAULT_BOARD)_PARAMETERS),$($1_PARAMETERS)),\
    soc_$($1_DIGITS),soc))
SOCS := $(sort $(foreach board,$(BOARDS),$(call soc_of,$(board))))

# The same facts for C++. This file changes only when they do.
BOARD_LIST := $(GEN)/boards.hpp
GENERATED_HEADERS += $(BOARD_LIST)
MODEL_MEMBERS := Lanes:lanes Effects:effects Without:without Pace:pace Rings:rings \
    CacheBytes:cache_bytes Compact:compact FewButtons:few_buttons \
    UsbSockets:usb_sockets Sound:sound Pad:pad RayHz:ray_hz \
    SdramRowBits:sdram_row_bits SdramColumnBits:sdram_column_bits SdramDataBits:sdram_data_bits
comma := ,
# $(call model_member,BOARD,PARAMETER MEMBER)
model_member = $(addprefix $(comma).$(lastword $2)=,$(call parameter,$1,$(firstword $2)))
board_entry = X("$1", V$(call soc_of,$1) \
    $(foreach pair,$(MODEL_MEMBERS),$(call model_member,$1,$(subst :, ,$(pair)))))
$(BOARD_LIST): SETTING := \#define FOR_EACH_BOARD(X) \
    $(foreach board,$(DEFAULT_BOARD) $(filter-out $(DEFAULT_BOARD),$(BOARDS)),$(call board_entry,$(board)))
$(BOARD_LIST): always
	$(write_setting)
