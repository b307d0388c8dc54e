; LLVM 22. What a module holds besides code, in another order than LLVM's.
/* A block comment. */
source_filename = "dir\5Cglobals.c"
target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
module asm "first\0Asecond"
$group = comdat largest
$own = comdat nodeduplicate
$unused = comdat any

@alias = weak_odr hidden unnamed_addr alias i32, ptr @own, partition "p"
@inside = alias i8, getelementptr (i8, ptr @own, i64 1)
@chosen = ifunc void (), ptr @resolve
@0 = private unnamed_addr constant i8 1
@"with space\22" = internal thread_local global i8 0
@own = linkonce_odr protected global i32 0, align 16, comdat, section ".own", !note !0
@member = weak dllexport local_unnamed_addr global i32 0, comdat($group)
@shared = common dso_local global i32 0, code_model "large"
@maybe = extern_weak global i32
@imported = external dllimport thread_local(initialexec) addrspace(2) global i32
@preset = dso_preemptable externally_initialized global i32 0, sanitize_address_dyninit, no_sanitize_hwaddress #0
@copy = available_externally constant i32 3
@list = appending global [1 x ptr] [ptr @0]
@twice = global [2 x ptr] [ptr @maybe, ptr @copy]
@again = global ptr @maybe

define linkonce ptr @resolve() unnamed_addr section "s" comdat($group) align 32 gc "shadow-stack" prefix i32 1 prologue i8 2 personality ptr @resolve !note !0 {
  ret ptr null
}
declare !note !0 fastcc void @fast()
declare x86_stdcallcc void @callee_pops()
declare riscv_vls_cc(256) void @vector()
declare cc 777 void @numbered() addrspace(1)

uselistorder ptr @maybe, { 1, 0 }
attributes #0 = { "bss-section"="b" }
!0 = !{}
^0 = module: (path: "globals.o", hash: (0, 0, 0, 0, 0))
^1 = flags: 8
