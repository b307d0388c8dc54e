source_filename = "box.cpp"

@target = global i32 0
@box = global i8 0, !dbg !4

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, globals: !3)
!1 = !DIFile(filename: "box.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!4}
!4 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = distinct !DIGlobalVariable(name: "box", scope: !0, file: !1, line: 3, type: !6, isLocal: false, isDefinition: true)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Box<&target>", file: !1, line: 2, size: 8, templateParams: !7)
!7 = !{!8}
!8 = !DITemplateValueParameter(name: "P", type: !9, value: i32* @target)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
