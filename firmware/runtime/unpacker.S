# Begins the image of a program that is too long to be stored plainly: packed_image.hpp. It is not run
# where it is linked. The program follows it as one LZ4 block, and will take its place in RAM, so
# both first move up out of the way. ra is left as the boot ROM set it.

  .section .unpacker, "ax"
  .option norelax
  .globl unpacker, unpacker_end
unpacker:
  j 1f
  .word 0, 0, 0  # the rest of a PackedHeader
1:
  auipc a0, 0
  addi a0, a0, -16        # where the program goes
  lw a2, 12(a0)
  li t0, 1 << 20
  add a3, a0, t0          # where this goes
  add t1, a0, a2
  mv t2, a0
  mv t3, a3
2:
  lw t4, 0(t2)
  addi t2, t2, 4
  sw t4, 0(t3)
  addi t3, t3, 4
  bltu t2, t1, 2b
  fence.i
  auipc t1, 0
  add t1, t1, t0
  jr 12(t1)

  lla a1, unpacker_end    # what is left of the block, from a1 to a2
  add a2, a2, a3
  li t6, 15
  li t5, 255

# Makes t1 a length: 15 in a token goes on in the bytes that follow.
  .macro lengthen
  bne t1, t6, 9f
8:
  lbu t2, 0(a1)
  addi a1, a1, 1
  add t1, t1, t2
  beq t2, t5, 8b
9:
  .endm

# Copies bytes from that register's address, until a0 reaches t1.
  .macro copy from
8:
  lbu t2, 0(\from)
  addi \from, \from, 1
  sb t2, 0(a0)
  addi a0, a0, 1
  bne a0, t1, 8b
  .endm

3:
  lbu t0, 0(a1)           # a token: so many bytes as they are, and then so many as they came before
  addi a1, a1, 1
  srli t1, t0, 4
  beqz t1, 4f
  lengthen
  add t1, t1, a0
  copy a1
4:
  bgeu a1, a2, 5f
  lbu t2, 0(a1)
  lbu t3, 1(a1)
  addi a1, a1, 2
  slli t3, t3, 8
  or t3, t3, t2
  sub t3, a0, t3
  andi t1, t0, 15
  lengthen
  addi t1, t1, 4
  add t1, t1, a0
  copy t3
  j 3b
5:
  fence.i
  lw t0, 8(a3)            # a debugger watches for this load
  jr t0
unpacker_end:
