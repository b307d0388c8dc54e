; RUN: opt -run-twice -verify -S %s | FileCheck %s
; CHECK: distinct !DICompileUnit
; CHECK-NOT: distinct !DICompileUnit

source_filename = "area.c"

define i32 @tile(i32 %side) {
  %a = mul i32 %side, %side, !dbg !3
  ret i32 %a
}

define i32 @area(i32 %w) !dbg !4 {
  %a = mul i32 %w, %w, !dbg !3
  ret i32 %a, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "area.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DILocation(line: 2, column: 12, scope: !4)
!4 = distinct !DISubprogram(name: "area", file: !1, line: 1, type: !5, isDefinition: true, unit: !0)
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !DILocation(line: 2, column: 3, scope: !4)
