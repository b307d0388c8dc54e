; Errors on which LLVM 22 hangs, crashes or goes on unawares. The lines above the first case are
; added to the end of each.

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "g", spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", arg: 1, scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, scope: !3)
!8 = !DILocation(line: 2, scope: !4)

; case: block inside itself
define void @f(i32 %x, ptr %p) !dbg !3 {
  store i32 %x, ptr %p, !dbg !DILocation(scope: !10)
  ret void
}
!10 = distinct !DILexicalBlock(scope: !11)
!11 = distinct !DILexicalBlock(scope: !10)

; case: location inlined at itself
define void @f(i32 %x, ptr %p) !dbg !3 {
  store i32 %x, ptr %p, !dbg !10
  ret void
}
!10 = distinct !DILocation(scope: !3, inlinedAt: !10)

; case: sound: fragment of a type that is its own base
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(i32 %x, !10, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !7)
  ret void
}
!10 = !DILocalVariable(name: "y", scope: !3, type: !11)
!11 = distinct !DIDerivedType(tag: DW_TAG_typedef, baseType: !11)

; case: too few operands
define void @f(i32 %x, ptr %p) !dbg !3 {
  call void @llvm.dbg.declare(metadata ptr %p), !dbg !7
  ret void
}

; case: no assign ID
define void @f(i32 %x, ptr %p) !dbg !3 {
  store i32 %x, ptr %p, !DIAssignID !6
  ret void
}

; case: calling convention
declare cc1024 void @f()
