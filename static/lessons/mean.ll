; ModuleID = 'mean.a921d3df6c8bd9eb-cgu.0'
source_filename = "mean.a921d3df6c8bd9eb-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: mustprogress nofree norecurse nosync nounwind nonlazybind willreturn memory(none) uwtable
define noundef i32 @mean(i32 noundef %a, i32 noundef %b) unnamed_addr #0 !dbg !7 {
start:
    #dbg_value(i32 %a, !14, !DIExpression(), !19)
    #dbg_value(i32 %b, !15, !DIExpression(), !19)
  %both = and i32 %b, %a, !dbg !20
    #dbg_value(i32 %both, !16, !DIExpression(), !21)
  %n = xor i32 %b, %a, !dbg !22
    #dbg_value(i32 %n, !23, !DIExpression(), !28)
  %_4 = lshr i32 %n, 1, !dbg !30
  %_0 = add i32 %_4, %both, !dbg !31
  ret i32 %_0, !dbg !32
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind nonlazybind willreturn memory(none) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.dbg.cu = !{!5}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!5 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !6, producer: "clang LLVM (rustc version 1.95.0 (59807616e 2026-04-14))", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!6 = !DIFile(filename: "mean.rs/@/mean.a921d3df6c8bd9eb-cgu.0", directory: ".")
!7 = distinct !DISubprogram(name: "mean", scope: !9, file: !8, line: 6, type: !10, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !18, retainedNodes: !13)
!8 = !DIFile(filename: "mean.rs", directory: ".", checksumkind: CSK_MD5, checksum: "0aa6d4b352dcd8d4a5261dc8bf2405c6")
!9 = !DINamespace(name: "mean", scope: null)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !12}
!12 = !DIBasicType(name: "u32", size: 32, encoding: DW_ATE_unsigned)
!13 = !{!14, !15, !16}
!14 = !DILocalVariable(name: "a", arg: 1, scope: !7, file: !8, line: 6, type: !12)
!15 = !DILocalVariable(name: "b", arg: 2, scope: !7, file: !8, line: 6, type: !12)
!16 = !DILocalVariable(name: "both", scope: !17, file: !8, line: 7, type: !12, align: 32)
!17 = distinct !DILexicalBlock(scope: !7, file: !8, line: 7, column: 5)
!18 = !{}
!19 = !DILocation(line: 0, scope: !7)
!20 = !DILocation(line: 7, column: 16, scope: !7)
!21 = !DILocation(line: 0, scope: !17)
!22 = !DILocation(line: 8, column: 17, scope: !17)
!23 = !DILocalVariable(name: "n", arg: 1, scope: !24, file: !8, line: 2, type: !12)
!24 = distinct !DISubprogram(name: "half", linkageName: "_ZN4mean4half17h3103359c65c5707eE", scope: !9, file: !8, line: 2, type: !25, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !5, templateParams: !18, retainedNodes: !27)
!25 = !DISubroutineType(types: !26)
!26 = !{!12, !12}
!27 = !{!23}
!28 = !DILocation(line: 0, scope: !24, inlinedAt: !29)
!29 = !DILocation(line: 8, column: 12, scope: !17)
!30 = !DILocation(line: 3, column: 5, scope: !24, inlinedAt: !29)
!31 = !DILocation(line: 8, column: 5, scope: !17)
!32 = !DILocation(line: 9, column: 2, scope: !7)
