; ModuleID = '<stdin>'
source_filename = "clamp.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local i32 @clamp(i32 noundef %level, i32 noundef %gain) #0 !dbg !8 {
entry:
    #dbg_value(i32 %level, !13, !DIExpression(), !16)
    #dbg_value(i32 %gain, !14, !DIExpression(), !16)
    #dbg_value(i32 poison, !15, !DIExpression(), !16)
    #dbg_value(i32 %level, !17, !DIExpression(), !21)
    #dbg_value(i32 255, !20, !DIExpression(), !21)
  %cmp.i = icmp ugt i32 %level, 255, !dbg !23
  %cond.i = select i1 %cmp.i, i32 255, i32 %level, !dbg !24
  ret i32 %cond.i, !dbg !25
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "clamp.c", directory: ".", checksumkind: CSK_MD5, checksum: "274dda3d0e8b1682c99bda812a89780a")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = distinct !DISubprogram(name: "clamp", scope: !1, file: !1, line: 3, type: !9, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !12, keyInstructions: true)
!9 = !DISubroutineType(types: !10)
!10 = !{!11, !11, !11}
!11 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!12 = !{!13, !14, !15}
!13 = !DILocalVariable(name: "level", arg: 1, scope: !8, file: !1, line: 3, type: !11)
!14 = !DILocalVariable(name: "gain", arg: 2, scope: !8, file: !1, line: 3, type: !11)
!15 = !DILocalVariable(name: "ratio", scope: !8, file: !1, line: 4, type: !11)
!16 = !DILocation(line: 0, scope: !8)
!17 = !DILocalVariable(name: "value", arg: 1, scope: !18, file: !1, line: 1, type: !11)
!18 = distinct !DISubprogram(name: "limit", scope: !1, file: !1, line: 1, type: !9, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !19, keyInstructions: true)
!19 = !{!17, !20}
!20 = !DILocalVariable(name: "most", arg: 2, scope: !18, file: !1, line: 1, type: !11)
!21 = !DILocation(line: 0, scope: !18, inlinedAt: !22)
!22 = distinct !DILocation(line: 5, column: 10, scope: !8)
!23 = !DILocation(line: 1, column: 69, scope: !18, inlinedAt: !22, atomGroup: 2, atomRank: 2)
!24 = !DILocation(line: 1, column: 63, scope: !18, inlinedAt: !22, atomGroup: 2, atomRank: 1)
!25 = !DILocation(line: 5, column: 3, scope: !8, atomGroup: 2, atomRank: 1)
