; ModuleID = 'total.c'
source_filename = "total.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasip1"

; Function Attrs: noinline nounwind
define i32 @total(i32 noundef %n) #0 !dbg !6 {
entry:
  %n.addr = alloca i32, align 4
  %half = alloca double, align 8
  %sum = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4
    #dbg_declare(ptr %n.addr, !11, !DIExpression(), !12)
    #dbg_declare(ptr %half, !13, !DIExpression(), !15)
  %0 = load i32, ptr %n.addr, align 4, !dbg !16
  %conv = sitofp i32 %0 to double, !dbg !16
  %div = fdiv double %conv, 2.000000e+00, !dbg !17
  store double %div, ptr %half, align 8, !dbg !15
    #dbg_declare(ptr %sum, !18, !DIExpression(), !19)
  store i32 0, ptr %sum, align 4, !dbg !19
    #dbg_declare(ptr %i, !20, !DIExpression(), !22)
  store i32 0, ptr %i, align 4, !dbg !22
  br label %for.cond, !dbg !23

for.cond:                                         ; preds = %for.inc, %entry
  %1 = load i32, ptr %i, align 4, !dbg !24
  %2 = load i32, ptr %n.addr, align 4, !dbg !26
  %cmp = icmp slt i32 %1, %2, !dbg !27
  br i1 %cmp, label %for.body, label %for.end, !dbg !28

for.body:                                         ; preds = %for.cond
  %3 = load i32, ptr %i, align 4, !dbg !29
  %4 = load i32, ptr %sum, align 4, !dbg !30
  %add = add nsw i32 %4, %3, !dbg !30
  store i32 %add, ptr %sum, align 4, !dbg !30
  br label %for.inc, !dbg !31

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %i, align 4, !dbg !32
  %inc = add nsw i32 %5, 1, !dbg !32
  store i32 %inc, ptr %i, align 4, !dbg !32
  br label %for.cond, !dbg !33, !llvm.loop !34

for.end:                                          ; preds = %for.cond
  %6 = load i32, ptr %sum, align 4, !dbg !37
  ret i32 %6, !dbg !38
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
!12 = !DILocation(line: 1, column: 15, scope: !6)
!13 = !DILocalVariable(name: "half", scope: !6, file: !1, line: 2, type: !14)
!14 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!15 = !DILocation(line: 2, column: 10, scope: !6)
!16 = !DILocation(line: 2, column: 17, scope: !6)
!17 = !DILocation(line: 2, column: 19, scope: !6)
!18 = !DILocalVariable(name: "sum", scope: !6, file: !1, line: 3, type: !9)
!19 = !DILocation(line: 3, column: 7, scope: !6)
!20 = !DILocalVariable(name: "i", scope: !21, file: !1, line: 4, type: !9)
!21 = distinct !DILexicalBlock(scope: !6, file: !1, line: 4, column: 3)
!22 = !DILocation(line: 4, column: 12, scope: !21)
!23 = !DILocation(line: 4, column: 8, scope: !21)
!24 = !DILocation(line: 4, column: 19, scope: !25)
!25 = distinct !DILexicalBlock(scope: !21, file: !1, line: 4, column: 3)
!26 = !DILocation(line: 4, column: 23, scope: !25)
!27 = !DILocation(line: 4, column: 21, scope: !25)
!28 = !DILocation(line: 4, column: 3, scope: !21)
!29 = !DILocation(line: 5, column: 12, scope: !25)
!30 = !DILocation(line: 5, column: 9, scope: !25)
!31 = !DILocation(line: 5, column: 5, scope: !25)
!32 = !DILocation(line: 4, column: 27, scope: !25)
!33 = !DILocation(line: 4, column: 3, scope: !25)
!34 = distinct !{!34, !28, !35, !36}
!35 = !DILocation(line: 5, column: 12, scope: !21)
!36 = !{!"llvm.loop.mustprogress"}
!37 = !DILocation(line: 6, column: 10, scope: !6)
!38 = !DILocation(line: 6, column: 3, scope: !6)
