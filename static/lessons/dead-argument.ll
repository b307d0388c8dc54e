; @callee has a live argument, a dead argument and a result that nobody uses.
;
; RUN: opt -S -deadargelim %s | FileCheck %s
; CHECK: define internal void @callee(i32 %live)
; CHECK: call void @llvm.dbg.value(metadata i32 %live

source_filename = "dead-argument.cpp"

@sink = global i32 0

define internal i32 @callee(i32 %live, i32 %dead) !dbg !3 {
entry:
  call void @llvm.dbg.value(metadata i32 %live, metadata !7, metadata !DIExpression()), !dbg !9
  call void @llvm.dbg.value(metadata i32 %dead, metadata !8, metadata !DIExpression()), !dbg !9
  store i32 %live, i32* @sink, align 4, !dbg !9
  ret i32 7, !dbg !9
}

define void @caller(i32 %n) !dbg !10 {
entry:
  %result = call i32 @callee(i32 %n, i32 5), !dbg !12
  call void @llvm.dbg.value(metadata i32 %result, metadata !11, metadata !DIExpression()), !dbg !12
  ret void, !dbg !12
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "clonescope", emissionKind: FullDebug)
!1 = !DIFile(filename: "dead-argument.cpp", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "callee", scope: !1, file: !1, line: 2, type: !4, isLocal: true, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{!6, !6, !6}
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "live", arg: 1, scope: !3, file: !1, line: 2, type: !6)
!8 = !DILocalVariable(name: "dead", arg: 2, scope: !3, file: !1, line: 2, type: !6)
!9 = !DILocation(line: 2, column: 30, scope: !3)
!10 = distinct !DISubprogram(name: "caller", scope: !1, file: !1, line: 3, type: !13, isDefinition: true, unit: !0)
!11 = !DILocalVariable(name: "result", scope: !10, file: !1, line: 3, type: !6)
!12 = !DILocation(line: 3, column: 35, scope: !10)
!13 = !DISubroutineType(types: !14)
!14 = !{null, !6}
