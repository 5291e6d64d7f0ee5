// Stores the squares of 1 to 24 in RAM, reads them back, and sends their sum to the io bus, then
// its square root by Newton's method. It runs at any address.
  .globl _start
_start:
  li s0, 0x80000000
  li s1, 24
  mv t0, s0
  li t1, 1
1:
  mul t2, t1, t1
  sh t2, 0(t0)
  addi t0, t0, 2
  addi t1, t1, 1
  bleu t1, s1, 1b

  li a0, 0
2:
  addi t0, t0, -2
  lhu t2, 0(t0)
  add a0, a0, t2
  bne t0, s0, 2b
  li s2, 0x10000000
  sw a0, 0(s2)

  li a1, 100
3:
  mv t1, a1
  divu t2, a0, t1
  add a1, t1, t2
  srli a1, a1, 1
  bltu a1, t1, 3b
  sw t1, 4(s2)
4:
  j 4b
