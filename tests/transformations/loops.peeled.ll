; ModuleID = '<stdin>'
source_filename = "loops.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local void @four() #0 !dbg !8 {
    #dbg_value(i32 0, !12, !DIExpression(), !15)
  br label %.peel.begin, !dbg !16

.peel.begin:                                      ; preds = %0
  br label %1, !dbg !16

1:                                                ; preds = %.peel.begin
    #dbg_value(i32 0, !12, !DIExpression(), !15)
  call void @emit(i32 noundef 0), !dbg !17
  %2 = add nsw i32 0, 1, !dbg !19
    #dbg_value(i32 %2, !12, !DIExpression(), !15)
  %3 = icmp slt i32 %2, 4, !dbg !20
  br i1 %3, label %.peel.next, label %10, !dbg !21

.peel.next:                                       ; preds = %1
  br label %4, !dbg !16

4:                                                ; preds = %.peel.next
    #dbg_value(i32 %2, !12, !DIExpression(), !15)
  call void @emit(i32 noundef %2), !dbg !17
  %5 = add nsw i32 %2, 1, !dbg !19
    #dbg_value(i32 %5, !12, !DIExpression(), !15)
  %6 = icmp slt i32 %5, 4, !dbg !20
  br i1 %6, label %.peel.next1, label %10, !dbg !21

.peel.next1:                                      ; preds = %4
  br label %.peel.next2, !dbg !16

.peel.next2:                                      ; preds = %.peel.next1
  br label %.peel.newph, !dbg !16

.peel.newph:                                      ; preds = %.peel.next2
  br label %7, !dbg !22

7:                                                ; preds = %7, %.peel.newph
  %.03 = phi i32 [ %5, %.peel.newph ], [ %8, %7 ]
    #dbg_value(i32 %.03, !12, !DIExpression(), !15)
  call void @emit(i32 noundef %.03), !dbg !17
  %8 = add nuw nsw i32 %.03, 1, !dbg !23
    #dbg_value(i32 %8, !12, !DIExpression(), !15)
  %9 = icmp samesign ult i32 %8, 4, !dbg !24
  br i1 %9, label %7, label %.loopexit, !dbg !25, !llvm.loop !26

.loopexit:                                        ; preds = %7
  br label %10, !dbg !31

10:                                               ; preds = %.loopexit, %4, %1
  ret void, !dbg !31
}

declare !dbg !32 void @emit(i32 noundef) #1

; Function Attrs: nounwind uwtable
define dso_local void @grid() #0 !dbg !35 {
    #dbg_value(i32 0, !37, !DIExpression(), !43)
  br label %1, !dbg !44

1:                                                ; preds = %11, %0
  %.068 = phi i32 [ 0, %0 ], [ %12, %11 ]
    #dbg_value(i32 %.068, !37, !DIExpression(), !43)
  %2 = sub nsw i32 0, %.068, !dbg !45
  call void @emit(i32 noundef %2), !dbg !46
    #dbg_value(i32 0, !39, !DIExpression(), !47)
  br label %.peel.begin, !dbg !48

.peel.begin:                                      ; preds = %1
  br label %3, !dbg !48

3:                                                ; preds = %.peel.begin
    #dbg_value(i32 0, !39, !DIExpression(), !47)
  call void @emit(i32 noundef 0), !dbg !49
  %4 = add nsw i32 0, 1, !dbg !51
    #dbg_value(i32 %4, !39, !DIExpression(), !47)
  %5 = icmp slt i32 %4, 3, !dbg !52
  br i1 %5, label %.peel.next, label %11, !dbg !53

.peel.next:                                       ; preds = %3
  br label %6, !dbg !48

6:                                                ; preds = %.peel.next
    #dbg_value(i32 %4, !39, !DIExpression(), !47)
  call void @emit(i32 noundef %4), !dbg !49
  %7 = add nsw i32 %4, 1, !dbg !51
    #dbg_value(i32 %7, !39, !DIExpression(), !47)
  %8 = icmp slt i32 %7, 3, !dbg !52
  br i1 %8, label %.peel.next1, label %11, !dbg !53

.peel.next1:                                      ; preds = %6
  br label %.peel.next2, !dbg !48

.peel.next2:                                      ; preds = %.peel.next1
  br label %.peel.newph, !dbg !48

.peel.newph:                                      ; preds = %.peel.next2
  br label %9, !dbg !54

