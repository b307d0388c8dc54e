source_filename = "get.cpp"

@_ZN1s1iE = global i32 0, !dbg !4

define i32 @get() !dbg !10 {
  %value = load i32, i32* @_ZN1s1iE, !dbg !13
  ret i32 %value, !dbg !13
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, globals: !3)
!1 = !DIFile(filename: "get.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!4}
!4 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = distinct !DIGlobalVariable(name: "i", linkageName: "_ZN1s1iE", scope: !6, file: !1, line: 1, type: !7, isLocal: false, isDefinition: true)
!6 = !DINamespace(name: "s", scope: null)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !{!9}
!9 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !10, entity: !5, file: !1, line: 2)
!10 = distinct !DISubprogram(name: "get", scope: !1, file: !1, line: 2, type: !11, isDefinition: true, unit: !0, retainedNodes: !8)
!11 = !DISubroutineType(types: !12)
!12 = !{!7}
!13 = !DILocation(line: 2, column: 43, scope: !10)
