; LLVM 22. Every specialised node and debug record, numbered and ordered unlike LLVM's.
@counter = global i32 0, !dbg !50

define void @f(i32 %x, ptr %p) !dbg !20 {
  %slot = alloca i64, align 8, !DIAssignID !70
  #dbg_assign(i1 poison, !23, !DIExpression(), !70, ptr %slot, !DIExpression(), !30)
  #dbg_declare(ptr %p, !24, !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 32), !30)
  #dbg_declare_value(ptr %p, !23, !DIExpression(), !30)
  #dbg_value(!DIArgList(i32 %x, i32 2), !22, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_mul, DW_OP_stack_value), !30)
  #dbg_value(i32 %x, !22, !DIExpression(DW_OP_LLVM_convert, 32, 5, 35, 4), !30)
  #dbg_value(!{}, !22, !DIExpression(), !30)
  #dbg_label(!25, !30)
  ret void, !dbg !DILocation(scope: !27, line: 9, inlinedAt: !31, isImplicitCode: true, atomGroup: 2, atomRank: 1)
}

!llvm.module.flags = !{!99}
!llvm.dbg.cu = !{!1}
!others\20too = !{!80, !81, !82, !83}

!99 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(file: !2, sourceLanguageName: DW_LNAME_C_plus_plus, sourceLanguageVersion: 202002, producer: "by hand", flags: "-g", emissionKind: FullDebug, enums: !{!44}, retainedTypes: !{!41, !45, !46, !47, !48, !49, !62}, globals: !{!50}, imports: !{!55}, macros: !{!60}, dwoId: 7, splitDebugInlining: false, nameTableKind: None, sysroot: "/", sdk: "sdk")
!2 = !DIFile(directory: "/src", filename: "f.cpp", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "")
!3 = !DINamespace(scope: !4, name: "space", exportSymbols: true)
!4 = !DIModule(scope: null, name: "Module", configMacros: "-DX", includePath: "/include", apinotes: "notes", file: !2, line: 1, isDecl: true)
!20 = distinct !DISubprogram(unit: !1, name: "f", linkageName: "_Z1f", scope: !3, file: !2, line: 2, type: !21, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagOptimized | DISPFlagDefinition, retainedNodes: !{!22, !25}, thrownTypes: !{!40}, annotations: !{!{!"tag", !"value"}}, targetFuncName: "g", keyInstructions: true)
!21 = !DISubroutineType(types: !{null, !40}, cc: DW_CC_nocall, flags: DIFlagLValueReference)
!22 = !DILocalVariable(name: "x", arg: 1, scope: !20, file: !2, line: 2, type: !40, align: 32)
!23 = !DILocalVariable(name: "slot", scope: !26, flags: 64)
!24 = !DILocalVariable(name: "object", scope: !26, type: !41)
!25 = !DILabel(scope: !20, name: "again", file: !2, line: 4, column: 1, isArtificial: true, coroSuspendIdx: 0)
!26 = distinct !DILexicalBlock(scope: !20, file: !2, line: 3, column: 5)
!27 = !DILexicalBlockFile(scope: !26, file: !2, discriminator: 0)
!30 = !DILocation(line: 0, scope: !20)
!31 = distinct !DILocation(line: 5, column: 2, scope: !20)
!40 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: i64 32, dataSize: 31, encoding: DW_ATE_signed, num_extra_inhabitants: 1)
!41 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "C", size: 64, flags: DIFlagTypePassByValue | DIFlagPublic, elements: !{!42, !43, !63}, vtableHolder: !41, templateParams: !{!64, !65}, identifier: "_ZTS1C", runtimeLang: DW_LANG_ObjC)
!42 = !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: !41, baseType: !40, size: 3, offset: 32, flags: DIFlagBitField, extraData: i64 32)
!43 = !DISubprogram(name: "m", scope: !41, containingType: !41, spFlags: DISPFlagPureVirtual, thisAdjustment: -8)
!44 = !DICompositeType(tag: DW_TAG_enumeration_type, enumKind: DW_APPLE_ENUM_KIND_Closed, elements: !{!DIEnumerator(name: "low", value: -1), !DIEnumerator(name: "high", value: 340282366920938463463374607431768211455, isUnsigned: true)})
!45 = !DICompositeType(tag: DW_TAG_array_type, baseType: !40, rank: 2, dataLocation: !DIExpression(DW_OP_push_object_address), elements: !{!DISubrange(count: i64 3, lowerBound: 0), !DIGenericSubrange(count: !51, lowerBound: 1, stride: -4)})
!46 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !DIDerivedType(tag: 15, baseType: null, dwarfAddressSpace: 0), ptrAuthKey: 2)
!47 = !DIStringType(name: "text", stringLength: !51, size: 8, encoding: DW_ATE_ASCII)
!48 = !DISubrangeType(name: "digit", baseType: !40, lowerBound: i32 0, upperBound: 9)
!49 = !DIFixedPointType(name: "thirds", size: 32, encoding: DW_ATE_signed_fixed, kind: Rational, denominator: -3)
!50 = !DIGlobalVariableExpression(var: !51, expr: !DIExpression())
!51 = distinct !DIGlobalVariable(name: "counter", scope: !52, type: !40, isLocal: true)
!52 = !DICommonBlock(scope: !1, name: "block")
!55 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !1, entity: !3, file: !2, line: 1)
!60 = !DIMacroFile(file: !2, nodes: !{!DIMacro(type: DW_MACINFO_define, line: 1, name: "N", value: "1")})
!62 = !DIFixedPointType(name: "halves", encoding: DW_ATE_unsigned_fixed, kind: Binary, factor: -1)
!63 = !DIObjCProperty(name: "p", setter: "setP:", getter: "p", attributes: 7, type: !40)
!64 = !DITemplateTypeParameter(name: "T", type: !40, defaulted: true)
!65 = !DITemplateValueParameter(name: "V", type: !40, value: ptr @counter)
!70 = distinct !DIAssignID()
!80 = !GenericDINode(tag: DW_TAG_entry_point, header: "h\00", operands: {!81, null})
!81 = !{!"equal", i8 1}
!82 = !{!"equal", i8 1}
!83 = !{!83}
