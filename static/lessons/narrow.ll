; ModuleID = 'narrow.cpp'
source_filename = "narrow.cpp"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasip1"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read)
define noundef i32 @_Z3rowP4Cell(ptr noundef readonly captures(none) %cell) local_unnamed_addr #0 !dbg !11 {
entry:
    #dbg_value(ptr %cell, !21, !DIExpression(), !22)
  %0 = load i32, ptr %cell, align 4, !dbg !23, !tbaa !24
  ret i32 %0, !dbg !26
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!llvm.ident = !{!6}
!llvm.errno.tbaa = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "narrow.cpp", directory: "/")
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!6 = !{!"clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)"}
!7 = !{!8, !8, i64 0}
!8 = !{!"int", !9, i64 0}
!9 = !{!"omnipotent char", !10, i64 0}
!10 = !{!"Simple C++ TBAA"}
!11 = distinct !DISubprogram(name: "row", linkageName: "_Z3rowP4Cell", scope: !1, file: !1, line: 3, type: !12, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !20, keyInstructions: true)
!12 = !DISubroutineType(types: !13)
!13 = !{!14, !15}
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 32)
!16 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Cell", file: !1, line: 1, size: 64, flags: DIFlagTypePassByValue, elements: !17, identifier: "_ZTS4Cell")
!17 = !{!18, !19}
!18 = !DIDerivedType(tag: DW_TAG_member, name: "row", scope: !16, file: !1, line: 1, baseType: !14, size: 32)
!19 = !DIDerivedType(tag: DW_TAG_member, name: "column", scope: !16, file: !1, line: 1, baseType: !14, size: 32, offset: 32)
!20 = !{!21}
!21 = !DILocalVariable(name: "cell", arg: 1, scope: !11, file: !1, line: 3, type: !15)
!22 = !DILocation(line: 0, scope: !11)
!23 = !DILocation(line: 3, column: 36, scope: !11, atomGroup: 1, atomRank: 2)
!24 = !{!25, !8, i64 0}
!25 = !{!"_ZTS4Cell", !8, i64 0, !8, i64 4}
!26 = !DILocation(line: 3, column: 23, scope: !11, atomGroup: 1, atomRank: 1)
