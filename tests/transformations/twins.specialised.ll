; ModuleID = '<stdin>'
source_filename = "twins.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local i32 @both(i32 noundef %0) #0 !dbg !8 {
    #dbg_value(i32 %0, !13, !DIExpression(), !14)
  %2 = call i32 @apply.specialized.2(i32 noundef %0, ptr noundef @emit), !dbg !15
  %3 = call i32 @left(i32 noundef %0), !dbg !16
  %4 = add nsw i32 %2, %3, !dbg !17
  %5 = call i32 @right(i32 noundef %0), !dbg !18
  %6 = sub nsw i32 %4, %5, !dbg !19
  ret i32 %6, !dbg !20
}

declare !dbg !21 i32 @emit(i32 noundef) #1

; Function Attrs: nounwind uwtable
define internal i32 @left(i32 noundef %0) #0 !dbg !22 {
    #dbg_value(i32 %0, !24, !DIExpression(), !25)
  %2 = call i32 @emit(i32 noundef %0), !dbg !26
  %3 = mul nsw i32 %2, 3, !dbg !27
  %4 = call i32 @emit(i32 noundef 1), !dbg !28
  %5 = add nsw i32 %3, %4, !dbg !29
  ret i32 %5, !dbg !30
}

; Function Attrs: nounwind uwtable
define internal i32 @right(i32 noundef %0) #0 !dbg !31 {
    #dbg_value(i32 %0, !33, !DIExpression(), !34)
  %2 = call i32 @emit(i32 noundef %0), !dbg !35
  %3 = mul nsw i32 %2, 3, !dbg !36
  %4 = call i32 @emit(i32 noundef 1), !dbg !37
  %5 = add nsw i32 %3, %4, !dbg !38
  ret i32 %5, !dbg !39
}

; Function Attrs: nounwind uwtable
define dso_local i32 @choose(i32 noundef %0) #0 !dbg !40 {
    #dbg_value(i32 %0, !42, !DIExpression(), !43)
  %2 = icmp ne i32 %0, 0, !dbg !44
  br i1 %2, label %3, label %5, !dbg !46

3:                                                ; preds = %1
  %4 = call i32 @emit(i32 noundef 1), !dbg !47
  br label %7, !dbg !48

5:                                                ; preds = %1
  %6 = call i32 @emit(i32 noundef 2), !dbg !49
  br label %7, !dbg !50

7:                                                ; preds = %5, %3
  %.0 = phi i32 [ %4, %3 ], [ %6, %5 ], !dbg !43
  ret i32 %.0, !dbg !51
}

; Function Attrs: nounwind uwtable
define dso_local i32 @other(i32 noundef %0) #0 !dbg !52 {
    #dbg_value(i32 %0, !54, !DIExpression(), !55)
  %2 = call i32 @apply.specialized.1(i32 noundef %0, ptr noundef @choose), !dbg !56
  ret i32 %2, !dbg !57
}

; Function Attrs: nounwind uwtable
define internal i32 @apply.specialized.1(i32 noundef %0, ptr noundef %1) #0 !dbg !58 {
    #dbg_value(i32 %0, !63, !DIExpression(), !65)
    #dbg_value(ptr @choose, !64, !DIExpression(), !65)
  %3 = call i32 @choose(i32 noundef %0), !dbg !66
  %4 = add nsw i32 %0, 1, !dbg !67
  %5 = call i32 @choose(i32 noundef %4), !dbg !68
  %6 = add nsw i32 %3, %5, !dbg !69
  ret i32 %6, !dbg !70
}

