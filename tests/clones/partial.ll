; For the clones that take a part of something: some definitions, fewer arguments, or one block.

source_filename = "partial.c"

$step = comdat any

@total = internal global i32 0, !dbg !12
@jump = global ptr blockaddress(@step, %done)
@other = alias i32 (i32, ptr), ptr @step
@picked = ifunc void (), ptr @pick

define linkonce_odr i32 @step(i32 noundef %by, ptr nonnull %from) comdat !dbg !3 {
entry:
    #dbg_value(i32 %by, !6, !DIExpression(), !8)
  br label %loop, !dbg !8

loop:
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %at, %by, !dbg !9
    #dbg_value(!DIArgList(i32 %next, i32 %by), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_minus, DW_OP_stack_value), !8)
  store ptr blockaddress(@step, %done), ptr %from, align 8
  %more = icmp slt i32 %next, 100
  br i1 %more, label %loop, label %done, !llvm.loop !10

done:
  store i32 %next, ptr @total, align 4
  ret i32 %next, !dbg !8
}

define internal ptr @pick() {
  ret ptr null
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, globals: !11)
!1 = !DIFile(filename: "partial.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "step", file: !1, line: 2, type: !4, spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true)
!4 = !DISubroutineType(types: !5)
!5 = !{!7, !7}
!6 = !DILocalVariable(name: "by", arg: 1, scope: !3, file: !1, line: 2, type: !7)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 2, scope: !3)
!9 = !DILocation(line: 3, column: 8, scope: !3, atomGroup: 4, atomRank: 1)
!10 = distinct !{!10, !8}
!11 = !{!12}
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression())
!13 = distinct !DIGlobalVariable(name: "total", scope: !0, file: !1, line: 1, type: !7, isLocal: true, isDefinition: true)
