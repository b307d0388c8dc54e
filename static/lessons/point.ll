source_filename = "point.cpp"

define void @outer() !dbg !3 {
  %point = alloca i64
  call void @llvm.dbg.declare(metadata i64* %point, metadata !9, metadata !DIExpression()), !dbg !11
  store i64 0, i64* %point, !dbg !11
  ret void, !dbg !13
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "point.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "outer", scope: !1, file: !1, line: 7, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{null}
!6 = !{}
!7 = distinct !DISubprogram(name: "helper", scope: !1, file: !1, line: 3, type: !4, isLocal: true, isDefinition: true, unit: !0, retainedNodes: !8)
!8 = !{!9}
!9 = !DILocalVariable(name: "point", scope: !7, file: !1, line: 4, type: !10)
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Point", file: !1, line: 1, size: 64, elements: !6)
!11 = !DILocation(line: 4, column: 9, scope: !7, inlinedAt: !12)
!12 = distinct !DILocation(line: 8, column: 3, scope: !3)
!13 = !DILocation(line: 9, column: 1, scope: !3)
