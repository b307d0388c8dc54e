source_filename = "counter.c"

@count = global i32 0, !dbg !4

define i32 @peek() !dbg !7 {
  %now = load i32, i32* @count, !dbg !10
  ret i32 %now, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !3)
!1 = !DIFile(filename: "counter.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!4}
!4 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = distinct !DIGlobalVariable(name: "count", scope: !0, file: !1, line: 1, type: !6, isDefinition: true)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = distinct !DISubprogram(name: "peek", file: !1, line: 2, type: !8, isDefinition: true, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{!6}
!10 = !DILocation(line: 2, column: 18, scope: !7)
