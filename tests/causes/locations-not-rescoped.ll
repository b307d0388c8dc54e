; LLVM 22 moved the body of `sum` to a function with a new subprogram.
define i32 @sum(i32 %0, i32 %1) !dbg !3 {
  %3 = call i32 @worker(i32 %0, i32 %1), !dbg !11
  ret i32 %3, !dbg !11
}

define i32 @start(i32 %0) !dbg !12 {
    #dbg_value(i32 %0, !16, !DIExpression(), !17)
  %2 = call i32 @sum(i32 %0, i32 3), !dbg !18
  %3 = add nsw i32 %2, 1, !dbg !19
  ret i32 %3, !dbg !20
}

define i32 @worker(i32 %0, i32 %1) !dbg !21 {
    #dbg_value(i32 poison, !8, !DIExpression(), !22)
    #dbg_value(i32 poison, !9, !DIExpression(), !22)
    #dbg_value(i32 0, !10, !DIExpression(), !22)
  br label %3, !dbg !23

3:
  %.05 = phi i32 [ %0, %2 ], [ %4, %6 ]
  %.0 = phi i32 [ 0, %2 ], [ %8, %6 ], !dbg !22
    #dbg_value(i32 %.0, !10, !DIExpression(), !22)
    #dbg_value(i32 %.05, !8, !DIExpression(), !22)
  %4 = add nsw i32 %.05, -1, !dbg !24
    #dbg_value(i32 %4, !8, !DIExpression(), !22)
  %5 = icmp ne i32 %.05, 0, !dbg !23
  br i1 %5, label %6, label %9, !dbg !23

6:
    #dbg_value(i32 poison, !25, !DIExpression(), !28)
  %7 = mul nsw i32 2, %1, !dbg !30
  %8 = add nsw i32 %.0, %7, !dbg !31
    #dbg_value(i32 %8, !10, !DIExpression(), !22)
  br label %3, !dbg !23, !llvm.loop !32

9:
  ret i32 %.0, !dbg !36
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
!11 = !DILocation(line: 2, scope: !3)
!12 = distinct !DISubprogram(name: "start", scope: !1, file: !1, line: 8, type: !13, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !15)
!13 = !DISubroutineType(types: !14)
!14 = !{!6, !6}
!15 = !{!16}
!16 = !DILocalVariable(name: "n", arg: 1, scope: !12, file: !1, line: 8, type: !6)
!17 = !DILocation(line: 0, scope: !12)
!18 = !DILocation(line: 8, column: 27, scope: !12)
!19 = !DILocation(line: 8, column: 37, scope: !12)
!20 = !DILocation(line: 8, column: 20, scope: !12)
!21 = distinct !DISubprogram(name: "worker", linkageName: "worker", scope: !1, file: !1, line: 2, type: !4, scopeLine: 2, spFlags: DISPFlagDefinition, unit: !0)
!22 = !DILocation(line: 0, scope: !3)
!23 = !DILocation(line: 4, column: 3, scope: !3)
!24 = !DILocation(line: 4, column: 11, scope: !3)
!25 = !DILocalVariable(name: "x", arg: 1, scope: !26, file: !1, line: 1, type: !6)
!26 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !27)
!27 = !{!25}
!28 = !DILocation(line: 0, scope: !26, inlinedAt: !29)
!29 = distinct !DILocation(line: 5, column: 14, scope: !3)
!30 = !DILocation(line: 1, column: 74, scope: !26, inlinedAt: !29)
!31 = !DILocation(line: 5, column: 11, scope: !3)
!32 = distinct !{!32, !23, !33, !34, !35}
!33 = !DILocation(line: 5, column: 24, scope: !3)
!34 = !{!"llvm.loop.mustprogress"}
!35 = !{!"llvm.loop.unroll.disable"}
!36 = !DILocation(line: 6, column: 3, scope: !3)
