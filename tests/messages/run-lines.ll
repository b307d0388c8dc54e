; What `clonescope test` says. The lines above the first case are added to the end of each.
declare void @f()

; case: passes
; RUN: opt -S < %s | FileCheck %s
; REQUIRES: asserts
; CHECK: declare void @f()

; case: continued line, quotes and two runs of opt
; RUN: opt %s -S -o - -passes='verify' | opt -S \
; RUN:   | FileCheck --implicit-check-not="define void" %s
; CHECK: @f

; case: failed check
; RUN: opt -S %s | FileCheck %s
; CHECK: void [[NAME:@.]]
; CHECK: call void [[NAME]]

; case: one run of two fails
; RUN: opt -S %s | FileCheck %s
; RUN: opt -S %s | FileCheck %s --check-prefix=OTHER
; CHECK: @f
; OTHER-NOT: @f

; case: implicit check
; RUN: opt -S %s | FileCheck %s --implicit-check-not=declare

; case: no output
; RUN: opt -S %s -o /dev/null | FileCheck %s
; CHECK-NOT: @f

; case: no check lines
; RUN: opt -S %s | FileCheck %s

; case: opt fails
; RUN: opt -disable-output %s
@g = global i8

; case: opt must fail
; RUN: not opt -S %s 2>&1 >/dev/null | FileCheck %s
; CHECK: error: expected a value
@g = global i8 ,

; case: opt fails to fail
; RUN: not opt -S %s

; case: test that relies on an upgrade
; RUN: opt -S %s | FileCheck %s
; CHECK: load i32, ptr %p, align 4
define void @g(ptr %p) {
  %a = load i32, ptr %p
  ret void
}

; case: test that relies on a message of LLVM
; RUN: not opt -S %s 2>&1 | FileCheck %s
; CHECK: other words
@g = global i8 ,

; case: unclosed quote
; RUN: opt -S '%s

; case: unfinished line
; RUN: opt -S %s \

; case: empty command
; RUN: opt -S %s |

; case: unsupported tool
; RUN: not llc %s

; case: unsupported pass
; RUN: not opt -loop-vectorize %s

; case: unsupported option of FileCheck
; RUN: opt -S %s | FileCheck %s --allow-deprecated-dag-overlap

; case: unsupported pattern
; RUN: opt -S %s | not FileCheck %s
; CHECK: [[#mul(2, 3)]]

; case: unsupported temporary file
; RUN: opt -S %s -o %t

; case: unsupported output file
; RUN: opt -S %s > out.ll

; case: unsupported input file
; RUN: opt -S other.ll

; case: unsupported operator
; RUN: opt -S %s && opt -S %s

; case: unsupported feature
; RUN: opt -S %s
; REQUIRES: asserts, x86-registered-target

; case: unsupported expected failure
; RUN: opt -S %s
; XFAIL: *

; case: no run line
; CHECK: @f
