; RUN: opt -S -instcombine %s | FileCheck %s
; CHECK: call void @llvm.dbg.declare
; CHECK-NOT: call void @llvm.dbg.declare

source_filename = "send.c"

%pair = type { i32, i32 }

define void @send(i1 %ready) !dbg !3 {
entry:
  %slot = alloca i64, align 8
  %p = bitcast i64* %slot to %pair*
  call void @llvm.dbg.declare(metadata %pair* %p, metadata !6, metadata !DIExpression()), !dbg !8
  call void @fill(i64* nonnull %slot), !dbg !8
  br i1 %ready, label %then, label %done, !dbg !9

then:
  call void @post(%pair* nonnull %p), !dbg !9
  br label %done, !dbg !9

done:
  ret void, !dbg !9
}

declare void @fill(i64*)
declare void @post(%pair*)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "send.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "send", file: !1, line: 1, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{null}
!6 = !DILocalVariable(name: "p", scope: !3, file: !1, line: 2, type: !7)
!7 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 64)
!8 = !DILocation(line: 2, column: 15, scope: !3)
!9 = !DILocation(line: 3, column: 3, scope: !3)
