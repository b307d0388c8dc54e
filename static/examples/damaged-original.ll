; The type of @box names @target as a template argument. LLVM 5 to 12 remap that
; type in place, so the original module ends up pointing into its clone.

source_filename = "global-in-template-argument.cpp"

@target = global i32 0, align 4
@box = global i8 0, align 1, !dbg !4

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "clonescope", emissionKind: FullDebug, globals: !3)
!1 = !DIFile(filename: "global-in-template-argument.cpp", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!4}
!4 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = distinct !DIGlobalVariable(name: "box", scope: !0, file: !1, line: 3, type: !6, isLocal: false, isDefinition: true)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Box<&target>", file: !1, line: 2, size: 8, templateParams: !7)
!7 = !{!8}
!8 = !DITemplateValueParameter(name: "P", type: !9, value: i32* @target)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
