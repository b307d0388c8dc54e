; Removing one argument must not cost another its variable. It did up to LLVM 6: try
; `--without rauw-by-subprogram`.
; RUN: opt -S -deadargelim %s | FileCheck %s

; CHECK: define internal i32 @twice(i32 %n)
; CHECK-NEXT: @llvm.dbg.value(metadata i32 %n,
define internal i32 @twice(i32 %n, i32 %unused) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %n, metadata !6, metadata !DIExpression()), !dbg !7
  %sum = add i32 %n, %n, !dbg !7
  ret i32 %sum, !dbg !7
}

; CHECK: call i32 @twice(i32 21){{$}}
define i32 @main() {
  %result = call i32 @twice(i32 21, i32 0)
  ret i32 %result
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "twice.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 1, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !{!5, !5, !5})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "n", arg: 1, scope: !3, file: !1, line: 1, type: !5)
!7 = !DILocation(line: 1, scope: !3)
