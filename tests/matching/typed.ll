@g = global [8 x i32] zeroinitializer
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
define void @f() !dbg !3 {
    call void @llvm.dbg.value(metadata i32* getelementptr ([8 x i32], [8 x i32]* @g, i64 0, i64 0), metadata !4, metadata !DIExpression()), !dbg !5
    call void @llvm.dbg.value(metadata i8* bitcast ([8 x i32]* @g to i8*), metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.memset.p0i8.i64(i8* bitcast ([8 x i32]* @g to i8*), i8 0, i64 4, i1 false), !dbg !5
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
