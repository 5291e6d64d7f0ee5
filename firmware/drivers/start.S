# The first instructions of a program that runs in RAM. What main returns goes to `tohost`, which
# ends `voxbeam exec`; on a board the CPU then sleeps.

  .section .text.start, "ax"
  .globl _start
_start:
  .option push
  .option norelax
  la gp, __global_pointer$
  .option pop
  la sp, stack_top

  la t0, bss_start
  la t1, bss_end
  j 2f
1:
  sw zero, 0(t0)
  addi t0, t0, 4
2:
  bltu t0, t1, 1b

  call main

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
