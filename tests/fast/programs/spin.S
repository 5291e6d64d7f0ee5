# Puts a known value in a register, and never ends.
  .globl _start
_start:
  li a0, 0xc0ffee42
spin:
  j spin
