; ModuleID = '<stdin>'
source_filename = "<stdin>"

@g = global [8 x i32] zeroinitializer

define void @f() !dbg !3 {
    #dbg_value(ptr @g, !6, !DIExpression(), !7)
    #dbg_value(ptr @g, !6, !DIExpression(), !7)
  call void @llvm.memset.p0.i64(ptr @g, i8 0, i64 4, i1 false), !dbg !7
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0

attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: null, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{null}
!6 = !DILocalVariable(name: "v", scope: !3)
!7 = !DILocation(line: 1, scope: !3)
