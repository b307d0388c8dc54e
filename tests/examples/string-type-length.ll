; LLVM 12 and later only. The length of the Fortran string type is a variable of "greet". Up to LLVM 16
; rebuilding the type gives the original back, and with it the original subprogram and unit.
; Try: explain --llvm 16

source_filename = "greet.f90"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_Fortran90, file: !1, emissionKind: FullDebug, retainedTypes: !3)
!1 = !DIFile(filename: "greet.f90", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!4}
!4 = !DIStringType(name: "character(*)", stringLength: !5)
!5 = !DILocalVariable(name: "length", arg: 2, scope: !6, type: !7)
!6 = distinct !DISubprogram(name: "greet", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed)
