; One module with the harder cases of `deadargelim`, and with every kind of debug info that
; `strip-debug` removes. The `whole.*.recorded` files have what LLVM 22 made of it.

%pair = type { i32, i32 }

@sink = global i32 0, !dbg !20

declare i32 @personality(...)

define internal i32 @ping(i32 %count, i32 %passed_around) {
entry:
  %done = icmp eq i32 %count, 0
  br i1 %done, label %end, label %again
again:
  %less = sub i32 %count, 1
  %result = call i32 @pong(i32 %less, i32 %passed_around)
  ret i32 %result
end:
  ret i32 %passed_around
}

define internal i32 @pong(i32 %count, i32 %passed_around) {
  %result = call i32 @ping(i32 %count, i32 %passed_around)
  ret i32 %result
}

define internal %pair @make(i32 %used, i32 %unused) {
  %half = insertvalue %pair poison, i32 %unused, 0
  %whole = insertvalue %pair %half, i32 %used, 1
  ret %pair %whole
}

define internal noundef nonnull ptr @allocate(i32 noundef %dead, i64 %size) allocsize(1) {
  store i64 %size, ptr @sink, align 8
  ret ptr @sink
}

define internal ptr @identity(ptr returned %p, i32 %dead) {
  store i32 0, ptr %p, align 4
  ret ptr %p
}

define internal void @forward(i32 %a) {
  musttail call void @receive(i32 %a)
  ret void
}

define internal void @receive(i32 noundef %a) {
  ret void
}

define internal i32 @variadic(i32 %a, ...) {
  ret i32 %a
}

define linkonce_odr void @replaceable(i32 %unused) {
  ret void
}

define void @copies(ptr byval(i32) %copy, ptr dereferenceable(4) %unused) {
  ret void
}

define internal void @named_by_metadata(i32 %dead) {
  ret void
}

define i32 @main(i32 %n) personality ptr @personality !dbg !3 {
entry:
  %slot = alloca i32, align 4, !DIAssignID !11
    #dbg_assign(i32 poison, !10, !DIExpression(), !11, ptr %slot, !DIExpression(), !9)
  %ignored = call i32 @ping(i32 %n, i32 1), !dbg !9
  %memory = call noundef nonnull ptr @allocate(i32 noundef 1, i64 8) allocsize(1), !dbg !9, !heapallocsite !5
  %same = call ptr @identity(ptr returned %slot, i32 2), !dbg !9
  call void @forward(i32 %n), !dbg !9
  %first = call i32 (i32, ...) @variadic(i32 1, ptr nonnull @sink), !dbg !9
    #dbg_value(i32 %first, !10, !DIExpression(), !9)
  call void @replaceable(i32 %n), !dbg !9
  call void @copies(ptr byval(i32) %slot, ptr dereferenceable(4) %slot), !dbg !9
    #dbg_value(ptr @named_by_metadata, !10, !DIExpression(), !9)
  %made = invoke %pair @make(i32 %n, i32 3) to label %loop unwind label %pad, !dbg !9
loop:
  %before = phi i32 [ 0, %entry ], [ %second, %loop ], [ %second, %back ]
  %second = extractvalue %pair %made, 1
  %again = icmp ne i32 %second, %before
  br i1 %again, label %loop, label %back, !llvm.loop !12
back:
  br i1 %again, label %loop, label %end, !llvm.loop !14
end:
  ret i32 %second, !dbg !9
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!functions = !{!15}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, globals: !{!20})
!1 = !DIFile(filename: "whole.cpp", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 4, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{!5, !6})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "pair", file: !1, line: 1, size: 64, identifier: "_ZTS4pair")
!9 = !DILocation(line: 5, scope: !3)
!10 = !DILocalVariable(name: "u", scope: !3, file: !1, type: !5)
!11 = distinct !DIAssignID()
!12 = distinct !{!12, !9, !13}
!13 = !{!"llvm.loop.mustprogress"}
!14 = distinct !{!14, !9}
!15 = !{ptr @named_by_metadata, ptr @main}
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "sink", linkageName: "_Z4sink", scope: !0, file: !1, line: 2, type: !5)
