; ModuleID = 'total.ll'
source_filename = "total.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasip1"

; Function Attrs: noinline nounwind
define i32 @total(i32 noundef %n) #0 !dbg !6 {
entry:
    #dbg_value(i32 %n, !11, !DIExpression(), !12)
  %conv = sitofp i32 %n to double, !dbg !13
    #dbg_value(double poison, !14, !DIExpression(), !12)
    #dbg_value(i32 0, !16, !DIExpression(), !12)
    #dbg_value(i32 0, !17, !DIExpression(), !19)
  %cmp5 = icmp slt i32 0, %n, !dbg !20
  br i1 %cmp5, label %for.inc, label %for.end, !dbg !22

for.inc:                                          ; preds = %entry
    #dbg_value(i32 0, !17, !DIExpression(), !19)
    #dbg_value(i32 poison, !16, !DIExpression(), !12)
    #dbg_value(!DIArgList(i32 poison, i32 0), !16, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !12)
  %inc = add nuw nsw i32 0, 1, !dbg !23
    #dbg_value(i32 %inc, !17, !DIExpression(), !19)
    #dbg_value(!DIArgList(i32 poison, i32 0), !16, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !12)
  %0 = add i32 %n, -1, !dbg !22
  %1 = zext i32 %0 to i33, !dbg !22
  %2 = add i32 %n, -2, !dbg !22
  %3 = zext i32 %2 to i33, !dbg !22
  %4 = mul i33 %1, %3, !dbg !22
  %5 = lshr i33 %4, 1, !dbg !22
  %6 = trunc i33 %5 to i32, !dbg !22
  %7 = add i32 %n, %6, !dbg !22
  %8 = add i32 %7, -1, !dbg !22
  br label %for.end, !dbg !22

for.end:                                          ; preds = %for.inc, %entry
  %sum.0.lcssa = phi i32 [ %8, %for.inc ], [ 0, %entry ], !dbg !12
  ret i32 %sum.0.lcssa, !dbg !24
}

attributes #0 = { noinline nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4}
!llvm.ident = !{!5}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "total.c", directory: "/")
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{!"clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)"}
!6 = distinct !DISubprogram(name: "total", scope: !1, file: !1, line: 1, type: !7, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !10)
!7 = !DISubroutineType(types: !8)
!8 = !{!9, !9}
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !{}
!11 = !DILocalVariable(name: "n", arg: 1, scope: !6, file: !1, line: 1, type: !9)
!12 = !DILocation(line: 0, scope: !6)
!13 = !DILocation(line: 2, column: 17, scope: !6)
!14 = !DILocalVariable(name: "half", scope: !6, file: !1, line: 2, type: !15)
!15 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!16 = !DILocalVariable(name: "sum", scope: !6, file: !1, line: 3, type: !9)
!17 = !DILocalVariable(name: "i", scope: !18, file: !1, line: 4, type: !9)
!18 = distinct !DILexicalBlock(scope: !6, file: !1, line: 4, column: 3)
!19 = !DILocation(line: 0, scope: !18)
!20 = !DILocation(line: 4, column: 21, scope: !21)
!21 = distinct !DILexicalBlock(scope: !18, file: !1, line: 4, column: 3)
!22 = !DILocation(line: 4, column: 3, scope: !18)
!23 = !DILocation(line: 4, column: 27, scope: !21)
!24 = !DILocation(line: 6, column: 3, scope: !6)
