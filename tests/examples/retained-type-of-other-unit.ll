; After linking, the one way from @use to the unit of lib.c is the type of a variable that only
; retainedNodes lists. Try: explain --function use --mode DifferentModule --llvm 20

source_filename = "linked"

define void @use() !dbg !5 {
  ret void, !dbg !11
}

!llvm.dbg.cu = !{!0, !2}
!llvm.module.flags = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "use.c", directory: "")
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "lib.c", directory: "")
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = distinct !DISubprogram(name: "use", file: !1, line: 1, type: !6, isDefinition: true, unit: !0, retainedNodes: !8)
!6 = !DISubroutineType(types: !7)
!7 = !{null}
!8 = !{!9}
!9 = !DILocalVariable(name: "handle", scope: !5, file: !1, line: 2, type: !10)
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Handle", scope: !2, file: !3, line: 1, size: 8)
!11 = !DILocation(line: 3, column: 1, scope: !5)
