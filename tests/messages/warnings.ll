; What LLVM's verifier lets through: the warnings, and near cases that are sound. The lines above
; the first case are added to the end of each.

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

; case: repeated declare
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_declare(ptr %p, !5, !DIExpression(), !7)
  #dbg_declare(ptr %p, !5, !DIExpression(), !7)
  ret void
}

; case: sound: declares of two fragments, and one that lost its address
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_declare(ptr %p, !5, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !7)
  #dbg_declare(ptr %p, !5, !DIExpression(DW_OP_LLVM_fragment, 16, 16), !7)
  #dbg_declare(ptr poison, !5, !DIExpression(DW_OP_LLVM_fragment, 16, 16), !7)
  ret void
}

; case: sound: declares at two call sites
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_declare(ptr %p, !10, !DIExpression(), !DILocation(scope: !4, inlinedAt: !11))
  #dbg_declare(ptr %p, !10, !DIExpression(), !DILocation(scope: !4, inlinedAt: !12))
  ret void
}
!10 = !DILocalVariable(name: "y", arg: 1, scope: !4)
!11 = distinct !DILocation(scope: !3)
!12 = distinct !DILocation(scope: !3)

; case: conflicting variables
!nodes = !{!10}
!10 = !{!11, !12}
!11 = !DILocalVariable(name: "y", scope: !3, type: !13)
!12 = !DILocalVariable(name: "y", scope: !3, type: !14)
!13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S")
!14 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S")

; case: sound: the two variables of a match guard
!nodes = !{!10}
!10 = !{!11, !12}
!11 = !DILocalVariable(name: "y", scope: !3, type: !6)
!12 = !DILocalVariable(name: "y", scope: !3, type: !13)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&int", baseType: !6)

; case: declare of a loaded pointer
define void @f(i32 %x, ptr %p) !dbg !3 {
  %heap = load ptr, ptr %p
  %field = getelementptr i8, ptr %heap, i64 4
  #dbg_declare(ptr %field, !5, !DIExpression(), !7)
  ret void
}

; case: sound: declare inside a stack slot
define void @f(i32 %x, ptr %p) !dbg !3 {
  %slot = alloca i64
  %field = getelementptr i8, ptr %slot, i64 4
  #dbg_declare(ptr %field, !5, !DIExpression(), !7)
  ret void
}

; case: sound: declare inside a coroutine frame
define void @f(i32 %x, ptr %p) !dbg !3 {
  %frame = call ptr %p()
  #dbg_declare(ptr %frame, !5, !DIExpression(DW_OP_plus_uconst, 16), !7)
  #dbg_declare(ptr %frame, !10, !DIExpression(), !7)
  ret void
}
!10 = !DILocalVariable(name: "__coro_frame", scope: !3)

; case: use before the definition
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(i32 %a, !5, !DIExpression(), !7)
  %a = add i32 %x, 1
  ret void
}

; case: record in another subprogram
define void @f(i32 %x, ptr %p) !dbg !3 {
  #dbg_value(i32 %x, !10, !DIExpression(), !8)
  ret void
}
!10 = !DILocalVariable(name: "y", scope: !4)

; case: sound: any use in an unreachable block
define void @f(i32 %x, ptr %p) {
  ret void
dead:
  %a = add i32 %a, 1
  ret void
}

; case: sound: result of an invoke on its own edge
define i32 @f(ptr %p) personality ptr @f {
  %a = invoke i32 %p() to label %join unwind label %pad
pad:
  %e = landingpad i8 cleanup
  br label %join
join:
  %b = phi i32 [ %a, %0 ], [ 0, %pad ]
  ret i32 %b
}

; case: sound: flags with the values that they need
declare void @f()
!llvm.module.flags = !{!10, !11, !12}
!10 = !{i32 3, !"x", !{!"y", i32 1}}
!11 = !{i32 8, !"y", i32 1}
!12 = !{i32 5, !"CG Profile", !{!{ptr @f, null, i64 3}}}

; case: sound: call without a location of a function that can be replaced
define void @f() !dbg !3 {
  call void @g()
  ret void
}
define void @g() !dbg !4 {
  ret void
}
!llvm.module.flags = !{!10}
!10 = !{i32 1, !"SemanticInterposition", i32 1}

; case: sound: assign ID that no instruction has, as an argument
define void @f(ptr %p) !dbg !3 {
  call void @llvm.other(metadata !10)
  ret void
}
declare void @llvm.other(metadata)
!10 = distinct !DIAssignID()

; case: method without a declaration in a type with an identifier
!nodes = !{!10}
!10 = distinct !DISubprogram(name: "read", scope: !11, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DICompositeType(tag: DW_TAG_structure_type, name: "Meter", identifier: "Meter")
