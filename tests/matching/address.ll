@g = global [8 x i32] zeroinitializer
@0 = global i32 0
@1 = global i32 0
@2 = global i32 2
define void @f() !dbg !3 {
    #dbg_value(ptr getelementptr (i8, ptr @g, i64 4), !4, !DIExpression(), !5)
    #dbg_value(ptr @0, !4, !DIExpression(), !5)
    #dbg_value(ptr @2, !4, !DIExpression(), !5)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!held = !{!6}
!6 = !{ptr @0}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
