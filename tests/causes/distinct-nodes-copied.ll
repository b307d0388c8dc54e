; LLVM 22 remapped the last block of `sum` without `RF_NoModuleLevelChanges`.
define i32 @sum(i32 %0, i32 %1) !dbg !3 {
    #dbg_value(i32 %0, !8, !DIExpression(), !11)
    #dbg_value(i32 %1, !9, !DIExpression(), !11)
    #dbg_value(i32 0, !10, !DIExpression(), !11)
  br label %3, !dbg !12

3:
  %.05 = phi i32 [ %0, %2 ], [ %4, %6 ]
  %.0 = phi i32 [ 0, %2 ], [ %8, %6 ], !dbg !11
    #dbg_value(i32 %.0, !10, !DIExpression(), !11)
    #dbg_value(i32 %.05, !8, !DIExpression(), !11)
  %4 = add nsw i32 %.05, -1, !dbg !13
    #dbg_value(i32 %4, !8, !DIExpression(), !11)
  %5 = icmp ne i32 %.05, 0, !dbg !12
  br i1 %5, label %6, label %9, !dbg !12

6:
    #dbg_value(i32 %1, !14, !DIExpression(), !19)
  %7 = mul nsw i32 2, %1, !dbg !21
  %8 = add nsw i32 %.0, %7, !dbg !22
    #dbg_value(i32 %8, !10, !DIExpression(), !11)
  br label %3, !dbg !12, !llvm.loop !23

9:
  ret i32 %.0, !dbg !27
}

define i32 @start(i32 %0) !dbg !34 {
    #dbg_value(i32 %0, !36, !DIExpression(), !37)
  %2 = call i32 @sum(i32 %0, i32 3), !dbg !38
  %3 = add nsw i32 %2, 1, !dbg !39
  ret i32 %3, !dbg !40
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "sum.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 2, type: !4, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !7)
!4 = !DISubroutineType(types: !5)
!5 = !{!6, !6, !6}
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{!8, !9, !10}
!8 = !DILocalVariable(name: "n", arg: 1, scope: !3, file: !1, line: 2, type: !6)
!9 = !DILocalVariable(name: "step", arg: 2, scope: !3, file: !1, line: 2, type: !6)
!10 = !DILocalVariable(name: "total", scope: !3, file: !1, line: 3, type: !6)
!11 = !DILocation(line: 0, scope: !3)
!12 = !DILocation(line: 4, column: 3, scope: !3)
!13 = !DILocation(line: 4, column: 11, scope: !3)
!14 = !DILocalVariable(name: "x", arg: 1, scope: !15, file: !1, line: 1, type: !6)
!15 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 1, type: !16, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !18)
!16 = !DISubroutineType(types: !17)
!17 = !{!6, !6}
!18 = !{!14}
!19 = !DILocation(line: 0, scope: !15, inlinedAt: !20)
!20 = distinct !DILocation(line: 5, column: 14, scope: !3)
!21 = !DILocation(line: 1, column: 74, scope: !15, inlinedAt: !20)
!22 = !DILocation(line: 5, column: 11, scope: !3)
!23 = distinct !{!23, !12, !24, !25, !26}
!24 = !DILocation(line: 5, column: 24, scope: !3)
!25 = !{!"llvm.loop.mustprogress"}
!26 = !{!"llvm.loop.unroll.disable"}
!27 = !DILocation(line: 6, column: 3, scope: !28)
!28 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 2, type: !4, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !29, retainedNodes: !30)
!29 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!30 = !{!31, !32, !33}
!31 = !DILocalVariable(name: "n", arg: 1, scope: !28, file: !1, line: 2, type: !6)
!32 = !DILocalVariable(name: "step", arg: 2, scope: !28, file: !1, line: 2, type: !6)
!33 = !DILocalVariable(name: "total", scope: !28, file: !1, line: 3, type: !6)
!34 = distinct !DISubprogram(name: "start", scope: !1, file: !1, line: 8, type: !16, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !35)
!35 = !{!36}
!36 = !DILocalVariable(name: "n", arg: 1, scope: !34, file: !1, line: 8, type: !6)
!37 = !DILocation(line: 0, scope: !34)
!38 = !DILocation(line: 8, column: 27, scope: !34)
!39 = !DILocation(line: 8, column: 37, scope: !34)
!40 = !DILocation(line: 8, column: 20, scope: !34)
