; ModuleID = '<stdin>'
source_filename = "loops.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local void @four() #0 !dbg !8 {
    #dbg_value(i32 0, !12, !DIExpression(), !15)
  br label %1, !dbg !16

1:                                                ; preds = %1, %0
  %.03 = phi i32 [ 0, %0 ], [ %2, %1 ]
    #dbg_value(i32 %.03, !12, !DIExpression(), !15)
  call void @emit(i32 noundef %.03), !dbg !17
  %2 = add nsw i32 %.03, 1, !dbg !19
    #dbg_value(i32 %2, !12, !DIExpression(), !15)
  %3 = icmp slt i32 %2, 4, !dbg !20
  br i1 %3, label %1, label %4, !dbg !21, !llvm.loop !22

4:                                                ; preds = %1
  ret void, !dbg !26
}

declare !dbg !27 void @emit(i32 noundef) #1

; Function Attrs: nounwind uwtable
define dso_local void @grid() #0 !dbg !30 {
    #dbg_value(i32 0, !32, !DIExpression(), !38)
  br label %1, !dbg !39

1:                                                ; preds = %6, %0
  %.068 = phi i32 [ 0, %0 ], [ %7, %6 ]
    #dbg_value(i32 %.068, !32, !DIExpression(), !38)
  %2 = sub nsw i32 0, %.068, !dbg !40
  call void @emit(i32 noundef %2), !dbg !41
    #dbg_value(i32 0, !34, !DIExpression(), !42)
  br label %3, !dbg !43

3:                                                ; preds = %3, %1
  %.07 = phi i32 [ 0, %1 ], [ %4, %3 ]
    #dbg_value(i32 %.07, !34, !DIExpression(), !42)
  call void @emit(i32 noundef %.07), !dbg !44
  %4 = add nsw i32 %.07, 1, !dbg !46
    #dbg_value(i32 %4, !34, !DIExpression(), !42)
  %5 = icmp slt i32 %4, 3, !dbg !47
  br i1 %5, label %3, label %6, !dbg !48, !llvm.loop !49

6:                                                ; preds = %3
  %7 = add nsw i32 %.068, 1, !dbg !52
    #dbg_value(i32 %7, !32, !DIExpression(), !38)
  %8 = icmp slt i32 %7, 2, !dbg !53
  br i1 %8, label %1, label %9, !dbg !54, !llvm.loop !55

9:                                                ; preds = %6
  ret void, !dbg !58
}

; Function Attrs: nounwind uwtable
define dso_local void @fill(ptr noundef %0, i32 noundef %1, i32 noundef %2, i32 noundef %3) #0 !dbg !59 {
    #dbg_value(ptr %0, !64, !DIExpression(), !70)
    #dbg_value(i32 %1, !65, !DIExpression(), !70)
    #dbg_value(i32 %2, !66, !DIExpression(), !70)
    #dbg_value(i32 %3, !67, !DIExpression(), !70)
    #dbg_value(i32 0, !68, !DIExpression(), !71)
  %5 = icmp slt i32 0, %1, !dbg !72
  br i1 %5, label %.lr.ph.preheader, label %._crit_edge, !dbg !74

.lr.ph.preheader:                                 ; preds = %4
  %6 = icmp ne i32 %2, 0
  %7 = mul nsw i32 %2, %3
  br label %.lr.ph, !dbg !75

.lr.ph:                                           ; preds = %.lr.ph.preheader, %.lr.ph
  %.08 = phi i32 [ %11, %.lr.ph ], [ 0, %.lr.ph.preheader ]
    #dbg_value(i32 %.08, !68, !DIExpression(), !71)
  %8 = select i1 %6, i32 %7, i32 %.08, !dbg !76
  %9 = sext i32 %.08 to i64, !dbg !77
  %10 = getelementptr inbounds i32, ptr %0, i64 %9, !dbg !77
  store i32 %8, ptr %10, align 4, !dbg !78
  %11 = add nsw i32 %.08, 1, !dbg !79
    #dbg_value(i32 %11, !68, !DIExpression(), !71)
  %12 = icmp slt i32 %11, %1, !dbg !80
  br i1 %12, label %.lr.ph, label %._crit_edge.loopexit, !dbg !81, !llvm.loop !82

