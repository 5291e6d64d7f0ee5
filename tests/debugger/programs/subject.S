# Things to debug. A test starts the CPU at one of these labels.

#define WATCHDOG 0x100f000c
#define BUTTONS 0x10010014

  .option norelax
  .text
  .globl main, again, crash, bad_word, hang, hung, survive, survived, bad_handler, listen, table

# Each turn has a stall (the load is used at once) and a flush (jalr is not predicted).
# Between turns, t6 is 5 times ra.
main:
  la s0, table
  la s1, again
  li ra, 0
  li t6, 0
again:
  lw a1, 0(s0)
  add t6, t6, a1
  addi ra, ra, 1
  jr s1
  xor a4, a4, a4
  sub a5, a5, a5

crash:
  li a0, 0x123
  .rept 20
  addi a0, a0, 1
  .endr
bad_word:
  .word 0xffffffff

hang:
  li t0, WATCHDOG
  li t1, 1
  sw t1, 0(t0)
hung:
  j hung

# Counts its own traps in a0, two of them from neighbouring words.
survive:
  la t0, skip
  csrw mtvec, t0
  .word 0
  ecall
  lw t1, 0(zero)
survived:
  j survived
skip:
  addi a0, a0, 1
  csrr t0, mepc
  addi t0, t0, 4
  csrw mepc, t0
  mret

bad_handler:
  la t0, bad_word
  csrw mtvec, t0
  ecall

# Gathers in a0 every button that it ever sees.
listen:
  li t0, BUTTONS
1:
  lw t1, 0(t0)
  or a0, a0, t1
  j 1b

  .data
  .balign 256
table:
  .word 5
  .set value, 0xc0de0001
  .rept 63
  .word value
  .set value, value + 1
  .endr
