source_filename = "idle.c"

define void @idle() !dbg !3 {
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "idle.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "idle", file: !1, line: 1, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{null}