; Function Attrs: nounwind uwtable
define internal i32 @apply.specialized.2(i32 noundef %0, ptr noundef %1) #0 !dbg !71 {
    #dbg_value(i32 %0, !73, !DIExpression(), !75)
    #dbg_value(ptr @emit, !74, !DIExpression(), !75)
  %3 = call i32 @emit(i32 noundef %0), !dbg !76
  %4 = add nsw i32 %0, 1, !dbg !77
  %5 = call i32 @emit(i32 noundef %4), !dbg !78
  %6 = add nsw i32 %3, %5, !dbg !79
  ret i32 %6, !dbg !80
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
!21 = !DISubprogram(name: "emit", scope: !1, file: !1, line: 1, type: !9, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!22 = distinct !DISubprogram(name: "left", scope: !1, file: !1, line: 2, type: !9, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !23, keyInstructions: true)
!23 = !{!24}
!24 = !DILocalVariable(name: "x", arg: 1, scope: !22, file: !1, line: 2, type: !11)
!25 = !DILocation(line: 0, scope: !22)
!26 = !DILocation(line: 2, column: 33, scope: !22)
!27 = !DILocation(line: 2, column: 41, scope: !22)
!28 = !DILocation(line: 2, column: 47, scope: !22)
!29 = !DILocation(line: 2, column: 45, scope: !22, atomGroup: 1, atomRank: 2)
!30 = !DILocation(line: 2, column: 26, scope: !22, atomGroup: 1, atomRank: 1)
!31 = distinct !DISubprogram(name: "right", scope: !1, file: !1, line: 3, type: !9, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !32, keyInstructions: true)
!32 = !{!33}
!33 = !DILocalVariable(name: "x", arg: 1, scope: !31, file: !1, line: 3, type: !11)
!34 = !DILocation(line: 0, scope: !31)
!35 = !DILocation(line: 3, column: 34, scope: !31)
!36 = !DILocation(line: 3, column: 42, scope: !31)
!37 = !DILocation(line: 3, column: 48, scope: !31)
!38 = !DILocation(line: 3, column: 46, scope: !31, atomGroup: 1, atomRank: 2)
!39 = !DILocation(line: 3, column: 27, scope: !31, atomGroup: 1, atomRank: 1)
!40 = distinct !DISubprogram(name: "choose", scope: !1, file: !1, line: 6, type: !9, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !41, keyInstructions: true)
!41 = !{!42}
!42 = !DILocalVariable(name: "c", arg: 1, scope: !40, file: !1, line: 6, type: !11)
!43 = !DILocation(line: 0, scope: !40)
!44 = !DILocation(line: 7, column: 7, scope: !45, atomGroup: 1, atomRank: 2)
!45 = distinct !DILexicalBlock(scope: !40, file: !1, line: 7, column: 7)
!46 = !DILocation(line: 7, column: 7, scope: !45, atomGroup: 1, atomRank: 1)
!47 = !DILocation(line: 8, column: 12, scope: !45, atomGroup: 2, atomRank: 2)
!48 = !DILocation(line: 8, column: 5, scope: !45, atomGroup: 2, atomRank: 1)
!49 = !DILocation(line: 9, column: 10, scope: !40, atomGroup: 3, atomRank: 2)
!50 = !DILocation(line: 9, column: 3, scope: !40, atomGroup: 3, atomRank: 1)
!51 = !DILocation(line: 10, column: 1, scope: !40, atomGroup: 4, atomRank: 1)
!52 = distinct !DISubprogram(name: "other", scope: !1, file: !1, line: 11, type: !9, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !53, keyInstructions: true)
!53 = !{!54}
!54 = !DILocalVariable(name: "x", arg: 1, scope: !52, file: !1, line: 11, type: !11)
!55 = !DILocation(line: 0, scope: !52)
!56 = !DILocation(line: 11, column: 27, scope: !52, atomGroup: 1, atomRank: 2)
!57 = !DILocation(line: 11, column: 20, scope: !52, atomGroup: 1, atomRank: 1)
!58 = distinct !DISubprogram(name: "apply", scope: !1, file: !1, line: 4, type: !59, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !62, keyInstructions: true)
!59 = !DISubroutineType(types: !60)
!60 = !{!11, !11, !61}
!61 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!62 = !{!63, !64}
!63 = !DILocalVariable(name: "x", arg: 1, scope: !58, file: !1, line: 4, type: !11)
!64 = !DILocalVariable(name: "f", arg: 2, scope: !58, file: !1, line: 4, type: !61)
!65 = !DILocation(line: 0, scope: !58)
!66 = !DILocation(line: 4, column: 49, scope: !58)
!67 = !DILocation(line: 4, column: 60, scope: !58)
!68 = !DILocation(line: 4, column: 56, scope: !58)
!69 = !DILocation(line: 4, column: 54, scope: !58, atomGroup: 5, atomRank: 2)
!70 = !DILocation(line: 4, column: 42, scope: !58, atomGroup: 5, atomRank: 1)
!71 = distinct !DISubprogram(name: "apply", scope: !1, file: !1, line: 4, type: !59, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !72, keyInstructions: true)
!72 = !{!73, !74}
!73 = !DILocalVariable(name: "x", arg: 1, scope: !71, file: !1, line: 4, type: !11)
!74 = !DILocalVariable(name: "f", arg: 2, scope: !71, file: !1, line: 4, type: !61)
!75 = !DILocation(line: 0, scope: !71)
!76 = !DILocation(line: 4, column: 49, scope: !71)
!77 = !DILocation(line: 4, column: 60, scope: !71)
!78 = !DILocation(line: 4, column: 56, scope: !71)
!79 = !DILocation(line: 4, column: 54, scope: !71, atomGroup: 6, atomRank: 2)
!80 = !DILocation(line: 4, column: 42, scope: !71, atomGroup: 6, atomRank: 1)
