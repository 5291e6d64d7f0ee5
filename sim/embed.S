// The bytes of the file at PATH, from BEGIN to END: see embed.hpp.
        .section .rodata
        .globl BEGIN, END
        .hidden BEGIN, END
BEGIN:  .incbin PATH
END:

        .section .note.GNU-stack, "", %progbits
