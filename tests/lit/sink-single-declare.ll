; Once `%x` is folded to a cast of `%slot`, `%point` has one use and sinks. Its `dbg.declare` must
; stay single. LLVM 9 doubled it: try `--llvm 9`.
; RUN: opt -S -instcombine %s | FileCheck %s

; CHECK: entry:
; CHECK: call void @llvm.dbg.declare(metadata i64* %slot,
; CHECK: %x = bitcast i64* %slot to i32*
; CHECK: set:
; CHECK-NEXT: %point = bitcast
; CHECK-NOT: call void @llvm.dbg.declare

%point = type { i32, i32 }

define void @place(i1 %wanted) !dbg !3 {
entry:
  %slot = alloca i64, align 8
  %point = bitcast i64* %slot to %point*
  call void @llvm.dbg.declare(metadata %point* %point, metadata !6, metadata !DIExpression()), !dbg !7
  call void @llvm.dbg.value(metadata %point* %point, metadata !8, metadata !DIExpression()), !dbg !7
  %x = getelementptr inbounds %point, %point* %point, i64 0, i32 0
  call void @fill(i32* %x), !dbg !7
  br i1 %wanted, label %set, label %done

set:
  %y = getelementptr inbounds %point, %point* %point, i64 0, i32 1
  call void @fill(i32* %y), !dbg !7
  br label %done

done:
  ret void
}

declare void @fill(i32*)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "place.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "place", scope: !1, file: !1, line: 2, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !1, line: 1, size: 64)
!6 = !DILocalVariable(name: "point", scope: !3, file: !1, line: 3, type: !5)
!7 = !DILocation(line: 3, scope: !3)
!8 = !DILocalVariable(name: "address", scope: !3, file: !1, line: 4, type: !9)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
