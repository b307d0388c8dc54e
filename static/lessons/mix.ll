; ModuleID = 'mix.c'
source_filename = "mix.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasip1"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define range(i32 -2147483648, 2147483647) i32 @mix(i32 noundef %a, i32 noundef %b) local_unnamed_addr #0 !dbg !11 {
entry:
    #dbg_value(i32 %a, !16, !DIExpression(), !19)
    #dbg_value(i32 %b, !17, !DIExpression(), !19)
  %add = add nsw i32 %b, %a, !dbg !20
    #dbg_value(i32 %add, !18, !DIExpression(), !19)
    #dbg_value(i32 %add, !21, !DIExpression(), !26)
  %mul.i = mul nsw i32 %add, %add, !dbg !28
  %sub = add nsw i32 %mul.i, -1, !dbg !29
  ret i32 %sub, !dbg !30
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!llvm.ident = !{!6}
!llvm.errno.tbaa = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "mix.c", directory: "/")
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!6 = !{!"clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)"}
!7 = !{!8, !8, i64 0}
!8 = !{!"int", !9, i64 0}
!9 = !{!"omnipotent char", !10, i64 0}
!10 = !{!"Simple C/C++ TBAA"}
!11 = distinct !DISubprogram(name: "mix", scope: !1, file: !1, line: 3, type: !12, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !15, keyInstructions: true)
!12 = !DISubroutineType(types: !13)
!13 = !{!14, !14, !14}
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !{!16, !17, !18}
!16 = !DILocalVariable(name: "a", arg: 1, scope: !11, file: !1, line: 3, type: !14)
!17 = !DILocalVariable(name: "b", arg: 2, scope: !11, file: !1, line: 3, type: !14)
!18 = !DILocalVariable(name: "sum", scope: !11, file: !1, line: 4, type: !14)
!19 = !DILocation(line: 0, scope: !11)
!20 = !DILocation(line: 4, column: 15, scope: !11, atomGroup: 1, atomRank: 2)
!21 = !DILocalVariable(name: "x", arg: 1, scope: !22, file: !1, line: 1, type: !14)
!22 = distinct !DISubprogram(name: "square", scope: !1, file: !1, line: 1, type: !23, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !25, keyInstructions: true)
!23 = !DISubroutineType(types: !24)
!24 = !{!14, !14}
!25 = !{!21}
!26 = !DILocation(line: 0, scope: !22, inlinedAt: !27)
!27 = distinct !DILocation(line: 5, column: 10, scope: !11)
!28 = !DILocation(line: 1, column: 37, scope: !22, inlinedAt: !27, atomGroup: 1, atomRank: 2)
!29 = !DILocation(line: 5, column: 22, scope: !11, atomGroup: 3, atomRank: 2)
!30 = !DILocation(line: 5, column: 3, scope: !11, atomGroup: 3, atomRank: 1)
