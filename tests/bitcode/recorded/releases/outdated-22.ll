; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

; Function Attrs: null_pointer_is_valid
define void @f(ptr %copy) #0 {
  call void @f(ptr %copy) #1
  ret void
}

attributes #0 = { null_pointer_is_valid "frame-pointer"="non-leaf" }
attributes #1 = { "frame-pointer"="all" }
