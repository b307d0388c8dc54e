; LLVM uniques the declaration !7 by its scope and linkage name alone, as its scope has an ODR
; identifier. Rebuilding it gives the original back, so even LLVM 22's CloneModule shares the distinct
; type "Key" behind it, beside a copy. Try: explain --node 7

source_filename = "table.cpp"

@key = global i32 0, !dbg !3

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, retainedTypes: !10, globals: !11)
!1 = !DIFile(filename: "table.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIGlobalVariableExpression(var: !4, expr: !DIExpression())
!4 = distinct !DIGlobalVariable(name: "key", file: !1, line: 3, type: !5, isLocal: false, isDefinition: true)
!5 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Key", file: !1, line: 1, size: 32, identifier: "_ZTS3Key")
!6 = !DICompositeType(tag: DW_TAG_class_type, name: "Table", file: !1, line: 2, flags: DIFlagFwdDecl, identifier: "_ZTS5Table")
!7 = !DISubprogram(name: "find", linkageName: "_ZN5Table4findE3Key", scope: !6, file: !1, line: 2, type: !8, isDefinition: false)
!8 = !DISubroutineType(types: !9)
!9 = !{null, !5}
!10 = !{!7}
!11 = !{!3}
