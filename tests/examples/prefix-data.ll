; Up to LLVM 15 the prefix and prologue data of a cloned function still name the original
; module's globals. Try: explain --llvm 15

source_filename = "prefix-data"

@tag = global i32 7

define void @tagged() prefix i32* @tag prologue i32* @tag {
  ret void
}
