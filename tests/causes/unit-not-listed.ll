; LLVM 22 cloned the module, and the list of units was erased.
define void @keep(i32 %0) !dbg !1 {
  %2 = alloca i32, align 4, !DIAssignID !10
    #dbg_assign(i1 poison, !9, !DIExpression(), !10, ptr %2, !DIExpression(), !11)
    #dbg_value(i32 %0, !8, !DIExpression(), !11)
  store i32 %0, ptr %2, align 4, !dbg !12, !DIAssignID !13
    #dbg_assign(i32 %0, !9, !DIExpression(), !13, ptr %2, !DIExpression(), !11)
  call void @show(ptr %2), !dbg !14
  ret void, !dbg !15
}

declare !dbg !16 void @show(ptr)

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(name: "keep", scope: !2, file: !2, line: 2, type: !3, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !6, retainedNodes: !7)
!2 = !DIFile(filename: "keep.c", directory: ".")
!3 = !DISubroutineType(types: !4)
!4 = !{null, !5}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!7 = !{!8, !9}
!8 = !DILocalVariable(name: "n", arg: 1, scope: !1, file: !2, line: 2, type: !5)
!9 = !DILocalVariable(name: "kept", scope: !1, file: !2, line: 3, type: !5)
!10 = distinct !DIAssignID()
!11 = !DILocation(line: 0, scope: !1)
!12 = !DILocation(line: 3, column: 7, scope: !1)
!13 = distinct !DIAssignID()
!14 = !DILocation(line: 4, column: 3, scope: !1)
!15 = !DILocation(line: 5, column: 1, scope: !1)
!16 = !DISubprogram(name: "show", scope: !2, file: !2, line: 1, type: !17, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!17 = !DISubroutineType(types: !18)
!18 = !{null, !19}
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
