; LLVM 5. Typed pointers, constant expressions since removed, and the oldest debug info.
%node = type { %node*, i8 addrspace(1)* }
@node = global %node zeroinitializer
@half = global i64 udiv (i64 ptrtoint (%node* @node to i64), i64 2)
@masked = global i128 zext (i64 and (i64 ptrtoint (%node* @node to i64), i64 4095) to i128)
@picked = global i32 select (i1 icmp ult (i64 ptrtoint (%node* @node to i64), i64 64), i32 1, i32 2)
@ranged = global %node** getelementptr inbounds (%node, %node* @node, i32 0, inrange i32 0)

define void @f(i32, %node* nocapture) #0 !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %0, i64 0, metadata !5, metadata !7), !dbg !6
  %3 = bitcast %node* %1 to x86_mmx*
  br label %4
  ret void
}
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) nounwind readnone speculatable

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", isLocal: true, isOptimized: true, flags: DIFlagMainSubprogram, unit: !0, variables: !{!5})
!5 = !DILocalVariable(name: "x", arg: 1, scope: !3)
!7 = !DIExpression()
!6 = !DILocation(line: 1, scope: !3)
