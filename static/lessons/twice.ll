define i32 @caller(i32 %n) {
  %sum = add i32 %n, %n, !dbg !3
  ret i32 %sum
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "twice.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DILocation(line: 1, column: 32, scope: !4)
!4 = distinct !DISubprogram(name: "twice", file: !1, line: 1, type: !5, isDefinition: true, unit: !0)
!5 = !DISubroutineType(types: !6)
!6 = !{}
