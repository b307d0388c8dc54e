; ModuleID = 'llvm-link'
source_filename = "llvm-link"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasip1"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read)
define noundef i32 @_Z3rowP4Cell(ptr noundef readonly captures(none) %cell) local_unnamed_addr #0 !dbg !13 {
entry:
    #dbg_value(ptr %cell, !23, !DIExpression(), !24)
  %0 = load i32, ptr %cell, align 4, !dbg !25, !tbaa !26
  ret i32 %0, !dbg !28
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define noundef i64 @_Z4spanxx(i64 noundef %from, i64 noundef %to) local_unnamed_addr #1 !dbg !29 {
entry:
    #dbg_value(i64 %from, !34, !DIExpression(), !37)
    #dbg_value(i64 %to, !35, !DIExpression(), !37)
    #dbg_value(i64 %from, !36, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !37)
    #dbg_value(i64 %to, !36, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !37)
  %sub = sub nsw i64 %to, %from, !dbg !38
  ret i64 %sub, !dbg !39
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }

!llvm.dbg.cu = !{!0, !2}
!llvm.ident = !{!4}
!llvm.errno.tbaa = !{!5}
!llvm.module.flags = !{!9, !10, !11, !12}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "narrow.cpp", directory: "/")
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "wide.cpp", directory: "/")
!4 = !{!"clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)"}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C++ TBAA"}
!9 = !{i32 7, !"Dwarf Version", i32 4}
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !{i32 1, !"wchar_size", i32 4}
!12 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!13 = distinct !DISubprogram(name: "row", linkageName: "_Z3rowP4Cell", scope: !1, file: !1, line: 3, type: !14, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !22, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{!16, !17}
!16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 32)
!18 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Cell", file: !1, line: 1, size: 64, flags: DIFlagTypePassByValue, elements: !19, identifier: "_ZTS4Cell")
!19 = !{!20, !21}
!20 = !DIDerivedType(tag: DW_TAG_member, name: "row", scope: !18, file: !1, line: 1, baseType: !16, size: 32)
!21 = !DIDerivedType(tag: DW_TAG_member, name: "column", scope: !18, file: !1, line: 1, baseType: !16, size: 32, offset: 32)
!22 = !{!23}
!23 = !DILocalVariable(name: "cell", arg: 1, scope: !13, file: !1, line: 3, type: !17)
!24 = !DILocation(line: 0, scope: !13)
!25 = !DILocation(line: 3, column: 36, scope: !13, atomGroup: 1, atomRank: 2)
!26 = !{!27, !6, i64 0}
!27 = !{!"_ZTS4Cell", !6, i64 0, !6, i64 4}
!28 = !DILocation(line: 3, column: 23, scope: !13, atomGroup: 1, atomRank: 1)
!29 = distinct !DISubprogram(name: "span", linkageName: "_Z4spanxx", scope: !3, file: !3, line: 3, type: !30, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !33, keyInstructions: true)
!30 = !DISubroutineType(types: !31)
!31 = !{!32, !32, !32}
!32 = !DIBasicType(name: "long long", size: 64, encoding: DW_ATE_signed)
!33 = !{!34, !35, !36}
!34 = !DILocalVariable(name: "from", arg: 1, scope: !29, file: !3, line: 3, type: !32)
!35 = !DILocalVariable(name: "to", arg: 2, scope: !29, file: !3, line: 3, type: !32)
!36 = !DILocalVariable(name: "cell", scope: !29, file: !3, line: 4, type: !18)
!37 = !DILocation(line: 0, scope: !29)
!38 = !DILocation(line: 5, column: 18, scope: !29, atomGroup: 3, atomRank: 2)
!39 = !DILocation(line: 5, column: 3, scope: !29, atomGroup: 3, atomRank: 1)
