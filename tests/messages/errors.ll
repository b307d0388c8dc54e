; The verifier's errors. The lines above the first case are added to the end of each.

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

; case: jump to the entry
define void @f() {
entry:
  br label %entry
}

; case: late phi
define void @f(i32 %x, ptr %p) {
  br label %next
next:
  %a = add i32 %x, 1
  %b = phi i32 [ 0, %0 ]
  ret void
}

; case: phi without an edge
define void @f(i32 %x, ptr %p) {
  br i1 true, label %next, label %next
next:
  %a = phi i32 [ 0, %0 ]
  ret void
}

; case: phi with two values
define void @f(i32 %x, ptr %p) {
  br i1 true, label %next, label %next
next:
  %a = phi i32 [ 0, %0 ], [ 1, %0 ]
  ret void
}

; case: phi before its value
define void @f(i32 %x, ptr %p) {
  br label %next
next:
  %a = phi i32 [ %b, %0 ]
  %b = add i32 %x, 1
  ret void
}

; case: use on another path
define void @f(i32 %x, ptr %p) {
  br i1 true, label %left, label %join
left:
  %1 = add i32 %x, 1
  br label %join
join:
  %b = add i32 %1, 1
  ret void
}

; case: use of itself
define void @f(i32 %x, ptr %p) {
  %a = add i32 %a, 1
  ret void
}

; case: result of an invoke that threw
define i32 @f(ptr %p) personality ptr @f {
  %a = invoke i32 %p() to label %join unwind label %pad
pad:
  %e = landingpad i8 cleanup
  br label %join
join:
  ret i32 %a
}

; case: ill-formed module flag
!llvm.module.flags = !{!10}
!10 = !{i32 9, !"a", i32 0}

; case: repeated module flag
!llvm.module.flags = !{!2}

; case: shared subprogram
define void @f() !dbg !3 {
  ret void
}
define void @g() !dbg !3 {
  ret void
}

; case: two subprograms
define void @f() !dbg !3 !dbg !4 {
  ret void
}

; case: no subprogram
define void @f() !dbg !1 {
  ret void
}

; case: uniqued subprogram on a body
define void @f() !dbg !DISubprogram(spFlags: 0) {
  ret void
}

; case: distinct subprogram on a declaration
declare !dbg !3 void @f()

; case: no variable on a global
@g = global i8 0, !dbg !6

; case: no location on an instruction
define void @f(i32 %x, ptr %p) !dbg !3 {
  store i32 %x, ptr %p, !dbg !3
  ret void
}

; case: wrong subprogram, told once
define void @f(i32 %x, ptr %p) !dbg !3 {
  store i32 %x, ptr %p, !dbg !8
  store i32 %x, ptr %p, !dbg !8
  ret void
}

; case: wrong subprogram in a loop ID
define void @f(i32 %x, ptr %p) !dbg !3 {
  br label %next, !llvm.loop !10
next:
  ret void
}
!10 = distinct !{!10, !8}

; case: location in other metadata
define void @f(i32 %x, ptr %p) !dbg !3 {
  store i32 %x, ptr %p, !note !10
  ret void
}
!10 = !{!8}

; case: atom without key instructions
define void @f(i32 %x, ptr %p) !dbg !3 {
  store i32 %x, ptr %p, !dbg !10
  ret void
}
!10 = !DILocation(scope: !3, atomGroup: 1, atomRank: 1)

; case: call without a location
define void @f(i32 %x, ptr %p) !dbg !3 {
  call void @f(i32 %x, ptr %p)
  ret void
}

; case: intrinsic without a location
define void @f(i32 %x, ptr %p) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %x, metadata !5, metadata !DIExpression())
  ret void
}
declare void @llvm.dbg.value(metadata, metadata, metadata)

; case: variable of another subprogram
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(i32 %x, !10, !DIExpression(), !7)
  ret void
}
!10 = !DILocalVariable(name: "y", scope: !4)

; case: label of another subprogram
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_label(!10, !7)
  ret void
}
!10 = !DILabel(scope: !4, name: "l", file: !1, line: 1)

; case: conflicting arguments
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(), !7)
  #dbg_value(i32 %x, !10, !DIExpression(), !7)
  ret void
}
!10 = !DILocalVariable(name: "y", arg: 1, scope: !3)

; case: no variable in a record
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(i32 %x, !6, !DIExpression(), !7)
  ret void
}

; case: no value in a record
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(!6, !5, !DIExpression(), !7)
  ret void
}

; case: declare of a float
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_declare(float 1.0, !5, !DIExpression(), !7)
  ret void
}

; case: invalid expression
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(DW_OP_stack_value, DW_OP_deref), !7)
  ret void
}

; case: entry value
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(DW_OP_LLVM_entry_value, 1), !7)
  ret void
}

; case: fragment outside its variable
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(i32 %x, !5, !DIExpression(DW_OP_LLVM_fragment, 16, 32), !7)
  ret void
}

; case: fragment of a whole global, through a typedef
@g = global i32 0, !dbg !10
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression(DW_OP_LLVM_fragment, 0, 32))
!11 = distinct !DIGlobalVariable(name: "g", type: !DIDerivedType(tag: DW_TAG_typedef, baseType: !6))

; case: assign ID on a load
define void @f(i32 %x, ptr %p) !dbg !3 {
  %a = load i8, ptr %p, !DIAssignID !10
  ret void
}
!10 = distinct !DIAssignID()

; case: assign ID in two functions
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_assign(i32 %x, !5, !DIExpression(), !10, ptr %p, !DIExpression(), !7)
  ret void
}
define void @g(ptr %p) {
  store i8 0, ptr %p, !DIAssignID !10
  ret void
}
!10 = distinct !DIAssignID()

