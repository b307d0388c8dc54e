; Each case is read together with this opening, and `dead-debug-info.recorded` has what each release
; of LLVM made of it.

define void @f() !dbg !3 {
  ret void
}

!llvm.dbg.cu = !{!0, !6}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.cpp", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

; case: a unit whose only variable is gone
!6 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!7})
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "gone", scope: !6, file: !1, type: !5)

; case: a unit with one variable left
@left = global i32 0, !dbg !9
!6 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!7, !9})
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "gone", scope: !6, file: !1, type: !5)
!9 = !DIGlobalVariableExpression(var: !10, expr: !DIExpression())
!10 = distinct !DIGlobalVariable(name: "left", scope: !6, file: !1, type: !5)

; case: a unit with a constant
!6 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!7})
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression(DW_OP_constu, 7, DW_OP_stack_value))
!8 = distinct !DIGlobalVariable(name: "seven", scope: !6, file: !1, type: !5)

; case: a unit that imports its own subprogram
!6 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, imports: !{!7})
!7 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !6, entity: !8)
!8 = distinct !DISubprogram(name: "gone", scope: !1, file: !1, type: !4, isDefinition: true, unit: !6)

; case: a unit marked NoDebug, which the finder passes over
!6 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: NoDebug)
