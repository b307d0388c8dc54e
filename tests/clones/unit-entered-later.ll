; LLVM 12. The search of `@first` only lists the unit `b`. That of `@second` looks inside, and pins
; the type that it retains.

define void @first() !dbg !4 {
  call void @llvm.dbg.value(metadata i32 0, metadata !6, metadata !DIExpression()), !dbg !DILocation(scope: !4)
  ret void
}

define void @second() !dbg !5 {
  ret void, !dbg !DILocation(scope: !5)
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0, !3}
!llvm.module.flags = !{!2}
!types = !{!8}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "a", emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "b", emissionKind: FullDebug, retainedTypes: !{!8})
!4 = distinct !DISubprogram(name: "first", spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "second", scope: !1, spFlags: DISPFlagDefinition, unit: !3)
!6 = !DILocalVariable(name: "v", scope: !4, type: !7)
!7 = !DICompositeType(tag: DW_TAG_structure_type, name: "InB", scope: !3)
!8 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Retained")
