; Equal functions: one keeps its body, and each other goes the way that its linkage and uses allow.
; RUN: opt -S -mergesimilarfunc -mergesimilarfunc-min-insts=2 %s | FileCheck %s --check-prefixes=CHECK,THUNK --implicit-check-not=@private
; RUN: opt -S -mergesimilarfunc -mergesimilarfunc-min-insts=2 -mergesimilarfunc-global-aliases %s | FileCheck %s --check-prefixes=CHECK,ALIAS

; ALIAS: @public = unnamed_addr alias i64 (ptr), ptr @kept

; Only one of them promised a range.
; CHECK: define i64 @kept(
; CHECK-NEXT: %value = load i64, ptr %p, align 8{{$}}
define i64 @kept(ptr %p) minsize {
  %value = load i64, ptr %p, align 8, !range !{i64 0, i64 9}
  ret i64 %value
}

define internal i64 @private(ptr %p) minsize {
  %value = load i64, ptr %p, align 8
  ret i64 %value
}

; THUNK: define i64 @public(
; THUNK-NEXT: tail call i64 @kept(ptr %p)
define i64 @public(ptr %p) unnamed_addr minsize {
  %value = load i64, ptr %p, align 8
  ret i64 %value
}

; CHECK: define ptr @gives_pointer(
; CHECK-NEXT: %1 = tail call i64 @kept(ptr %p)
; CHECK-NEXT: inttoptr i64 %1 to ptr
define ptr @gives_pointer(ptr %p) minsize {
  %value = load ptr, ptr %p, align 8
  ret ptr %value
}

; The linker may replace either of these, so neither may call the other.
; CHECK: define weak i8 @weak_one(
; CHECK-NEXT: tail call i8 @weak_one__merged(i8 %n, i32 0)
; CHECK: define weak i8 @weak_two(
; CHECK-NEXT: tail call i8 @weak_one__merged(i8 %n, i32 1)
define weak i8 @weak_one(i8 %n) minsize {
  %next = add i8 %n, 1
  ret i8 %next
}

define weak i8 @weak_two(i8 %n) minsize {
  %next = add i8 %n, 1
  ret i8 %next
}

; CHECK: define i8 @variadic_two(
; CHECK-NEXT: musttail call i8 (i8, ...) @variadic_one(i8 %n, ...)
define i8 @variadic_one(i8 %n, ...) minsize {
  %next = add i8 %n, 1
  ret i8 %next
}

define i8 @variadic_two(i8 %n, ...) minsize {
  %next = add i8 %n, 1
  ret i8 %next
}

; CHECK: define i64 @caller(
; CHECK-NEXT: call i64 @kept(ptr %p)
define i64 @caller(ptr %p) {
  %value = call i64 @private(ptr %p)
  ret i64 %value
}
