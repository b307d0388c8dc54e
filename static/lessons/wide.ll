; ModuleID = 'wide.cpp'
source_filename = "wide.cpp"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasip1"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define noundef i64 @_Z4spanxx(i64 noundef %from, i64 noundef %to) local_unnamed_addr #0 !dbg !11 {
entry:
    #dbg_value(i64 %from, !16, !DIExpression(), !23)
    #dbg_value(i64 %to, !17, !DIExpression(), !23)
    #dbg_value(i64 %from, !18, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !23)
    #dbg_value(i64 %to, !18, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !23)
  %sub = sub nsw i64 %to, %from, !dbg !24
  ret i64 %sub, !dbg !25
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!llvm.ident = !{!6}
!llvm.errno.tbaa = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "wide.cpp", directory: "/")
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!6 = !{!"clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)"}
!7 = !{!8, !8, i64 0}
!8 = !{!"int", !9, i64 0}
!9 = !{!"omnipotent char", !10, i64 0}
!10 = !{!"Simple C++ TBAA"}
!11 = distinct !DISubprogram(name: "span", linkageName: "_Z4spanxx", scope: !1, file: !1, line: 3, type: !12, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !15, keyInstructions: true)
!12 = !DISubroutineType(types: !13)
!13 = !{!14, !14, !14}
!14 = !DIBasicType(name: "long long", size: 64, encoding: DW_ATE_signed)
!15 = !{!16, !17, !18}
!16 = !DILocalVariable(name: "from", arg: 1, scope: !11, file: !1, line: 3, type: !14)
!17 = !DILocalVariable(name: "to", arg: 2, scope: !11, file: !1, line: 3, type: !14)
!18 = !DILocalVariable(name: "cell", scope: !11, file: !1, line: 4, type: !19)
!19 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Cell", file: !1, line: 1, size: 128, flags: DIFlagTypePassByValue, elements: !20, identifier: "_ZTS4Cell")
!20 = !{!21, !22}
!21 = !DIDerivedType(tag: DW_TAG_member, name: "from", scope: !19, file: !1, line: 1, baseType: !14, size: 64)
!22 = !DIDerivedType(tag: DW_TAG_member, name: "to", scope: !19, file: !1, line: 1, baseType: !14, size: 64, offset: 64)
!23 = !DILocation(line: 0, scope: !11)
!24 = !DILocation(line: 5, column: 18, scope: !11, atomGroup: 3, atomRank: 2)
!25 = !DILocation(line: 5, column: 3, scope: !11, atomGroup: 3, atomRank: 1)
