; ModuleID = 'countdown.ll'
source_filename = "countdown.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasip1"

; Function Attrs: nounwind
define void @countdown(i32 noundef %n) local_unnamed_addr #0 !dbg !11 {
entry:
    #dbg_value(i32 %n, !16, !DIExpression(), !17)
  %cmp = icmp slt i32 %n, 1, !dbg !18
  br i1 %cmp, label %return, label %do.body.preheader, !dbg !20

do.body.preheader:                                ; preds = %entry
  br label %codeRepl, !dbg !21

codeRepl:                                         ; preds = %do.body.preheader
  call void @countdown.do.body(i32 %n), !dbg !22
  br label %do.end

do.end:                                           ; preds = %codeRepl
  tail call void @show(i32 noundef -1) #2, !dbg !23
  br label %return, !dbg !24

return:                                           ; preds = %do.end, %entry
  ret void, !dbg !25
}

declare !dbg !26 void @show(i32 noundef) local_unnamed_addr #1

; Function Attrs: nounwind
define internal void @countdown.do.body(i32 %n) #0 !dbg !27 {
newFuncRoot:
    #dbg_value(i32 %n, !30, !DIExpression(), !31)
  br label %do.body, !dbg !32

do.body:                                          ; preds = %newFuncRoot, %do.body
  %n.addr.0 = phi i32 [ %dec, %do.body ], [ %n, %newFuncRoot ]
    #dbg_value(i32 %n.addr.0, !30, !DIExpression(), !31)
  tail call void @show(i32 noundef %n.addr.0) #2, !dbg !32
  %dec = add nsw i32 %n.addr.0, -1, !dbg !33
    #dbg_value(i32 %dec, !30, !DIExpression(), !31)
  %tobool.not = icmp eq i32 %dec, 0, !dbg !32
  br i1 %tobool.not, label %do.end.exitStub, label %do.body, !dbg !32, !llvm.loop !34

do.end.exitStub:                                  ; preds = %do.body
  ret void
}

attributes #0 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }
attributes #2 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}
!llvm.ident = !{!6}
!llvm.errno.tbaa = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "countdown.c", directory: "/")
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!6 = !{!"clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)"}
!7 = !{!8, !8, i64 0}
!8 = !{!"int", !9, i64 0}
!9 = !{!"omnipotent char", !10, i64 0}
!10 = !{!"Simple C/C++ TBAA"}
!11 = distinct !DISubprogram(name: "countdown", scope: !1, file: !1, line: 3, type: !12, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !15, keyInstructions: true)
!12 = !DISubroutineType(types: !13)
!13 = !{null, !14}
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !{!16}
!16 = !DILocalVariable(name: "n", arg: 1, scope: !11, file: !1, line: 3, type: !14)
!17 = !DILocation(line: 0, scope: !11)
!18 = !DILocation(line: 4, column: 9, scope: !19, atomGroup: 1, atomRank: 2)
!19 = distinct !DILexicalBlock(scope: !11, file: !1, line: 4, column: 7)
!20 = !DILocation(line: 4, column: 9, scope: !19, atomGroup: 1, atomRank: 1)
!21 = !DILocation(line: 6, column: 3, scope: !11)
!22 = !DILocation(line: 7, column: 5, scope: !11)
!23 = !DILocation(line: 9, column: 3, scope: !11)
!24 = !DILocation(line: 10, column: 1, scope: !11)
!25 = !DILocation(line: 10, column: 1, scope: !11, atomGroup: 6, atomRank: 1)
!26 = !DISubprogram(name: "show", scope: !1, file: !1, line: 1, type: !12, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!27 = distinct !DISubprogram(name: "countdown.do.body", linkageName: "countdown.do.body", scope: null, file: !1, type: !28, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !29)
!28 = !DISubroutineType(types: !29)
!29 = !{}
!30 = !DILocalVariable(name: "n", scope: !27, file: !1, line: 3, type: !14)
!31 = !DILocation(line: 0, scope: !27)
!32 = !DILocation(line: 7, column: 5, scope: !27)
!33 = !DILocation(line: 8, column: 10, scope: !27)
!34 = distinct !{!34, !35, !36, !37, !38}
!35 = !DILocation(line: 6, column: 3, scope: !27)
!36 = !DILocation(line: 8, column: 13, scope: !27)
!37 = !{!"llvm.loop.mustprogress"}
!38 = !{!"llvm.loop.unroll.disable"}
