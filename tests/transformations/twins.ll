; ModuleID = '<stdin>'
source_filename = "twins.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local i32 @both(i32 noundef %0) #0 !dbg !8 {
    #dbg_value(i32 %0, !13, !DIExpression(), !14)
  %2 = call i32 @apply(i32 noundef %0, ptr noundef @emit), !dbg !15
  %3 = call i32 @left(i32 noundef %0), !dbg !16
  %4 = add nsw i32 %2, %3, !dbg !17
  %5 = call i32 @right(i32 noundef %0), !dbg !18
  %6 = sub nsw i32 %4, %5, !dbg !19
  ret i32 %6, !dbg !20
}

; Function Attrs: nounwind uwtable
define internal i32 @apply(i32 noundef %0, ptr noundef %1) #0 !dbg !21 {
    #dbg_value(i32 %0, !26, !DIExpression(), !28)
    #dbg_value(ptr %1, !27, !DIExpression(), !28)
  %3 = call i32 %1(i32 noundef %0), !dbg !29
  %4 = add nsw i32 %0, 1, !dbg !30
  %5 = call i32 %1(i32 noundef %4), !dbg !31
  %6 = add nsw i32 %3, %5, !dbg !32
  ret i32 %6, !dbg !33
}

declare !dbg !34 i32 @emit(i32 noundef) #1

; Function Attrs: nounwind uwtable
define internal i32 @left(i32 noundef %0) #0 !dbg !35 {
    #dbg_value(i32 %0, !37, !DIExpression(), !38)
  %2 = call i32 @emit(i32 noundef %0), !dbg !39
  %3 = mul nsw i32 %2, 3, !dbg !40
  %4 = call i32 @emit(i32 noundef 1), !dbg !41
  %5 = add nsw i32 %3, %4, !dbg !42
  ret i32 %5, !dbg !43
}

; Function Attrs: nounwind uwtable
define internal i32 @right(i32 noundef %0) #0 !dbg !44 {
    #dbg_value(i32 %0, !46, !DIExpression(), !47)
  %2 = call i32 @emit(i32 noundef %0), !dbg !48
  %3 = mul nsw i32 %2, 3, !dbg !49
  %4 = call i32 @emit(i32 noundef 1), !dbg !50
  %5 = add nsw i32 %3, %4, !dbg !51
  ret i32 %5, !dbg !52
}

; Function Attrs: nounwind uwtable
define dso_local i32 @choose(i32 noundef %0) #0 !dbg !53 {
    #dbg_value(i32 %0, !55, !DIExpression(), !56)
  %2 = icmp ne i32 %0, 0, !dbg !57
  br i1 %2, label %3, label %5, !dbg !59

3:                                                ; preds = %1
  %4 = call i32 @emit(i32 noundef 1), !dbg !60
  br label %7, !dbg !61

5:                                                ; preds = %1
  %6 = call i32 @emit(i32 noundef 2), !dbg !62
  br label %7, !dbg !63

7:                                                ; preds = %5, %3
  %.0 = phi i32 [ %4, %3 ], [ %6, %5 ], !dbg !56
  ret i32 %.0, !dbg !64
}