; case: unlisted unit
!nodes = !{!10}
!10 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)

; case: no unit in the list
!llvm.dbg.cu = !{!1}

; case: list from before LLVM 3.9
!llvm.dbg.sp = !{!3}

; case: unit without a file name
!llvm.dbg.cu = !{!10}
!10 = distinct !DICompileUnit(language: DW_LANG_C99, file: !DIFile(filename: "", directory: "/"))

; case: member of a list
!llvm.dbg.cu = !{!10}
!10 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, retainedTypes: !{!3})

; case: list that is no tuple
!nodes = !{!10}
!10 = !DISubroutineType(types: !6)

; case: scope of a variable
!nodes = !{!10}
!10 = !DILocalVariable(name: "y", scope: !1)

; case: string for a type
!nodes = !{!10}
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !"int")

; case: scope that is a declaration
!nodes = !{!10}
!10 = !DILocation(scope: !11)
!11 = !DISubprogram(spFlags: 0)

; case: column without a line
!nodes = !{!10}
!10 = distinct !DILexicalBlock(scope: !3, column: 1)

; case: definition without a unit
!nodes = !{!10}
!10 = distinct !DISubprogram(spFlags: DISPFlagDefinition)

; case: declaration with a definition's fields
!nodes = !{!10}
!10 = !DISubprogram(spFlags: 0, flags: DIFlagAllCallsDescribed, unit: !0)

; case: declaration that is a definition
!nodes = !{!10}
!10 = distinct !DISubprogram(spFlags: DISPFlagDefinition, unit: !0, declaration: !3)

; case: retained variable of another
!nodes = !{!10}
!10 = distinct !DISubprogram(spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!5})

; case: retained import of a unit
!nodes = !{!10}
!10 = distinct !DISubprogram(spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!11})
!11 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0)

; case: checksum
!nodes = !{!10}
!10 = !DIFile(filename: "a", directory: "", checksumkind: CSK_SHA1, checksum: "00")

; case: global without a type
!nodes = !{!10}
!10 = distinct !DIGlobalVariable(name: "g")

; case: tag
!nodes = !{!10}
!10 = !DIBasicType(tag: DW_TAG_member)

; case: macro type
!nodes = !{!10}
!10 = !DIMacro(type: DW_MACINFO_start_file, name: "N")

; case: field of another tag
!nodes = !{!10}
!10 = !DICompositeType(tag: DW_TAG_union_type, rank: 1)

; case: array without a base
!nodes = !{!10}
!10 = !DICompositeType(tag: DW_TAG_array_type)

; case: vector without a subrange
!nodes = !{!10}
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, flags: DIFlagVector, elements: !{})

; case: retired flag
!nodes = !{!10}
!10 = !DICompositeType(tag: DW_TAG_union_type, flags: DIFlagReservedBit4)

; case: both kinds of reference
!nodes = !{!10}
!10 = !DISubroutineType(types: null, flags: DIFlagLValueReference | DIFlagRValueReference)

; case: both ways of passing
!nodes = !{!10}
!10 = !DICompositeType(tag: DW_TAG_union_type, flags: DIFlagTypePassByValue | DIFlagTypePassByReference)

; case: extra data of a member
!nodes = !{!10}
!10 = !DIDerivedType(tag: DW_TAG_member, baseType: !6, extraData: !1)

; case: set of floats
!nodes = !{!10}
!10 = !DIDerivedType(tag: DW_TAG_set_type, baseType: !11)
!11 = !DIBasicType(encoding: DW_ATE_float)

; case: count and upper bound
!nodes = !{!10}
!10 = !DISubrange(count: 1, upperBound: 1)

; case: generic subrange without a stride
!nodes = !{!10}
!10 = !DIGenericSubrange(count: 1, lowerBound: 0)

; case: factor of a rational
!nodes = !{!10}
!10 = !DIFixedPointType(encoding: DW_ATE_signed_fixed, kind: Rational, factor: 2)

; case: flag that appends a number
!llvm.module.flags = !{!10}
!10 = !{i32 5, !"x", i32 1}

; case: maximum of a string
!llvm.module.flags = !{!10}
!10 = !{i32 7, !"Dwarf Version", !"x"}

; case: negative minimum
!llvm.module.flags = !{!10}
!10 = !{i32 8, !"x", i32 -1}

; case: flag that requires a number
!llvm.module.flags = !{!10}
!10 = !{i32 3, !"x", i32 1}

; case: required flag is missing
!llvm.module.flags = !{!10}
!10 = !{i32 3, !"x", !{!"y", i32 1}}

; case: required flag has another value
!llvm.module.flags = !{!10, !11}
!10 = !{i32 3, !"x", !{!"y", i32 1}}
!11 = !{i32 1, !"y", i32 2}

; case: width of a character is a string
!llvm.module.flags = !{!10}
!10 = !{i32 1, !"wchar_size", !"4"}

; case: call graph without counts
!llvm.module.flags = !{!10}
!10 = !{i32 5, !"CG Profile", !{!{null, null}}}

; case: half of a pair of flags
!llvm.module.flags = !{!10}
!10 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 1}

; case: generic node without a tag
!nodes = !{!10}
!10 = !GenericDINode(tag: 0)

; case: subprogram of an ifunc
@i = ifunc void (), ptr @r, !dbg !4
define ptr @r() {
  ret ptr null
}

; case: assign ID as an argument
define void @f(ptr %p) !dbg !3 {
  call void @llvm.other(metadata !10)
  store i32 0, ptr %p, !DIAssignID !10
  ret void
}
declare void @llvm.other(metadata)
!10 = distinct !DIAssignID()
