; In the spelling of LLVM 5. Each release upgrades it to its own, and assembles that. It has the
; records whose form has changed since.
source_filename = "shapes.cpp"

%struct.Box = type { i32, [2 x float] }

$area = comdat noduplicates

@unit = global %struct.Box { i32 -7, [2 x float] [float 1.5, float 0x7FF4000000000000] }, align 4, !dbg !0
@side = constant float* getelementptr inbounds (%struct.Box, %struct.Box* @unit, i32 0, i32 1, i32 1)
@same = alias %struct.Box, %struct.Box* @unit
@wide = global i128 -170141183460469231731687303715884105728, section "numbers"

define linkonce_odr fastcc float @area(%struct.Box* nocapture readonly %box, i32* %count) #0 comdat !dbg !20 {
entry:
  %slot = alloca float, align 4
  call void @llvm.dbg.declare(metadata float* %slot, metadata !24, metadata !DIExpression()), !dbg !26
  %before = atomicrmw add i32* %count, i32 1 syncscope("agent") seq_cst
  %pair = cmpxchg weak i32* %count, i32 %before, i32 0 acq_rel monotonic
  call void asm sideeffect "nop", "~{memory}"()
  br label %loop, !dbg !26

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds %struct.Box, %struct.Box* %box, i32 0, i32 1, i32 %i, !dbg !27
  %0 = load float, float* %at, align 4, !dbg !27
  %square = fmul fast float %0, %0, !dbg !27
  call void @llvm.dbg.value(metadata float %square, i64 0, metadata !24, metadata !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)), !dbg !26
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, 2
  br i1 %done, label %exit, label %loop, !llvm.loop !29

exit:
  ret float %square, !dbg !26
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

attributes #0 = { argmemonly nounwind uwtable "target-cpu"="x86-64" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!19}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "unit", scope: !4, file: !3, line: 9, type: !5, isLocal: false, isDefinition: true, declaration: !18, align: 64)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !3, producer: "by hand", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !{!12}, globals: !{!0}, imports: !{!15}, splitDebugInlining: false)
!3 = !DIFile(filename: "shapes.cpp", directory: "/src", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!4 = !DINamespace(name: "shapes", scope: null, exportSymbols: true)
!5 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Box<3>", scope: !4, file: !3, line: 2, size: 96, elements: !{!6, !18}, templateParams: !{!10, !11}, identifier: "_ZTS3Box")
!6 = !DIDerivedType(tag: DW_TAG_member, name: "sides", scope: !5, file: !3, line: 3, baseType: !7, size: 64, offset: 32, flags: DIFlagPublic)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 64, elements: !{!9})
!8 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!9 = !DISubrange(count: 2, lowerBound: -1)
!10 = !DITemplateTypeParameter(name: "T", type: !8)
!11 = !DITemplateValueParameter(name: "N", type: !8, value: i32 3)
!12 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Turn", file: !3, line: 1, size: 32, elements: !{!13, !14})
!13 = !DIEnumerator(name: "Left", value: -1)
!14 = !DIEnumerator(name: "Right", value: 5000000000)
!15 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !2, entity: !16, file: !3, line: 1)
!16 = !DIModule(scope: null, name: "Geometry", configMacros: "-DFLAT", includePath: "/include", isysroot: "/sdk")
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64, dwarfAddressSpace: 0)
!18 = !DIDerivedType(tag: DW_TAG_member, name: "unit", scope: !5, baseType: !5, flags: DIFlagStaticMember)
!19 = !{i32 2, !"Debug Info Version", i32 3}
!20 = distinct !DISubprogram(name: "area", linkageName: "area", scope: !5, file: !3, line: 11, type: !21, isLocal: false, isDefinition: true, scopeLine: 12, virtuality: DW_VIRTUALITY_virtual, virtualIndex: 2, thisAdjustment: -8, flags: DIFlagPrototyped | DIFlagMainSubprogram, isOptimized: true, unit: !2, variables: !{!24})
!21 = !DISubroutineType(types: !{!8, !17})
!24 = !DILocalVariable(name: "sum", scope: !20, file: !3, line: 12, type: !8)
!26 = !DILocation(line: 12, column: 3, scope: !20)
!27 = !DILocation(line: 13, column: 5, scope: !28)
!28 = distinct !DILexicalBlock(scope: !20, file: !3, line: 13, column: 3)
!29 = distinct !{!29, !26}
