; ModuleID = '<stdin>'
source_filename = "calls.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local i32 @total(i32 noundef %0, i32 noundef %1) #0 !dbg !8 {
    #dbg_value(i32 %0, !13, !DIExpression(), !15)
    #dbg_value(i32 %1, !14, !DIExpression(), !15)
  %3 = call i32 @square(i32 noundef %0), !dbg !16
  %4 = call i32 @square(i32 noundef %1), !dbg !17
  %5 = add nsw i32 %3, %4, !dbg !18
  ret i32 %5, !dbg !19
}

; Function Attrs: nounwind uwtable
define internal i32 @square(i32 noundef %0) #0 !dbg !20 {
    #dbg_value(i32 %0, !24, !DIExpression(), !25)
  %2 = mul nsw i32 %0, %0, !dbg !26
  ret i32 %2, !dbg !27
}

; Function Attrs: nounwind uwtable
define dso_local i32 @volume(i32 noundef %0) #0 !dbg !28 {
    #dbg_value(i32 %0, !30, !DIExpression(), !31)
  %2 = call i32 @cube(i32 noundef %0), !dbg !32
  ret i32 %2, !dbg !33
}

; Function Attrs: nounwind uwtable
define internal i32 @cube(i32 noundef %0) #0 !dbg !34 {
    #dbg_value(i32 %0, !36, !DIExpression(), !37)
  %2 = call i32 @square(i32 noundef %0), !dbg !38
  %3 = mul nsw i32 %2, %0, !dbg !39
  ret i32 %3, !dbg !40
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "calls.c", directory: ".", checksumkind: CSK_MD5, checksum: "95be88fb29e69b43f51fe5fbf4dda243")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = distinct !DISubprogram(name: "total", scope: !1, file: !1, line: 3, type: !9, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !12, keyInstructions: true)
!9 = !DISubroutineType(types: !10)
!10 = !{!11, !11, !11}
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !{!13, !14}
!13 = !DILocalVariable(name: "a", arg: 1, scope: !8, file: !1, line: 3, type: !11)
!14 = !DILocalVariable(name: "b", arg: 2, scope: !8, file: !1, line: 3, type: !11)
!15 = !DILocation(line: 0, scope: !8)
!16 = !DILocation(line: 4, column: 10, scope: !8)
!17 = !DILocation(line: 4, column: 22, scope: !8)
!18 = !DILocation(line: 4, column: 20, scope: !8, atomGroup: 1, atomRank: 2)
!19 = !DILocation(line: 4, column: 3, scope: !8, atomGroup: 1, atomRank: 1)
!20 = distinct !DISubprogram(name: "square", scope: !1, file: !1, line: 1, type: !21, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !23, keyInstructions: true)
!21 = !DISubroutineType(types: !22)
!22 = !{!11, !11}
!23 = !{!24}
!24 = !DILocalVariable(name: "x", arg: 1, scope: !20, file: !1, line: 1, type: !11)
!25 = !DILocation(line: 0, scope: !20)
!26 = !DILocation(line: 1, column: 37, scope: !20, atomGroup: 1, atomRank: 2)
!27 = !DILocation(line: 1, column: 28, scope: !20, atomGroup: 1, atomRank: 1)
!28 = distinct !DISubprogram(name: "volume", scope: !1, file: !1, line: 6, type: !21, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !29, keyInstructions: true)
!29 = !{!30}
!30 = !DILocalVariable(name: "side", arg: 1, scope: !28, file: !1, line: 6, type: !11)
!31 = !DILocation(line: 0, scope: !28)
!32 = !DILocation(line: 6, column: 31, scope: !28, atomGroup: 1, atomRank: 2)
!33 = !DILocation(line: 6, column: 24, scope: !28, atomGroup: 1, atomRank: 1)
!34 = distinct !DISubprogram(name: "cube", scope: !1, file: !1, line: 2, type: !21, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !35, keyInstructions: true)
!35 = !{!36}
!36 = !DILocalVariable(name: "x", arg: 1, scope: !34, file: !1, line: 2, type: !11)
!37 = !DILocation(line: 0, scope: !34)
!38 = !DILocation(line: 2, column: 33, scope: !34)
!39 = !DILocation(line: 2, column: 43, scope: !34, atomGroup: 1, atomRank: 2)
!40 = !DILocation(line: 2, column: 26, scope: !34, atomGroup: 1, atomRank: 1)
