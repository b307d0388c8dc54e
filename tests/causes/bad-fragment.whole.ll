; LLVM 22 made a fragment of a whole variable.
define void @keep(i32 %0) !dbg !3 {
  %2 = alloca i32, align 4, !DIAssignID !10
    #dbg_assign(i1 poison, !9, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !10, ptr %2, !DIExpression(), !11)
    #dbg_value(i32 %0, !8, !DIExpression(), !11)
  store i32 %0, ptr %2, align 4, !dbg !12, !DIAssignID !13
    #dbg_assign(i32 %0, !9, !DIExpression(), !13, ptr %2, !DIExpression(), !11)
  call void @show(ptr %2), !dbg !14
  ret void, !dbg !15
}

declare !dbg !16 void @show(ptr)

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
!11 = !DILocation(line: 0, scope: !3)
!12 = !DILocation(line: 3, column: 7, scope: !3)
!13 = distinct !DIAssignID()
!14 = !DILocation(line: 4, column: 3, scope: !3)
!15 = !DILocation(line: 5, column: 1, scope: !3)
!16 = !DISubprogram(name: "show", scope: !1, file: !1, line: 1, type: !17, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!17 = !DISubroutineType(types: !18)
!18 = !{null, !19}
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
