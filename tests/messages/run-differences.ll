; Tests that LLVM 22's tools pass or fail for reasons that are easy to miss.

; case: align
; RUN: opt -S < %s | FileCheck %s
; CHECK: load i32, ptr %p{{$}}
define i32 @f(ptr %p) {
 %v = load i32, ptr %p
 ret i32 %v
}

; case: broken-dbg
; RUN: opt -S < %s | FileCheck %s
; CHECK: ret void, !dbg

define void @f() !dbg !3 {
  ret void, !dbg !4
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !5)
!5 = distinct !DISubprogram(name: "g", unit: !0, spFlags: DISPFlagDefinition)

; case: count-no-colon
; RUN: opt -S < %s | FileCheck %s
; CHECK: define
; CHECK-COUNT-2 ret

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: dbgvalue
; RUN: opt -S < %s | FileCheck %s
; CHECK-NOT: #dbg_value
; CHECK: ret

define void @f() !dbg !3 {
  call void @llvm.dbg.value(metadata i32 0, metadata !6, metadata !DIExpression()), !dbg !4
  ret void, !dbg !4
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = distinct !DISubprogram(name: "g", unit: !0, spFlags: DISPFlagDefinition)
!6 = !DILocalVariable(name: "x", scope: !3)
declare void @llvm.dbg.value(metadata, metadata, metadata)

; case: dump-on-failure
; RUN: opt -S < %s | FileCheck %s --dump-input-on-failure
; CHECK: define

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: fn-then-module
; RUN: opt -S -passes=instcombine,deadargelim < %s | FileCheck %s
; CHECK: define internal i32 @g(i32 %x)

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: function-adaptor
; RUN: opt -S -passes='function(deadargelim)' < %s | FileCheck %s
; CHECK: define internal i32 @g(i32 %x)

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: icase-neg
; RUN: opt -S < %s | FileCheck %s --ignore-case
; CHECK: @{{[^F]}}(i32 %x) {

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: instcombine
; RUN: opt -S -passes=instcombine < %s | FileCheck %s
; CHECK: add i32 %x, 0

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: legacy
; RUN: opt -S -deadargelim < %s | FileCheck %s
; CHECK: define internal i32 @g(i32 %x)

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: line-space
; RUN: opt -S < %s | FileCheck %s
; CHECK: define
; CHECK-NOT: [[@LINE + 100]]

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: literal-space
; RUN: opt -S < %s | FileCheck %s
; CHECK: define
; CHECK{ LITERAL }: nothing

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: no-S
; RUN: opt -passes=deadargelim < %s | FileCheck %s
; CHECK: define internal i32 @g(i32 %x)

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: no-version
; RUN: opt -S < %s | FileCheck %s
; CHECK: ret void, !dbg

define void @f() !dbg !3 {
  ret void, !dbg !4
}
!llvm.dbg.cu = !{!0}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = distinct !DISubprogram(name: "g", unit: !0, spFlags: DISPFlagDefinition)

; case: number-before-definition
; RUN: opt -S < %s | FileCheck %s 
; CHECK-NOT: ADD{{^}}
; CHECK-LABEL: }
; CHECK-NOT: [[#M-1]]{{^$}}
; CHECK-DAG: [[#%x,M:]]
@a = global i32 10
@ab = global i32 11
@abb = global i32 12

define i32 @f(i32 %x) {
  %a = add i32 %x, 1
  %b = add i32 %a, 2
  ret i32 %b
}

define i32 @g(i32 %x) {
  %a = add i32 %x, 1
  ret i32 %a
}

; case: passes-twice
; RUN: opt -S -passes=deadargelim -passes=verify < %s | FileCheck %s
; CHECK: define internal i32 @g(i32 %x)

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: str-num
; RUN: opt -S < %s | FileCheck %s
; CHECK: define i[[N:32]]
; CHECK: add i[[#N:]]

define i32 @f(i32 %x) {
  %a = add i32 %x, 0
  %r = call i32 @g(i32 %a, i32 1)
  ret i32 %r
}
define internal i32 @g(i32 %x, i32 %dead) {
  ret i32 %x
}

; case: module pass, then function pass
; RUN: opt -S -passes='deadargelim,function(verify)' %s | FileCheck %s
; CHECK: @g()
define internal void @g(i32 %x) {
  ret void
}

; case: bitcode between two runs
; RUN: opt -passes=deadargelim %s | opt -S | FileCheck %s
; CHECK: @g()
define internal void @g(i32 %x) {
  ret void
}

; case: last list of passes
; RUN: opt -S -passes=verify -passes=deadargelim %s | FileCheck %s
; CHECK: @g()
define internal void @g(i32 %x) {
  ret void
}

; case: spaces in a modifier
; RUN: opt -S %s | FileCheck %s
; CHECK{ LITERAL, LITERAL }: @g(i32
define internal void @g(i32 %x) {
  ret void
}

; case: number, then text
; RUN: opt -S %s | FileCheck %s
; CHECK: i[[#N:]]
; CHECK: [[N:ret]]
define internal void @g(i32 %x) {
  ret void
}

; case: number defined twice
; RUN: opt -S %s | FileCheck %s
; CHECK: (i[[#%x,N:]]
; CHECK-NOT: [[#N:N+1]]
define internal void @g(i32 %x) {
  ret void
}

; case: excluded letter in either case
; RUN: opt -S %s | FileCheck %s --ignore-case
; CHECK: @{{[^F]}}(
define internal void @g(i32 %x) {
  ret void
}

; case: text in an implicit check, then number
; RUN: opt -S %s | FileCheck %s --implicit-check-not=[[N:zz]]
; CHECK: i[[#N:]]
declare i32 @g()
