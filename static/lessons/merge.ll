source_filename = "hash.cpp"

define i32 @hash3(i32 %h0) optsize !dbg !3 {
  %s1 = lshr i32 %h0, 7, !dbg !6
  %x1 = xor i32 %h0, %s1, !dbg !6
  %h1 = mul i32 %x1, 31, !dbg !6
  %s2 = lshr i32 %h1, 7, !dbg !6
  %x2 = xor i32 %h1, %s2, !dbg !6
  %h2 = mul i32 %x2, 31, !dbg !6
  %s3 = lshr i32 %h2, 7, !dbg !6
  %x3 = xor i32 %h2, %s3, !dbg !6
  %h3 = mul i32 %x3, 31, !dbg !6
  %s4 = lshr i32 %h3, 7, !dbg !6
  %x4 = xor i32 %h3, %s4, !dbg !6
  %h4 = mul i32 %x4, 31, !dbg !6
  %s5 = lshr i32 %h4, 7, !dbg !6
  %x5 = xor i32 %h4, %s5, !dbg !6
  %h5 = mul i32 %x5, 31, !dbg !6
  %salted = add i32 %h5, 3, !dbg !7
  ret i32 %salted, !dbg !7
}

define i32 @hash5(i32 %h0) optsize !dbg !8 {
  %s1 = lshr i32 %h0, 7, !dbg !9
  %x1 = xor i32 %h0, %s1, !dbg !9
  %h1 = mul i32 %x1, 31, !dbg !9
  %s2 = lshr i32 %h1, 7, !dbg !9
  %x2 = xor i32 %h1, %s2, !dbg !9
  %h2 = mul i32 %x2, 31, !dbg !9
  %s3 = lshr i32 %h2, 7, !dbg !9
  %x3 = xor i32 %h2, %s3, !dbg !9
  %h3 = mul i32 %x3, 31, !dbg !9
  %s4 = lshr i32 %h3, 7, !dbg !9
  %x4 = xor i32 %h3, %s4, !dbg !9
  %h4 = mul i32 %x4, 31, !dbg !9
  %s5 = lshr i32 %h4, 7, !dbg !9
  %x5 = xor i32 %h4, %s5, !dbg !9
  %h5 = mul i32 %x5, 31, !dbg !9
  %salted = add i32 %h5, 5, !dbg !10
  ret i32 %salted, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "hash.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "hash<3>", file: !1, line: 2, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocation(line: 4, column: 7, scope: !3)
!7 = !DILocation(line: 5, column: 3, scope: !3)
!8 = distinct !DISubprogram(name: "hash<5>", file: !1, line: 2, type: !4, isDefinition: true, unit: !0)
!9 = !DILocation(line: 4, column: 7, scope: !8)
!10 = !DILocation(line: 5, column: 3, scope: !8)
