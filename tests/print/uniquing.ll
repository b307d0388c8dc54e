; LLVM 22. Fields that uniquing does not compare, and those of a label that printing leaves out.

!nodes = !{!0, !1, !2, !3, !4, !5, !6, !7}
!0 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", enumKind: DW_APPLE_ENUM_KIND_Open)
!1 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", enumKind: DW_APPLE_ENUM_KIND_Closed)
!2 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e")
!3 = !DIFixedPointType(name: "f", encoding: DW_ATE_unsigned_fixed, kind: Binary, factor: 2)
!4 = !DIFixedPointType(name: "f", encoding: DW_ATE_signed_fixed, kind: Binary, factor: 2)
!5 = !DIFixedPointType(name: "f", encoding: DW_ATE_signed_fixed, kind: Binary, factor: 3)
!6 = !DILabel(scope: !8, name: "l", file: null, line: 0)
!7 = !DILabel(scope: !8, name: "", file: null, line: 0, column: 3)
!8 = !DISubprogram(name: "f", spFlags: 0)

!llvm.module.flags = !{!9}
!9 = !{i32 2, !"Debug Info Version", i32 3}
