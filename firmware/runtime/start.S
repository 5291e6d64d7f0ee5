# The first instructions of a program that runs in RAM, and its last. The exit status goes to
# `tohost`, which ends `voxbeam exec`; on a board the CPU then sleeps.

  .section .text.start, "ax"
  .globl _start
_start:
  .option push
  .option norelax
  la gp, __global_pointer$
  .option pop
  la sp, stack_top
  la tp, tls_start  # errno is thread-local

  la t0, bss_start
  la t1, bss_end
  j 2f
1:
  sw zero, 0(t0)
  addi t0, t0, 4
2:
  bltu t0, t1, 1b

  seqz t0, ra  # the boot ROM leaves a return address behind
  sb t0, started_without_rom, t1
  call __libc_init_array
  li a0, 0
  la a1, no_arguments
  call main
  tail exit

  .globl _exit
_exit:
  slli a0, a0, 1
  ori a0, a0, 1
  sw a0, tohost, t0
3:
  wfi
  j 3b

  .section .data.tohost, "aw"
  .balign 8
  .globl tohost
tohost:
  .word 0, 0

  .bss
  .balign 4
no_arguments:
  .space 4
  .globl started_without_rom
started_without_rom:
  .space 1
