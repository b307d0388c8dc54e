; LLVM 22 cloned `keep`, and the original's subprogram was added to the clone.
declare !dbg !3 void @show(ptr)

define void @keep(i32 %0) !dbg !8 !dbg !14 {
  %2 = alloca i32, align 4, !DIAssignID !18
    #dbg_assign(i1 poison, !13, !DIExpression(), !18, ptr %2, !DIExpression(), !19)
    #dbg_value(i32 %0, !12, !DIExpression(), !19)
  store i32 %0, ptr %2, align 4, !dbg !20, !DIAssignID !21
    #dbg_assign(i32 %0, !13, !DIExpression(), !21, ptr %2, !DIExpression(), !19)
  call void @show(ptr %2), !dbg !22
  ret void, !dbg !23
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "keep.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubprogram(name: "show", scope: !1, file: !1, line: 1, type: !4, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!4 = !DISubroutineType(types: !5)
!5 = !{null, !6}
!6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = distinct !DISubprogram(name: "keep", scope: !1, file: !1, line: 2, type: !9, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !11)
!9 = !DISubroutineType(types: !10)
!10 = !{null, !7}
!11 = !{!12, !13}
!12 = !DILocalVariable(name: "n", arg: 1, scope: !8, file: !1, line: 2, type: !7)
!13 = !DILocalVariable(name: "kept", scope: !8, file: !1, line: 3, type: !7)
!14 = distinct !DISubprogram(name: "keep", scope: !1, file: !1, line: 2, type: !9, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !15)
!15 = !{!16, !17}
!16 = !DILocalVariable(name: "n", arg: 1, scope: !14, file: !1, line: 2, type: !7)
!17 = !DILocalVariable(name: "kept", scope: !14, file: !1, line: 3, type: !7)
!18 = distinct !DIAssignID()
!19 = !DILocation(line: 0, scope: !8)
!20 = !DILocation(line: 3, column: 7, scope: !8)
!21 = distinct !DIAssignID()
!22 = !DILocation(line: 4, column: 3, scope: !8)
!23 = !DILocation(line: 5, column: 1, scope: !8)
