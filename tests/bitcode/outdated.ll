; llvm-as leaves the data layout and the attributes as they are, and llvm-dis fills them in.
target datalayout = "e-m:x-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

define void @f(i32* byval %copy) "no-frame-pointer-elim"="false" "no-frame-pointer-elim-non-leaf" "null-pointer-is-valid"="true" {
  call void @f(i32* byval %copy) "no-frame-pointer-elim"="true"
  ret void
}