9:                                                ; preds = %9, %.peel.newph
  %.07 = phi i32 [ %7, %.peel.newph ], [ %10, %9 ]
    #dbg_value(i32 %.07, !39, !DIExpression(), !47)
  call void @emit(i32 noundef %.07), !dbg !49
  %10 = add nuw nsw i32 %.07, 1, !dbg !55
    #dbg_value(i32 %10, !39, !DIExpression(), !47)
  br i1 false, label %9, label %.loopexit, !dbg !56, !llvm.loop !57

.loopexit:                                        ; preds = %9
  br label %11, !dbg !59

11:                                               ; preds = %.loopexit, %6, %3
  %12 = add nsw i32 %.068, 1, !dbg !59
    #dbg_value(i32 %12, !37, !DIExpression(), !43)
  %13 = icmp slt i32 %12, 2, !dbg !60
  br i1 %13, label %1, label %14, !dbg !61, !llvm.loop !62

14:                                               ; preds = %11
  ret void, !dbg !65
}

; Function Attrs: nounwind uwtable
define dso_local void @fill(ptr noundef %0, i32 noundef %1, i32 noundef %2, i32 noundef %3) #0 !dbg !66 {
    #dbg_value(ptr %0, !71, !DIExpression(), !77)
    #dbg_value(i32 %1, !72, !DIExpression(), !77)
    #dbg_value(i32 %2, !73, !DIExpression(), !77)
    #dbg_value(i32 %3, !74, !DIExpression(), !77)
    #dbg_value(i32 0, !75, !DIExpression(), !78)
  %5 = icmp slt i32 0, %1, !dbg !79
  br i1 %5, label %.lr.ph.preheader, label %._crit_edge, !dbg !81

.lr.ph.preheader:                                 ; preds = %4
  br label %.lr.ph.peel.begin, !dbg !82

.lr.ph.peel.begin:                                ; preds = %.lr.ph.preheader
  br label %.lr.ph.peel, !dbg !82

.lr.ph.peel:                                      ; preds = %.lr.ph.peel.begin
    #dbg_value(i32 0, !75, !DIExpression(), !78)
  %6 = icmp ne i32 %2, 0, !dbg !83
  %7 = mul nsw i32 %2, %3, !dbg !84
  %8 = select i1 %6, i32 %7, i32 0, !dbg !84
  %9 = sext i32 0 to i64, !dbg !85
  %10 = getelementptr inbounds i32, ptr %0, i64 %9, !dbg !85
  store i32 %8, ptr %10, align 4, !dbg !86
  %11 = add nsw i32 0, 1, !dbg !87
    #dbg_value(i32 %11, !75, !DIExpression(), !78)
  %12 = icmp slt i32 %11, %1, !dbg !88
  br i1 %12, label %.lr.ph.peel.next, label %._crit_edge.loopexit, !dbg !89

.lr.ph.peel.next:                                 ; preds = %.lr.ph.peel
  br label %.lr.ph.peel2, !dbg !82

.lr.ph.peel2:                                     ; preds = %.lr.ph.peel.next
    #dbg_value(i32 %11, !75, !DIExpression(), !78)
  %13 = icmp ne i32 %2, 0, !dbg !83
  %14 = mul nsw i32 %2, %3, !dbg !84
  %15 = select i1 %13, i32 %14, i32 %11, !dbg !84
  %16 = sext i32 %11 to i64, !dbg !85
  %17 = getelementptr inbounds i32, ptr %0, i64 %16, !dbg !85
  store i32 %15, ptr %17, align 4, !dbg !86
  %18 = add nsw i32 %11, 1, !dbg !87
    #dbg_value(i32 %18, !75, !DIExpression(), !78)
  %19 = icmp slt i32 %18, %1, !dbg !88
  br i1 %19, label %.lr.ph.peel.next1, label %._crit_edge.loopexit, !dbg !89

.lr.ph.peel.next1:                                ; preds = %.lr.ph.peel2
  br label %.lr.ph.peel.next3, !dbg !82

.lr.ph.peel.next3:                                ; preds = %.lr.ph.peel.next1
  br label %.lr.ph.preheader.peel.newph, !dbg !82

.lr.ph.preheader.peel.newph:                      ; preds = %.lr.ph.peel.next3
  br label %.lr.ph, !dbg !82

