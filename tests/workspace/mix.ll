; C++ with a function from a system header, an inlined call, and a `main` that is not first.
define linkonce_odr i32 @_ZNSt3__16vectorIiNS_9allocatorIiEEE2atEm(ptr %this, i64 %n) !dbg !10 {
  ret i32 0, !dbg !11
}

define i32 @_ZN3geo3mixEii(i32 %a, i32 %b) !dbg !20 {
    #dbg_value(i32 %a, !21, !DIExpression(), !22)
  %sum = add i32 %a, %b, !dbg !22
    #dbg_value(i32 %sum, !31, !DIExpression(), !32)
  %sq = mul i32 %sum, %sum, !dbg !32
  %at = load i32, ptr null, !dbg !12
  ret i32 %sq
}

define i32 @main() !dbg !40 {
  %r = call i32 @_ZN3geo3mixEii(i32 1, i32 2), !dbg !41
  ret i32 %r, !dbg !42
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "mix.cpp", directory: "/home/me")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIFile(filename: "/usr/include/c++/v1/vector", directory: "")
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DINamespace(name: "std", scope: null)
!6 = !DINamespace(name: "__1", scope: !5, exportSymbols: true)
!7 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "vector<int, std::__1::allocator<int> >", scope: !6, file: !3)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, flags: DIFlagArtificial | DIFlagObjectPointer)
!9 = !DISubroutineType(types: !{!4, !8, !13})
!10 = distinct !DISubprogram(name: "at", linkageName: "_ZNSt3__16vectorIiNS_9allocatorIiEEE2atEm", scope: !7, file: !3, line: 900, type: !9, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 901, column: 5, scope: !10)
!12 = !DILocation(line: 901, column: 5, scope: !10, inlinedAt: !32)
!13 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!18 = !DINamespace(name: "geo", scope: null)
!19 = !DISubroutineType(types: !{!4, !4, !4})
!20 = distinct !DISubprogram(name: "mix", linkageName: "_ZN3geo3mixEii", scope: !18, file: !1, line: 3, type: !19, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !23)
!21 = !DILocalVariable(name: "a", arg: 1, scope: !20, file: !1, line: 3, type: !4)
!22 = !DILocation(line: 4, column: 22, scope: !20)
!23 = !{!21}
!30 = distinct !DISubprogram(name: "square", scope: !1, file: !1, line: 1, type: !19, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocalVariable(name: "x", arg: 1, scope: !30, file: !1, line: 1, type: !4)
!32 = !DILocation(line: 1, column: 36, scope: !30, inlinedAt: !33)
!33 = distinct !DILocation(line: 4, column: 13, scope: !20)
!40 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 7, type: !19, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocation(line: 8, column: 10, scope: !40)
!42 = !DILocation(line: 0, scope: !40)
