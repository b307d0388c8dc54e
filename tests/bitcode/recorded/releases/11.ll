; ModuleID = '<stdin>'
source_filename = "shapes.cpp"

%struct.Box = type { i32, [2 x float] }

$area = comdat noduplicates

@unit = global %struct.Box { i32 -7, [2 x float] [float 1.500000e+00, float 0x7FF4000000000000] }, align 4, !dbg !0
@side = constant float* getelementptr inbounds (%struct.Box, %struct.Box* @unit, i32 0, i32 1, i32 1)
@wide = global i128 -170141183460469231731687303715884105728, section "numbers"

@same = alias %struct.Box, %struct.Box* @unit

; Function Attrs: argmemonly nounwind uwtable
define linkonce_odr fastcc float @area(%struct.Box* nocapture readonly %box, i32* %count) #0 comdat !dbg !26 {
entry:
  %slot = alloca float, align 4
  call void @llvm.dbg.declare(metadata float* %slot, metadata !31, metadata !DIExpression()), !dbg !32
  %before = atomicrmw add i32* %count, i32 1 syncscope("agent") seq_cst
  %pair = cmpxchg weak i32* %count, i32 %before, i32 0 acq_rel monotonic
  call void asm sideeffect "nop", "~{memory}"()
  br label %loop, !dbg !32

loop:                                             ; preds = %loop, %entry
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds %struct.Box, %struct.Box* %box, i32 0, i32 1, i32 %i, !dbg !33
  %0 = load float, float* %at, align 4, !dbg !33
  %square = fmul fast float %0, %0, !dbg !33
  call void @llvm.dbg.value(metadata float %square, metadata !31, metadata !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)), !dbg !32
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, 2
  br i1 %done, label %exit, label %loop, !llvm.loop !35

exit:                                             ; preds = %loop
  ret float %square, !dbg !32
}

; Function Attrs: nounwind readnone speculatable willreturn
declare void @llvm.dbg.declare(metadata, metadata, metadata) #1

; Function Attrs: nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #1

attributes #0 = { argmemonly nounwind uwtable "target-cpu"="x86-64" }
attributes #1 = { nounwind readnone speculatable willreturn }

!llvm.dbg.cu = !{!15}
!llvm.module.flags = !{!25}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "unit", scope: !2, file: !3, line: 9, type: !4, isLocal: false, isDefinition: true, declaration: !11, align: 64)
!2 = !DINamespace(name: "shapes", scope: null, exportSymbols: true)
!3 = !DIFile(filename: "shapes.cpp", directory: "/src", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
!4 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Box<3>", scope: !2, file: !3, line: 2, size: 96, elements: !5, templateParams: !12, identifier: "_ZTS3Box")
!5 = !{!6, !11}
!6 = !DIDerivedType(tag: DW_TAG_member, name: "sides", scope: !4, file: !3, line: 3, baseType: !7, size: 64, offset: 32, flags: DIFlagPublic)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 64, elements: !9)
!8 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!9 = !{!10}
!10 = !DISubrange(count: 2, lowerBound: -1)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "unit", scope: !4, baseType: !4, flags: DIFlagStaticMember)
!12 = !{!13, !14}
!13 = !DITemplateTypeParameter(name: "T", type: !8)
!14 = !DITemplateValueParameter(name: "N", type: !8, value: i32 3)
!15 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !3, producer: "by hand", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !16, globals: !21, imports: !22, splitDebugInlining: false)
!16 = !{!17}
!17 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Turn", file: !3, line: 1, size: 32, elements: !18)
!18 = !{!19, !20}
!19 = !DIEnumerator(name: "Left", value: -1)
!20 = !DIEnumerator(name: "Right", value: 5000000000)
!21 = !{!0}
!22 = !{!23}
!23 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !15, entity: !24, file: !3, line: 1)
!24 = !DIModule(scope: null, name: "Geometry", configMacros: "-DFLAT", includePath: "/include", apinotes: "/sdk")
!25 = !{i32 2, !"Debug Info Version", i32 3}
!26 = distinct !DISubprogram(name: "area", linkageName: "area", scope: !4, file: !3, line: 11, type: !27, scopeLine: 12, virtualIndex: 2, thisAdjustment: -8, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual | DISPFlagDefinition | DISPFlagOptimized | DISPFlagMainSubprogram, unit: !15, retainedNodes: !30)
!27 = !DISubroutineType(types: !28)
!28 = !{!8, !29}
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64, dwarfAddressSpace: 0)
!30 = !{!31}
!31 = !DILocalVariable(name: "sum", scope: !26, file: !3, line: 12, type: !8)
!32 = !DILocation(line: 12, column: 3, scope: !26)
!33 = !DILocation(line: 13, column: 5, scope: !34)
!34 = distinct !DILexicalBlock(scope: !26, file: !3, line: 13, column: 3)
!35 = distinct !{!35, !32}
