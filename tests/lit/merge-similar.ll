; Two functions that differ in one of six instructions, which makes them 83% alike. The merged one
; takes over the first one's subprogram: try `--llvm 12 --without extracting-functions`.
; RUN: opt -S -mergesimilarfunc -mergesimilarfunc-diff-min-insts=5 %s | FileCheck %s
; RUN: opt -S -mergesimilarfunc -mergesimilarfunc-diff-min-insts=5 -mergesimilarfunc-min-similarity=83 %s | FileCheck %s
; RUN: opt -S -mergesimilarfunc -mergesimilarfunc-diff-min-insts=5 -mergesimilarfunc-min-similarity=84 %s | FileCheck %s --check-prefix=APART
; RUN: opt -S -mergesimilarfunc -mergesimilarfunc-diff-min-insts=5 -mergesimilarfunc-max-diff=0 %s | FileCheck %s --check-prefix=APART
; RUN: opt -S -mergesimilarfunc -mergesimilarfunc-diff-min-insts=5 -mergesimilarfunc-level=none %s | FileCheck %s --check-prefix=APART
; RUN: opt -S -mergesimilarfunc -mergesimilarfunc-diff-min-insts=6 %s | FileCheck %s --check-prefix=APART

; APART-NOT: define {{.*}}__merged

; CHECK: define i32 @count_up(i32* %counter, i32 %step) #0 {
; CHECK-NEXT: tail call i32 @count_up__merged(i32* %counter, i32 %step, i32 0)

; CHECK: define internal i32 @count_up__merged(i32* %counter, i32 %step, i32 %__merge_arg) #0 !dbg [[UP:![0-9]+]]
; CHECK: switch i32 %__merge_arg, label %merge.case [
; CHECK-NEXT: i32 1, label %merge.case1
; CHECK: %new = add i32 %old, %double, !dbg [[SITE:![0-9]+]]
; CHECK: [[OTHER:%[0-9]+]] = sub i32 %old, %double, !dbg [[INLINED:![0-9]+]]
; CHECK: [[JOINED:%[0-9]+]] = phi i32 [ %new, %merge.case ], [ [[OTHER]], %merge.case1 ]
; CHECK-NEXT: @llvm.dbg.value(metadata i32 [[JOINED]],

; CHECK: define i32 @count_down(i32* %counter, i32 %step) #0 {
; CHECK-NEXT: tail call i32 @count_up__merged(i32* %counter, i32 %step, i32 1)

; CHECK: [[UP]] = distinct !DISubprogram(name: "count_up"
; CHECK: [[INLINED]] = !DILocation(line: 7, scope: {{![0-9]+}}, inlinedAt: [[SITE]])

define i32 @count_up(i32* %counter, i32 %step) optsize !dbg !3 {
  %old = load i32, i32* %counter
  %double = shl i32 %step, 1
  %new = add i32 %old, %double, !dbg !7
  call void @llvm.dbg.value(metadata i32 %new, metadata !6, metadata !DIExpression()), !dbg !7
  store i32 %new, i32* %counter
  %low = and i32 %new, 255
  ret i32 %low
}

define i32 @count_down(i32* %counter, i32 %step) optsize !dbg !8 {
  %old = load i32, i32* %counter
  %double = shl i32 %step, 1
  %new = sub i32 %old, %double, !dbg !9
  store i32 %new, i32* %counter
  %low = and i32 %new, 255
  ret i32 %low
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "count.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "count_up", scope: !1, file: !1, line: 1, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !{!5})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "new", scope: !3, file: !1, line: 2, type: !5)
!7 = !DILocation(line: 2, scope: !3)
!8 = distinct !DISubprogram(name: "count_down", scope: !1, file: !1, line: 6, type: !4, isDefinition: true, unit: !0)
!9 = !DILocation(line: 7, scope: !8)
