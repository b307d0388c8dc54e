; An outliner moved the subtraction to a new function, and left its location as it was.
define i32 @_Z3mixii(i32 %a, i32 %b) !dbg !10 {
    #dbg_value(i32 %a, !11, !DIExpression(), !12)
  %sum = add i32 %a, %b, !dbg !13
  %sq = mul i32 %sum, %sum, !dbg !13
  %r = call i32 @mix.part(i32 %sq), !dbg !14
  ret i32 %r, !dbg !15
}

define i32 @mix.part(i32 %sq) !dbg !20 {
  %r = sub i32 %sq, 1, !dbg !14
  ret i32 %r, !dbg !21
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "mix.cpp", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DISubroutineType(types: !{!3, !3, !3})
!5 = !DISubroutineType(types: !{!3, !3})
!10 = distinct !DISubprogram(name: "mix", linkageName: "_Z3mixii", scope: !1, file: !1, line: 3, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "a", arg: 1, scope: !10, file: !1, line: 3, type: !3)
!12 = !DILocation(line: 0, scope: !10)
!13 = !DILocation(line: 4, column: 13, scope: !10)
!14 = !DILocation(line: 5, column: 20, scope: !10)
!15 = !DILocation(line: 5, column: 3, scope: !10)
!20 = distinct !DISubprogram(name: "mix.part", scope: !1, file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 0, scope: !20)
