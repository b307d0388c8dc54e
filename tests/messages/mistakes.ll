; What people bring in place of a whole module.

; case: C
// Adds.
int add(int a, int b) { return a + b; }

; case: C without a telling word
size_t next(size_t x) {
  x++;
}

; case: Rust
fn main() {
    let x = 1;
}

; case: assembly
.text
f:
  ret

; case: MIR around IR
# A comment.
--- |
  define void @f() {
    ret void
  }
...
---
name: f

; case: MIR dump
# Machine code for function f: IsSSA
bb.0:

; case: function without its metadata
define void @f() #0 !dbg !10 {
  %a = alloca %struct.S
  call void @g(), !dbg !17
  ret void
}

; case: function without its callee
define void @f() {
  call void @g()
  ret void
}

; case: metadata filtered out
declare void @g()
define void @f(i32 %x) {
    #dbg_value(i32 %x, !15, !DIExpression(), !16)
  ret void
}

; case: addresses for nodes
define void @f() !dbg <0x55d0c8> {
  ret void
}

; case: heading of a dump
*** IR Dump After SROA ***
declare void @f()

; case: Markdown fence
```llvm
declare void @f()

; case: comment of C
// Nothing.
declare void @f()

; case: curly quotes
source_filename = “a.c”

; case: debug info without its version
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "f.c", directory: "/"))
