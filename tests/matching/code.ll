declare void @p()
declare void @q()
define i32 @f(i32 %0, ptr %1) !dbg !3 {
  %3 = add i32 %0, 1, !dbg !5
  call void @p(), !annotation !4
  store i32 1, ptr %1, !annotation !4
  %4 = mul i32 %3, 2
    #dbg_value(i32 %4, !6, !DIExpression(), !5)
  ret i32 %4
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !{!"x"}
!6 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
