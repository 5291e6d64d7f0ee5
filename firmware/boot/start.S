# The first instructions after a reset. There is no stack until the SDRAM has passed its test, and
# the functions called before then may change every register but sp, gp and tp.

  .section .text.start, "ax"
  .globl _start
_start:
  j from_reset
  li tp, 1  # engine::service::kRomServiceEntry: the firmware has left at the host's request
  csrw mstatus, zero
  csrw mie, zero
  csrw mtvec, zero
  j 1f
from_reset:
  li tp, 0
1:
  call open_console
  call bring_up_sdram
  bnez a0, sdram_is_faulty

  la sp, stack_top
  mv a0, tp
  call boot_main
  fence.i
  jr a0

sdram_is_faulty:
  mv tp, a0
2:
  mv a0, tp
  call report_sdram_fault
  j 2b
