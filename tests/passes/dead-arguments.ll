; Each case is read together with this opening, and `dead-arguments.recorded` has what each release
; of LLVM made of it.

@sink = global i32 0

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DILocation(line: 1, scope: !3)
!10 = !DILocalVariable(name: "u", scope: !3, file: !1, type: !5)

; case: live argument
define internal void @f(i32 %live, i32 %dead) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %live, metadata !10, metadata !DIExpression()), !dbg !9
  store i32 %live, i32* @sink, align 4
  ret void
}

; case: dead argument
define internal void @f(i32 %dead) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %dead, metadata !10, metadata !DIExpression()), !dbg !9
  ret void
}

; case: unused argument of an external function
define void @f(i32 %unused) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %unused, metadata !10, metadata !DIExpression()), !dbg !9
  ret void
}
define void @caller(i32 %n) {
  call void @f(i32 %n)
  ret void
}

; case: unused argument of a function whose address is taken
@table = global void (i32)* @taken
define internal void @taken(i32 %unused) {
  ret void
}
define void @caller(i32 %n) {
  call void @taken(i32 %n)
  ret void
}

; case: dead result
define internal i32 @callee() {
  ret i32 7
}
define void @f() !dbg !3 {
  %result = call i32 @callee(), !dbg !9
  call void @llvm.dbg.value(metadata i32 %result, metadata !10, metadata !DIExpression()), !dbg !9
  ret void
}

; case: live result that only debug info uses here
define internal i32 @callee(i32 %dead) {
  ret i32 7
}
define i32 @f() !dbg !3 {
  %described = call i32 @callee(i32 1), !dbg !9
  call void @llvm.dbg.value(metadata i32 %described, metadata !10, metadata !DIExpression()), !dbg !9
  %used = call i32 @callee(i32 2), !dbg !9
  ret i32 %used
}

; case: location of a rewritten return
define internal i32 @f() !dbg !3 {
  ret i32 7, !dbg !9
}

; case: dead member of a result
define internal { i32, i8, i32 } @callee() {
  ret { i32, i8, i32 } { i32 1, i8 2, i32 3 }
}
define i32 @f() !dbg !3 {
  %all = call { i32, i8, i32 } @callee(), !dbg !9
  %first = extractvalue { i32, i8, i32 } %all, 0
  %last = extractvalue { i32, i8, i32 } %all, 2
  %sum = add i32 %first, %last
  ret i32 %sum
}

; case: other attachments
define internal void @callee(i32 %dead) !note !2 {
  ret void
}

; case: unused varargs
define internal i32 @f(i32 %live, ...) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %live, metadata !10, metadata !DIExpression()), !dbg !9
  ret i32 %live
}
define i32 @caller() {
  %result = call i32 (i32, ...) @f(i32 1, i32 2)
  ret i32 %result
}