.lr.ph:                                           ; preds = %.lr.ph.preheader.peel.newph, %.lr.ph
  %.08 = phi i32 [ %25, %.lr.ph ], [ %18, %.lr.ph.preheader.peel.newph ]
    #dbg_value(i32 %.08, !75, !DIExpression(), !78)
  %20 = icmp ne i32 %2, 0, !dbg !90
  %21 = mul nsw i32 %2, %3, !dbg !91
  %22 = select i1 %20, i32 %21, i32 %.08, !dbg !91
  %23 = sext i32 %.08 to i64, !dbg !85
  %24 = getelementptr inbounds i32, ptr %0, i64 %23, !dbg !85
  store i32 %22, ptr %24, align 4, !dbg !92
  %25 = add nuw nsw i32 %.08, 1, !dbg !93
    #dbg_value(i32 %25, !75, !DIExpression(), !78)
  %26 = icmp slt i32 %25, %1, !dbg !94
  br i1 %26, label %.lr.ph, label %._crit_edge.loopexit.loopexit, !dbg !95, !llvm.loop !96

._crit_edge.loopexit.loopexit:                    ; preds = %.lr.ph
  br label %._crit_edge.loopexit, !dbg !98

._crit_edge.loopexit:                             ; preds = %._crit_edge.loopexit.loopexit, %.lr.ph.peel2, %.lr.ph.peel
  br label %._crit_edge, !dbg !98

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %4
  ret void, !dbg !98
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
!16 = !DILocation(line: 3, column: 3, scope: !13)
!17 = !DILocation(line: 4, column: 5, scope: !18)
!18 = distinct !DILexicalBlock(scope: !13, file: !1, line: 3, column: 3)
!19 = !DILocation(line: 3, column: 27, scope: !18, atomGroup: 20, atomRank: 2)
!20 = !DILocation(line: 3, column: 21, scope: !18, atomGroup: 21, atomRank: 1)
!21 = !DILocation(line: 3, column: 3, scope: !13, atomGroup: 22, atomRank: 1)
!22 = !DILocation(line: 3, column: 3, scope: !13, atomGroup: 13, atomRank: 1)
!23 = !DILocation(line: 3, column: 27, scope: !18, atomGroup: 4, atomRank: 2)
!24 = !DILocation(line: 3, column: 21, scope: !18, atomGroup: 2, atomRank: 1)
!25 = !DILocation(line: 3, column: 3, scope: !13, atomGroup: 3, atomRank: 1)
!26 = distinct !{!26, !16, !27, !28, !29, !30}
!27 = !DILocation(line: 4, column: 11, scope: !13)
!28 = !{!"llvm.loop.mustprogress"}
!29 = !{!"llvm.loop.peeled.count", i32 2}
!30 = !{!"llvm.loop.unroll.disable"}
!31 = !DILocation(line: 5, column: 1, scope: !8, atomGroup: 6, atomRank: 1)
!32 = !DISubprogram(name: "emit", scope: !1, file: !1, line: 1, type: !33, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!33 = !DISubroutineType(types: !34)
!34 = !{null, !14}
!35 = distinct !DISubprogram(name: "grid", scope: !1, file: !1, line: 6, type: !9, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !36, keyInstructions: true)
!36 = !{!37, !39}
!37 = !DILocalVariable(name: "row", scope: !38, file: !1, line: 7, type: !14)
!38 = distinct !DILexicalBlock(scope: !35, file: !1, line: 7, column: 3)
!39 = !DILocalVariable(name: "column", scope: !40, file: !1, line: 9, type: !14)
!40 = distinct !DILexicalBlock(scope: !41, file: !1, line: 9, column: 5)
!41 = distinct !DILexicalBlock(scope: !42, file: !1, line: 7, column: 37)
!42 = distinct !DILexicalBlock(scope: !38, file: !1, line: 7, column: 3)
!43 = !DILocation(line: 0, scope: !38)
!44 = !DILocation(line: 7, column: 3, scope: !38, atomGroup: 17, atomRank: 1)
!45 = !DILocation(line: 8, column: 10, scope: !41)
!46 = !DILocation(line: 8, column: 5, scope: !41)
!47 = !DILocation(line: 0, scope: !40)
!48 = !DILocation(line: 9, column: 5, scope: !40)
!49 = !DILocation(line: 10, column: 7, scope: !50)
!50 = distinct !DILexicalBlock(scope: !40, file: !1, line: 9, column: 5)
!51 = !DILocation(line: 9, column: 44, scope: !50, atomGroup: 23, atomRank: 2)
!52 = !DILocation(line: 9, column: 33, scope: !50, atomGroup: 24, atomRank: 1)
!53 = !DILocation(line: 9, column: 5, scope: !40, atomGroup: 25, atomRank: 1)
!54 = !DILocation(line: 9, column: 5, scope: !40, atomGroup: 15, atomRank: 1)
!55 = !DILocation(line: 9, column: 44, scope: !50, atomGroup: 7, atomRank: 2)
!56 = !DILocation(line: 9, column: 5, scope: !40, atomGroup: 6, atomRank: 1)
!57 = distinct !{!57, !48, !58, !28, !29, !30}
!58 = !DILocation(line: 10, column: 18, scope: !40)
!59 = !DILocation(line: 7, column: 33, scope: !42, atomGroup: 9, atomRank: 2)
!60 = !DILocation(line: 7, column: 25, scope: !42, atomGroup: 2, atomRank: 1)
!61 = !DILocation(line: 7, column: 3, scope: !38, atomGroup: 3, atomRank: 1)
!62 = distinct !{!62, !63, !64, !28}
!63 = !DILocation(line: 7, column: 3, scope: !38)
!64 = !DILocation(line: 11, column: 3, scope: !38)
!65 = !DILocation(line: 12, column: 1, scope: !35, atomGroup: 11, atomRank: 1)
!66 = distinct !DISubprogram(name: "fill", scope: !1, file: !1, line: 13, type: !67, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !70, keyInstructions: true)
!67 = !DISubroutineType(types: !68)
!68 = !{null, !69, !14, !14, !14}
!69 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64)
!70 = !{!71, !72, !73, !74, !75}
!71 = !DILocalVariable(name: "cells", arg: 1, scope: !66, file: !1, line: 13, type: !69)
!72 = !DILocalVariable(name: "count", arg: 2, scope: !66, file: !1, line: 13, type: !14)
!73 = !DILocalVariable(name: "a", arg: 3, scope: !66, file: !1, line: 13, type: !14)
!74 = !DILocalVariable(name: "b", arg: 4, scope: !66, file: !1, line: 13, type: !14)
!75 = !DILocalVariable(name: "i", scope: !76, file: !1, line: 14, type: !14)
!76 = distinct !DILexicalBlock(scope: !66, file: !1, line: 14, column: 3)
!77 = !DILocation(line: 0, scope: !66)
!78 = !DILocation(line: 0, scope: !76)
!79 = !DILocation(line: 14, column: 21, scope: !80, atomGroup: 18, atomRank: 1)
!80 = distinct !DILexicalBlock(scope: !76, file: !1, line: 14, column: 3)
!81 = !DILocation(line: 14, column: 3, scope: !76, atomGroup: 19, atomRank: 1)
!82 = !DILocation(line: 14, column: 3, scope: !76)
!83 = !DILocation(line: 15, column: 16, scope: !80, atomGroup: 26, atomRank: 2)
!84 = !DILocation(line: 15, column: 16, scope: !80, atomGroup: 26, atomRank: 1)
!85 = !DILocation(line: 15, column: 5, scope: !80)
!86 = !DILocation(line: 15, column: 14, scope: !80, atomGroup: 27, atomRank: 1)
!87 = !DILocation(line: 14, column: 31, scope: !80, atomGroup: 28, atomRank: 2)
!88 = !DILocation(line: 14, column: 21, scope: !80, atomGroup: 29, atomRank: 1)
!89 = !DILocation(line: 14, column: 3, scope: !76, atomGroup: 30, atomRank: 1)
!90 = !DILocation(line: 15, column: 16, scope: !80, atomGroup: 5, atomRank: 2)
!91 = !DILocation(line: 15, column: 16, scope: !80, atomGroup: 5, atomRank: 1)
!92 = !DILocation(line: 15, column: 14, scope: !80, atomGroup: 4, atomRank: 1)
!93 = !DILocation(line: 14, column: 31, scope: !80, atomGroup: 6, atomRank: 2)
!94 = !DILocation(line: 14, column: 21, scope: !80, atomGroup: 2, atomRank: 1)
!95 = !DILocation(line: 14, column: 3, scope: !76, atomGroup: 3, atomRank: 1)
!96 = distinct !{!96, !82, !97, !28, !29, !30}
!97 = !DILocation(line: 15, column: 28, scope: !76)
!98 = !DILocation(line: 16, column: 1, scope: !66, atomGroup: 8, atomRank: 1)
