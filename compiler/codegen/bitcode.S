// Embeds the bitcode of runtime/inline.
  .section .rodata
  .balign 8
  .globl devsc_bitcode_begin, devsc_bitcode_end
devsc_bitcode_begin:
  .incbin "inline.bc"
devsc_bitcode_end:
  .section .note.GNU-stack, "", @progbits
