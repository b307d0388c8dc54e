; LLVM 22 replaced `sum` by a clone that has the old loop ID.
define i32 @start(i32 %0) !dbg !3 {
    #dbg_value(i32 %0, !8, !DIExpression(), !9)
  %2 = call i32 @sum(i32 %0, i32 3), !dbg !10
  %3 = add nsw i32 %2, 1, !dbg !11
  ret i32 %3, !dbg !12
}

define i32 @sum(i32 %0, i32 %1) !dbg !13 {
    #dbg_value(i32 %0, !17, !DIExpression(), !20)
    #dbg_value(i32 %1, !18, !DIExpression(), !20)
    #dbg_value(i32 0, !19, !DIExpression(), !20)
  br label %3, !dbg !21

3:
  %.05 = phi i32 [ %0, %2 ], [ %4, %6 ]
  %.0 = phi i32 [ 0, %2 ], [ %8, %6 ], !dbg !20
    #dbg_value(i32 %.0, !19, !DIExpression(), !20)
    #dbg_value(i32 %.05, !17, !DIExpression(), !20)
  %4 = add nsw i32 %.05, -1, !dbg !22
    #dbg_value(i32 %4, !17, !DIExpression(), !20)
  %5 = icmp ne i32 %.05, 0, !dbg !21
  br i1 %5, label %6, label %9, !dbg !21

6:
    #dbg_value(i32 %1, !23, !DIExpression(), !26)
  %7 = mul nsw i32 2, %1, !dbg !28
  %8 = add nsw i32 %.0, %7, !dbg !29
    #dbg_value(i32 %8, !19, !DIExpression(), !20)
  br label %3, !dbg !21, !llvm.loop !30

9:
  ret i32 %.0, !dbg !40
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "sum.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "start", scope: !1, file: !1, line: 8, type: !4, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !7)
!4 = !DISubroutineType(types: !5)
!5 = !{!6, !6}
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !{!8}
!8 = !DILocalVariable(name: "n", arg: 1, scope: !3, file: !1, line: 8, type: !6)
!9 = !DILocation(line: 0, scope: !3)
!10 = !DILocation(line: 8, column: 27, scope: !3)
!11 = !DILocation(line: 8, column: 37, scope: !3)
!12 = !DILocation(line: 8, column: 20, scope: !3)
!13 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 2, type: !14, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !16)
!14 = !DISubroutineType(types: !15)
!15 = !{!6, !6, !6}
!16 = !{!17, !18, !19}
!17 = !DILocalVariable(name: "n", arg: 1, scope: !13, file: !1, line: 2, type: !6)
!18 = !DILocalVariable(name: "step", arg: 2, scope: !13, file: !1, line: 2, type: !6)
!19 = !DILocalVariable(name: "total", scope: !13, file: !1, line: 3, type: !6)
!20 = !DILocation(line: 0, scope: !13)
!21 = !DILocation(line: 4, column: 3, scope: !13)
!22 = !DILocation(line: 4, column: 11, scope: !13)
!23 = !DILocalVariable(name: "x", arg: 1, scope: !24, file: !1, line: 1, type: !6)
!24 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 1, type: !4, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !25)
!25 = !{!23}
!26 = !DILocation(line: 0, scope: !24, inlinedAt: !27)
!27 = distinct !DILocation(line: 5, column: 14, scope: !13)
!28 = !DILocation(line: 1, column: 74, scope: !24, inlinedAt: !27)
!29 = !DILocation(line: 5, column: 11, scope: !13)
!30 = distinct !{!30, !31, !37, !38, !39}
!31 = !DILocation(line: 4, column: 3, scope: !32)
!32 = distinct !DISubprogram(name: "sum", scope: !1, file: !1, line: 2, type: !14, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !33)
!33 = !{!34, !35, !36}
!34 = !DILocalVariable(name: "n", arg: 1, scope: !32, file: !1, line: 2, type: !6)
!35 = !DILocalVariable(name: "step", arg: 2, scope: !32, file: !1, line: 2, type: !6)
!36 = !DILocalVariable(name: "total", scope: !32, file: !1, line: 3, type: !6)
!37 = !DILocation(line: 5, column: 24, scope: !32)
!38 = !{!"llvm.loop.mustprogress"}
!39 = !{!"llvm.loop.unroll.disable"}
!40 = !DILocation(line: 6, column: 3, scope: !13)
