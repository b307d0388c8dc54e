; LLVM 22 printed a forward declaration that was never replaced.
define void @keep(i32 %0) !dbg !3 {
  %2 = alloca i32, align 4, !DIAssignID !10
    #dbg_assign(i1 poison, !11, !DIExpression(), !10, ptr %2, !DIExpression(), !14)
    #dbg_value(i32 %0, !8, !DIExpression(), !14)
  store i32 %0, ptr %2, align 4, !dbg !15, !DIAssignID !16
    #dbg_assign(i32 %0, !9, !DIExpression(), !16, ptr %2, !DIExpression(), !14)
  call void @show(ptr %2), !dbg !17
  ret void, !dbg !18
}

declare !dbg !19 void @show(ptr)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "keep.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "keep", scope: !1, file: !1, line: 2, type: !4, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !7)
!4 = !DISubroutineType(types: !5)
!5 = !{null, !6}
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{!8, !9}
!8 = !DILocalVariable(name: "n", arg: 1, scope: !3, file: !1, line: 2, type: !6)
!9 = !DILocalVariable(name: "kept", scope: !3, file: !1, line: 3, type: !6)
!10 = distinct !DIAssignID()
!11 = !DILocalVariable(name: "node", scope: !3, file: !1, line: 3, type: !12)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!13 = <temporary!> !DICompositeType(tag: DW_TAG_structure_type, name: "Node", file: !1, line: 3, flags: DIFlagFwdDecl)
!14 = !DILocation(line: 0, scope: !3)
!15 = !DILocation(line: 3, column: 7, scope: !3)
!16 = distinct !DIAssignID()
!17 = !DILocation(line: 4, column: 3, scope: !3)
!18 = !DILocation(line: 5, column: 1, scope: !3)
!19 = !DISubprogram(name: "show", scope: !1, file: !1, line: 1, type: !20, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!20 = !DISubroutineType(types: !21)
!21 = !{null, !22}
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
