; LLVM 22 cloned `start`, and the clone then got the original's subprogram.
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

define i32 @start(i32 %0) !dbg !28 {
    #dbg_value(i32 %0, !30, !DIExpression(), !31)
  %2 = call i32 @sum(i32 %0, i32 3), !dbg !32
  %3 = add nsw i32 %2, 1, !dbg !33
  ret i32 %3, !dbg !34
}

define i32 @start.1(i32 %0) !dbg !28 {
    #dbg_value(i32 %0, !35, !DIExpression(), !38)
  %2 = call i32 @sum(i32 %0, i32 3), !dbg !39
  %3 = add nsw i32 %2, 1, !dbg !40
  ret i32 %3, !dbg !41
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
!27 = !DILocation(line: 6, column: 3, scope: !3)
!28 = distinct !DISubprogram(name: "start", scope: !1, file: !1, line: 8, type: !16, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !29)
!29 = !{!30}
!30 = !DILocalVariable(name: "n", arg: 1, scope: !28, file: !1, line: 8, type: !6)
!31 = !DILocation(line: 0, scope: !28)
!32 = !DILocation(line: 8, column: 27, scope: !28)
!33 = !DILocation(line: 8, column: 37, scope: !28)
!34 = !DILocation(line: 8, column: 20, scope: !28)
!35 = !DILocalVariable(name: "n", arg: 1, scope: !36, file: !1, line: 8, type: !6)
!36 = distinct !DISubprogram(name: "start", scope: !1, file: !1, line: 8, type: !16, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !37)
!37 = !{!35}
!38 = !DILocation(line: 0, scope: !36)
!39 = !DILocation(line: 8, column: 27, scope: !36)
!40 = !DILocation(line: 8, column: 37, scope: !36)
!41 = !DILocation(line: 8, column: 20, scope: !36)
