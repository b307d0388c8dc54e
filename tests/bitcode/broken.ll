; Two functions share a subprogram, and there is no version flag. llvm-dis drops all of it.
define void @f() !dbg !2 {
  ret void, !dbg !3
}

define void @f.copy() !dbg !2 {
  ret void, !dbg !3
}

!llvm.dbg.cu = !{!0}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/src")
!2 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!3 = !DILocation(line: 2, scope: !2)
