; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:x-p:32:32-i64:64-f80:32-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

define void @f(i32* byval(i32) %copy) #0 {
  call void @f(i32* byval(i32) %copy) #1
  ret void
}

attributes #0 = { "no-frame-pointer-elim"="false" "no-frame-pointer-elim-non-leaf" "null-pointer-is-valid"="true" }
attributes #1 = { "no-frame-pointer-elim"="true" }