._crit_edge.loopexit:                             ; preds = %.lr.ph
  br label %._crit_edge, !dbg !84

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %4
  ret void, !dbg !84
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loops.c", directory: ".", checksumkind: CSK_MD5, checksum: "e480c12e95e3cae2036f227ae8bd44bc")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = distinct !DISubprogram(name: "four", scope: !1, file: !1, line: 2, type: !9, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !11, keyInstructions: true)
!9 = !DISubroutineType(types: !10)
!10 = !{null}
!11 = !{!12}
!12 = !DILocalVariable(name: "i", scope: !13, file: !1, line: 3, type: !14)
!13 = distinct !DILexicalBlock(scope: !8, file: !1, line: 3, column: 3)
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !DILocation(line: 0, scope: !13)
!16 = !DILocation(line: 3, column: 3, scope: !13, atomGroup: 13, atomRank: 1)
!17 = !DILocation(line: 4, column: 5, scope: !18)
!18 = distinct !DILexicalBlock(scope: !13, file: !1, line: 3, column: 3)
!19 = !DILocation(line: 3, column: 27, scope: !18, atomGroup: 4, atomRank: 2)
!20 = !DILocation(line: 3, column: 21, scope: !18, atomGroup: 2, atomRank: 1)
!21 = !DILocation(line: 3, column: 3, scope: !13, atomGroup: 3, atomRank: 1)
!22 = distinct !{!22, !23, !24, !25}
!23 = !DILocation(line: 3, column: 3, scope: !13)
!24 = !DILocation(line: 4, column: 11, scope: !13)
!25 = !{!"llvm.loop.mustprogress"}
!26 = !DILocation(line: 5, column: 1, scope: !8, atomGroup: 6, atomRank: 1)
!27 = !DISubprogram(name: "emit", scope: !1, file: !1, line: 1, type: !28, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!28 = !DISubroutineType(types: !29)
!29 = !{null, !14}
!30 = distinct !DISubprogram(name: "grid", scope: !1, file: !1, line: 6, type: !9, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !31, keyInstructions: true)
!31 = !{!32, !34}
!32 = !DILocalVariable(name: "row", scope: !33, file: !1, line: 7, type: !14)
!33 = distinct !DILexicalBlock(scope: !30, file: !1, line: 7, column: 3)
!34 = !DILocalVariable(name: "column", scope: !35, file: !1, line: 9, type: !14)
!35 = distinct !DILexicalBlock(scope: !36, file: !1, line: 9, column: 5)
!36 = distinct !DILexicalBlock(scope: !37, file: !1, line: 7, column: 37)
!37 = distinct !DILexicalBlock(scope: !33, file: !1, line: 7, column: 3)
!38 = !DILocation(line: 0, scope: !33)
!39 = !DILocation(line: 7, column: 3, scope: !33, atomGroup: 17, atomRank: 1)
!40 = !DILocation(line: 8, column: 10, scope: !36)
!41 = !DILocation(line: 8, column: 5, scope: !36)
!42 = !DILocation(line: 0, scope: !35)
!43 = !DILocation(line: 9, column: 5, scope: !35, atomGroup: 15, atomRank: 1)
!44 = !DILocation(line: 10, column: 7, scope: !45)
!45 = distinct !DILexicalBlock(scope: !35, file: !1, line: 9, column: 5)
!46 = !DILocation(line: 9, column: 44, scope: !45, atomGroup: 7, atomRank: 2)
!47 = !DILocation(line: 9, column: 33, scope: !45, atomGroup: 5, atomRank: 1)
!48 = !DILocation(line: 9, column: 5, scope: !35, atomGroup: 6, atomRank: 1)
!49 = distinct !{!49, !50, !51, !25}
!50 = !DILocation(line: 9, column: 5, scope: !35)
!51 = !DILocation(line: 10, column: 18, scope: !35)
!52 = !DILocation(line: 7, column: 33, scope: !37, atomGroup: 9, atomRank: 2)
!53 = !DILocation(line: 7, column: 25, scope: !37, atomGroup: 2, atomRank: 1)
!54 = !DILocation(line: 7, column: 3, scope: !33, atomGroup: 3, atomRank: 1)
!55 = distinct !{!55, !56, !57, !25}
!56 = !DILocation(line: 7, column: 3, scope: !33)
!57 = !DILocation(line: 11, column: 3, scope: !33)
!58 = !DILocation(line: 12, column: 1, scope: !30, atomGroup: 11, atomRank: 1)
!59 = distinct !DISubprogram(name: "fill", scope: !1, file: !1, line: 13, type: !60, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !63, keyInstructions: true)
!60 = !DISubroutineType(types: !61)
!61 = !{null, !62, !14, !14, !14}
!62 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64)
!63 = !{!64, !65, !66, !67, !68}
!64 = !DILocalVariable(name: "cells", arg: 1, scope: !59, file: !1, line: 13, type: !62)
!65 = !DILocalVariable(name: "count", arg: 2, scope: !59, file: !1, line: 13, type: !14)
!66 = !DILocalVariable(name: "a", arg: 3, scope: !59, file: !1, line: 13, type: !14)
!67 = !DILocalVariable(name: "b", arg: 4, scope: !59, file: !1, line: 13, type: !14)
!68 = !DILocalVariable(name: "i", scope: !69, file: !1, line: 14, type: !14)
!69 = distinct !DILexicalBlock(scope: !59, file: !1, line: 14, column: 3)
!70 = !DILocation(line: 0, scope: !59)
!71 = !DILocation(line: 0, scope: !69)
!72 = !DILocation(line: 14, column: 21, scope: !73, atomGroup: 18, atomRank: 1)
!73 = distinct !DILexicalBlock(scope: !69, file: !1, line: 14, column: 3)
!74 = !DILocation(line: 14, column: 3, scope: !69, atomGroup: 19, atomRank: 1)
!75 = !DILocation(line: 14, column: 3, scope: !69)
!76 = !DILocation(line: 15, column: 16, scope: !73, atomGroup: 5, atomRank: 1)
!77 = !DILocation(line: 15, column: 5, scope: !73)
!78 = !DILocation(line: 15, column: 14, scope: !73, atomGroup: 4, atomRank: 1)
!79 = !DILocation(line: 14, column: 31, scope: !73, atomGroup: 6, atomRank: 2)
!80 = !DILocation(line: 14, column: 21, scope: !73, atomGroup: 2, atomRank: 1)
!81 = !DILocation(line: 14, column: 3, scope: !69, atomGroup: 3, atomRank: 1)
!82 = distinct !{!82, !75, !83, !25}
!83 = !DILocation(line: 15, column: 28, scope: !69)
!84 = !DILocation(line: 16, column: 1, scope: !59, atomGroup: 8, atomRank: 1)
