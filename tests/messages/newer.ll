; Words that no release up to 22 has. `print` keeps them, and `check` objects.

; case: attributes
declare newcc noundef i8 @f(ptr nofrob(3, a: b) nonull) #0
attributes #0 = { nounwindd level=3 memory(newmem: read) }

; case: fields
!nodes = !{!0}
!0 = !DIBasicType(nmae: "int", size: 32, twin: !1, depth: -3, mode: Fast | Safe)
!1 = !{}

; case: enumerator
!nodes = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_membr, baseType: null)

; case: flags
define void @f() !dbg !0 {
  ret void, !dbg !DILocation(scope: !0)
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!2}
!0 = distinct !DISubprogram(flags: DIFlagNovelty, spFlags: DISPFlagNovelty | DISPFlagDefinition, unit: !1)
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "f.c", directory: "/"))
!2 = !{i32 2, !"Debug Info Version", i32 3}

; case: operation
!nodes = !{!DIExpression(DW_OP_plus_uconst, 4, DW_OP_LLVM_novelty, 3, DW_OP_stack_value)}

; case: data layout
target datalayout = "e-z8"
