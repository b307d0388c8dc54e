source_filename = "outer.c"

define void @outer() !dbg !3 {
  %n = alloca i32
  call void @llvm.dbg.declare(metadata i32* %n, metadata !8, metadata !DIExpression()), !dbg !11
  store i32 1, i32* %n, !dbg !11
  ret void, !dbg !13
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "outer.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "outer", file: !1, line: 4, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{null}
!6 = distinct !DISubprogram(name: "helper", file: !1, line: 1, type: !4, isDefinition: true, unit: !0, retainedNodes: !7)
!7 = !{!8}
!8 = !DILocalVariable(name: "n", scope: !9, file: !1, line: 2, type: !10)
!9 = distinct !DILexicalBlock(scope: !6, file: !1, line: 2, column: 3)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 2, column: 9, scope: !9, inlinedAt: !12)
!12 = distinct !DILocation(line: 5, column: 3, scope: !3)
!13 = !DILocation(line: 6, column: 1, scope: !3)