; Function Attrs: nounwind uwtable
define dso_local i32 @other(i32 noundef %0) #0 !dbg !65 {
    #dbg_value(i32 %0, !67, !DIExpression(), !68)
  %2 = call i32 @apply(i32 noundef %0, ptr noundef @choose), !dbg !69
  ret i32 %2, !dbg !70
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "twins.c", directory: ".", checksumkind: CSK_MD5, checksum: "94b563e3d97b47f31c5d4b195e674a87")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = distinct !DISubprogram(name: "both", scope: !1, file: !1, line: 5, type: !9, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !12, keyInstructions: true)
!9 = !DISubroutineType(types: !10)
!10 = !{!11, !11}
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !{!13}
!13 = !DILocalVariable(name: "x", arg: 1, scope: !8, file: !1, line: 5, type: !11)
!14 = !DILocation(line: 0, scope: !8)
!15 = !DILocation(line: 5, column: 26, scope: !8)
!16 = !DILocation(line: 5, column: 43, scope: !8)
!17 = !DILocation(line: 5, column: 41, scope: !8)
!18 = !DILocation(line: 5, column: 53, scope: !8)
!19 = !DILocation(line: 5, column: 51, scope: !8, atomGroup: 1, atomRank: 2)
!20 = !DILocation(line: 5, column: 19, scope: !8, atomGroup: 1, atomRank: 1)
!21 = distinct !DISubprogram(name: "apply", scope: !1, file: !1, line: 4, type: !22, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !25, keyInstructions: true)
!22 = !DISubroutineType(types: !23)
!23 = !{!11, !11, !24}
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!25 = !{!26, !27}
!26 = !DILocalVariable(name: "x", arg: 1, scope: !21, file: !1, line: 4, type: !11)
!27 = !DILocalVariable(name: "f", arg: 2, scope: !21, file: !1, line: 4, type: !24)
!28 = !DILocation(line: 0, scope: !21)
!29 = !DILocation(line: 4, column: 49, scope: !21)
!30 = !DILocation(line: 4, column: 60, scope: !21)
!31 = !DILocation(line: 4, column: 56, scope: !21)
!32 = !DILocation(line: 4, column: 54, scope: !21, atomGroup: 1, atomRank: 2)
!33 = !DILocation(line: 4, column: 42, scope: !21, atomGroup: 1, atomRank: 1)
!34 = !DISubprogram(name: "emit", scope: !1, file: !1, line: 1, type: !9, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!35 = distinct !DISubprogram(name: "left", scope: !1, file: !1, line: 2, type: !9, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !36, keyInstructions: true)
!36 = !{!37}
!37 = !DILocalVariable(name: "x", arg: 1, scope: !35, file: !1, line: 2, type: !11)
!38 = !DILocation(line: 0, scope: !35)
!39 = !DILocation(line: 2, column: 33, scope: !35)
!40 = !DILocation(line: 2, column: 41, scope: !35)
!41 = !DILocation(line: 2, column: 47, scope: !35)
!42 = !DILocation(line: 2, column: 45, scope: !35, atomGroup: 1, atomRank: 2)
!43 = !DILocation(line: 2, column: 26, scope: !35, atomGroup: 1, atomRank: 1)
!44 = distinct !DISubprogram(name: "right", scope: !1, file: !1, line: 3, type: !9, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !45, keyInstructions: true)
!45 = !{!46}
!46 = !DILocalVariable(name: "x", arg: 1, scope: !44, file: !1, line: 3, type: !11)
!47 = !DILocation(line: 0, scope: !44)
!48 = !DILocation(line: 3, column: 34, scope: !44)
!49 = !DILocation(line: 3, column: 42, scope: !44)
!50 = !DILocation(line: 3, column: 48, scope: !44)
!51 = !DILocation(line: 3, column: 46, scope: !44, atomGroup: 1, atomRank: 2)
!52 = !DILocation(line: 3, column: 27, scope: !44, atomGroup: 1, atomRank: 1)
!53 = distinct !DISubprogram(name: "choose", scope: !1, file: !1, line: 6, type: !9, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !54, keyInstructions: true)
!54 = !{!55}
!55 = !DILocalVariable(name: "c", arg: 1, scope: !53, file: !1, line: 6, type: !11)
!56 = !DILocation(line: 0, scope: !53)
!57 = !DILocation(line: 7, column: 7, scope: !58, atomGroup: 1, atomRank: 2)
!58 = distinct !DILexicalBlock(scope: !53, file: !1, line: 7, column: 7)
!59 = !DILocation(line: 7, column: 7, scope: !58, atomGroup: 1, atomRank: 1)
!60 = !DILocation(line: 8, column: 12, scope: !58, atomGroup: 2, atomRank: 2)
!61 = !DILocation(line: 8, column: 5, scope: !58, atomGroup: 2, atomRank: 1)
!62 = !DILocation(line: 9, column: 10, scope: !53, atomGroup: 3, atomRank: 2)
!63 = !DILocation(line: 9, column: 3, scope: !53, atomGroup: 3, atomRank: 1)
!64 = !DILocation(line: 10, column: 1, scope: !53, atomGroup: 4, atomRank: 1)
!65 = distinct !DISubprogram(name: "other", scope: !1, file: !1, line: 11, type: !9, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !66, keyInstructions: true)
!66 = !{!67}
!67 = !DILocalVariable(name: "x", arg: 1, scope: !65, file: !1, line: 11, type: !11)
!68 = !DILocation(line: 0, scope: !65)
!69 = !DILocation(line: 11, column: 27, scope: !65, atomGroup: 1, atomRank: 2)
!70 = !DILocation(line: 11, column: 20, scope: !65, atomGroup: 1, atomRank: 1)
