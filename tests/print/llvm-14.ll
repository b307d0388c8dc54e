; LLVM 14. Debug intrinsics, and the last typed pointers.
$c = comdat nodeduplicate
define void @f(i32 %0, i32* %p) argmemonly comdat($c) !dbg !3 {
  call void @llvm.dbg.addr(metadata i32* %p, metadata !5, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata !DIArgList(i32 %0, i32 1), metadata !5, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus)), !dbg !6
  %2 = getelementptr i32, i32* %p, i64 1
  callbr void asm "", "i"(i8* blockaddress(@f, %other)) to label %3 [label %other]
3:
  ret void
other:
  ret void
}
declare void @llvm.dbg.addr(metadata, metadata, metadata) #0
declare void @llvm.dbg.value(metadata, metadata, metadata) #0
attributes #0 = { nofree nosync nounwind readnone speculatable willreturn }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
