# The first instructions after a reset. They copy the loader to RAM, and enter what it has loaded.

  .section .text.start, "ax"
  .globl _start
_start:
  la sp, stack_top

  la t0, loader_in_rom
  la t1, loader_start
  la t2, loader_end
1:
  lw t3, 0(t0)
  sw t3, 0(t1)
  addi t0, t0, 4
  addi t1, t1, 4
  bltu t1, t2, 1b
  fence.i

  call boot_main
  beqz a0, 2f
  fence.i
  jr a0
2:
  wfi
  j 2b
