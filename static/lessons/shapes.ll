; clang -g -O2 -fno-unroll-loops -S -emit-llvm shapes.c

source_filename = "shapes.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.point = type { i32, i32 }

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define dso_local i32 @distance2(i64 %a.coerce, i64 %b.coerce) local_unnamed_addr #0 !dbg !13 {
entry:
  %a.sroa.0.0.extract.trunc = trunc i64 %a.coerce to i32
  %a.sroa.2.0.extract.shift = lshr i64 %a.coerce, 32
  %a.sroa.2.0.extract.trunc = trunc nuw i64 %a.sroa.2.0.extract.shift to i32
    #dbg_value(i32 %a.sroa.0.0.extract.trunc, !22, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !26)
    #dbg_value(i32 %a.sroa.2.0.extract.trunc, !22, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !26)
  %b.sroa.0.0.extract.trunc = trunc i64 %b.coerce to i32
  %b.sroa.2.0.extract.shift = lshr i64 %b.coerce, 32
  %b.sroa.2.0.extract.trunc = trunc nuw i64 %b.sroa.2.0.extract.shift to i32
    #dbg_value(i32 %b.sroa.0.0.extract.trunc, !23, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !26)
    #dbg_value(i32 %b.sroa.2.0.extract.trunc, !23, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !26)
  %sub = sub nsw i32 %a.sroa.0.0.extract.trunc, %b.sroa.0.0.extract.trunc, !dbg !27
    #dbg_value(i32 %sub, !24, !DIExpression(), !26)
  %sub3 = sub nsw i32 %a.sroa.2.0.extract.trunc, %b.sroa.2.0.extract.trunc, !dbg !28
    #dbg_value(i32 %sub3, !25, !DIExpression(), !26)
    #dbg_value(i32 %sub, !29, !DIExpression(), !34)
  %mul.i = mul nsw i32 %sub, %sub, !dbg !36
    #dbg_value(i32 %sub3, !29, !DIExpression(), !37)
  %mul.i5 = mul nsw i32 %sub3, %sub3, !dbg !39
  %add = add nuw nsw i32 %mul.i5, %mul.i, !dbg !40
  ret i32 %add, !dbg !41
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @nearest(ptr noundef readonly captures(none) %points, i32 noundef %count, i64 %to.coerce) local_unnamed_addr #1 !dbg !42 {
entry:
    #dbg_value(i64 %to.coerce, !50, !DIExpression(), !54)
    #dbg_value(ptr %points, !48, !DIExpression(), !54)
    #dbg_value(i32 %count, !49, !DIExpression(), !54)
    #dbg_value(i32 0, !51, !DIExpression(), !54)
    #dbg_value(i32 1, !52, !DIExpression(), !55)
  %cmp22 = icmp sgt i32 %count, 1, !dbg !56
  br i1 %cmp22, label %for.body.lr.ph, label %for.cond.cleanup, !dbg !58

for.body.lr.ph:                                   ; preds = %entry
  %b.sroa.0.0.extract.trunc.i = trunc i64 %to.coerce to i32
  %b.sroa.2.0.extract.shift.i = lshr i64 %to.coerce, 32
  %b.sroa.2.0.extract.trunc.i = trunc nuw i64 %b.sroa.2.0.extract.shift.i to i32
  %wide.trip.count = zext nneg i32 %count to i64, !dbg !59
  br label %for.body, !dbg !58

for.cond.cleanup:                                 ; preds = %for.body, %entry
  %best.0.lcssa = phi i32 [ 0, %entry ], [ %spec.select, %for.body ], !dbg !54
  ret i32 %best.0.lcssa, !dbg !60

for.body:                                         ; preds = %for.body.lr.ph, %for.body
  %indvars.iv = phi i64 [ 1, %for.body.lr.ph ], [ %indvars.iv.next, %for.body ]
  %best.023 = phi i32 [ 0, %for.body.lr.ph ], [ %spec.select, %for.body ]
    #dbg_value(i64 %indvars.iv, !52, !DIExpression(), !55)
    #dbg_value(i32 %best.023, !51, !DIExpression(), !54)
  %arrayidx = getelementptr inbounds nuw %struct.point, ptr %points, i64 %indvars.iv, !dbg !61
  %0 = load i64, ptr %arrayidx, align 4, !dbg !63
  %a.sroa.0.0.extract.trunc.i = trunc i64 %0 to i32
  %a.sroa.2.0.extract.shift.i = lshr i64 %0, 32
  %a.sroa.2.0.extract.trunc.i = trunc nuw i64 %a.sroa.2.0.extract.shift.i to i32
    #dbg_value(i32 %a.sroa.0.0.extract.trunc.i, !22, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !64)
    #dbg_value(i32 %a.sroa.2.0.extract.trunc.i, !22, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !64)
    #dbg_value(i32 %b.sroa.0.0.extract.trunc.i, !23, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !64)
    #dbg_value(i32 %b.sroa.2.0.extract.trunc.i, !23, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !64)
  %sub.i = sub nsw i32 %a.sroa.0.0.extract.trunc.i, %b.sroa.0.0.extract.trunc.i, !dbg !66
    #dbg_value(i32 %sub.i, !24, !DIExpression(), !64)
  %sub3.i = sub nsw i32 %a.sroa.2.0.extract.trunc.i, %b.sroa.2.0.extract.trunc.i, !dbg !67
    #dbg_value(i32 %sub3.i, !25, !DIExpression(), !64)
    #dbg_value(i32 %sub.i, !29, !DIExpression(), !68)
  %mul.i.i = mul nsw i32 %sub.i, %sub.i, !dbg !70
    #dbg_value(i32 %sub3.i, !29, !DIExpression(), !71)
  %mul.i5.i = mul nsw i32 %sub3.i, %sub3.i, !dbg !73
  %add.i = add nuw nsw i32 %mul.i5.i, %mul.i.i, !dbg !74
  %idxprom1 = zext nneg i32 %best.023 to i64, !dbg !75
  %arrayidx2 = getelementptr inbounds nuw %struct.point, ptr %points, i64 %idxprom1, !dbg !75
  %1 = load i64, ptr %arrayidx2, align 4, !dbg !76
  %a.sroa.0.0.extract.trunc.i11 = trunc i64 %1 to i32
  %a.sroa.2.0.extract.shift.i12 = lshr i64 %1, 32
  %a.sroa.2.0.extract.trunc.i13 = trunc nuw i64 %a.sroa.2.0.extract.shift.i12 to i32
    #dbg_value(i32 %a.sroa.0.0.extract.trunc.i11, !22, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !77)
    #dbg_value(i32 %a.sroa.2.0.extract.trunc.i13, !22, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !77)
    #dbg_value(i32 %b.sroa.0.0.extract.trunc.i, !23, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !77)
    #dbg_value(i32 %b.sroa.2.0.extract.trunc.i, !23, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !77)
  %sub.i17 = sub nsw i32 %a.sroa.0.0.extract.trunc.i11, %b.sroa.0.0.extract.trunc.i, !dbg !79
    #dbg_value(i32 %sub.i17, !24, !DIExpression(), !77)
  %sub3.i18 = sub nsw i32 %a.sroa.2.0.extract.trunc.i13, %b.sroa.2.0.extract.trunc.i, !dbg !80
    #dbg_value(i32 %sub3.i18, !25, !DIExpression(), !77)
    #dbg_value(i32 %sub.i17, !29, !DIExpression(), !81)
  %mul.i.i19 = mul nsw i32 %sub.i17, %sub.i17, !dbg !83
    #dbg_value(i32 %sub3.i18, !29, !DIExpression(), !84)
  %mul.i5.i20 = mul nsw i32 %sub3.i18, %sub3.i18, !dbg !86
  %add.i21 = add nuw nsw i32 %mul.i5.i20, %mul.i.i19, !dbg !87
  %cmp4 = icmp samesign ult i32 %add.i, %add.i21, !dbg !88
  %2 = trunc nuw nsw i64 %indvars.iv to i32, !dbg !89
  %spec.select = select i1 %cmp4, i32 %2, i32 %best.023, !dbg !89
    #dbg_value(i32 %spec.select, !51, !DIExpression(), !54)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !90
    #dbg_value(i64 %indvars.iv.next, !52, !DIExpression(), !55)
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !59
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !91, !llvm.loop !92
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "shapes.c", directory: ".", checksumkind: CSK_MD5, checksum: "661ec528b8cc19810df0aba90f97bdf2")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "distance2", scope: !1, file: !1, line: 5, type: !14, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !21, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{!16, !17, !17}
!16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!17 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !1, line: 1, size: 64, elements: !18)
!18 = !{!19, !20}
!19 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !17, file: !1, line: 1, baseType: !16, size: 32)
!20 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !17, file: !1, line: 1, baseType: !16, size: 32, offset: 32)
!21 = !{!22, !23, !24, !25}
!22 = !DILocalVariable(name: "a", arg: 1, scope: !13, file: !1, line: 5, type: !17)
!23 = !DILocalVariable(name: "b", arg: 2, scope: !13, file: !1, line: 5, type: !17)
!24 = !DILocalVariable(name: "dx", scope: !13, file: !1, line: 6, type: !16)
!25 = !DILocalVariable(name: "dy", scope: !13, file: !1, line: 6, type: !16)
!26 = !DILocation(line: 0, scope: !13)
!27 = !DILocation(line: 6, column: 16, scope: !13, atomGroup: 1, atomRank: 2)
!28 = !DILocation(line: 6, column: 32, scope: !13, atomGroup: 2, atomRank: 2)
!29 = !DILocalVariable(name: "n", arg: 1, scope: !30, file: !1, line: 3, type: !16)
!30 = distinct !DISubprogram(name: "squared", scope: !1, file: !1, line: 3, type: !31, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !33, keyInstructions: true)
!31 = !DISubroutineType(types: !32)
!32 = !{!16, !16}
!33 = !{!29}
!34 = !DILocation(line: 0, scope: !30, inlinedAt: !35)
!35 = distinct !DILocation(line: 7, column: 10, scope: !13)
!36 = !DILocation(line: 3, column: 38, scope: !30, inlinedAt: !35, atomGroup: 1, atomRank: 2)
!37 = !DILocation(line: 0, scope: !30, inlinedAt: !38)
!38 = distinct !DILocation(line: 7, column: 24, scope: !13)
!39 = !DILocation(line: 3, column: 38, scope: !30, inlinedAt: !38, atomGroup: 1, atomRank: 2)
!40 = !DILocation(line: 7, column: 22, scope: !13, atomGroup: 4, atomRank: 2)
!41 = !DILocation(line: 7, column: 3, scope: !13, atomGroup: 4, atomRank: 1)
!42 = distinct !DISubprogram(name: "nearest", scope: !1, file: !1, line: 10, type: !43, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !47, keyInstructions: true)
!43 = !DISubroutineType(types: !44)
!44 = !{!16, !45, !16, !17}
!45 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !46, size: 64)
!46 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !17)
!47 = !{!48, !49, !50, !51, !52}
!48 = !DILocalVariable(name: "points", arg: 1, scope: !42, file: !1, line: 10, type: !45)
!49 = !DILocalVariable(name: "count", arg: 2, scope: !42, file: !1, line: 10, type: !16)
!50 = !DILocalVariable(name: "to", arg: 3, scope: !42, file: !1, line: 10, type: !17)
!51 = !DILocalVariable(name: "best", scope: !42, file: !1, line: 11, type: !16)
!52 = !DILocalVariable(name: "i", scope: !53, file: !1, line: 12, type: !16)
!53 = distinct !DILexicalBlock(scope: !42, file: !1, line: 12, column: 3)
!54 = !DILocation(line: 0, scope: !42)
!55 = !DILocation(line: 0, scope: !53)
!56 = !DILocation(line: 12, column: 21, scope: !57, atomGroup: 11, atomRank: 1)
!57 = distinct !DILexicalBlock(scope: !53, file: !1, line: 12, column: 3)
!58 = !DILocation(line: 12, column: 3, scope: !53, atomGroup: 12, atomRank: 1)
!59 = !DILocation(line: 12, column: 21, scope: !57, atomGroup: 3, atomRank: 1)
!60 = !DILocation(line: 15, column: 3, scope: !42, atomGroup: 10, atomRank: 1)
!61 = !DILocation(line: 13, column: 19, scope: !62)
!62 = distinct !DILexicalBlock(scope: !57, file: !1, line: 13, column: 9)
!63 = !DILocation(line: 13, column: 9, scope: !62)
!64 = !DILocation(line: 0, scope: !13, inlinedAt: !65)
!65 = distinct !DILocation(line: 13, column: 9, scope: !62)
!66 = !DILocation(line: 6, column: 16, scope: !13, inlinedAt: !65, atomGroup: 1, atomRank: 2)
!67 = !DILocation(line: 6, column: 32, scope: !13, inlinedAt: !65, atomGroup: 2, atomRank: 2)
!68 = !DILocation(line: 0, scope: !30, inlinedAt: !69)
!69 = distinct !DILocation(line: 7, column: 10, scope: !13, inlinedAt: !65)
!70 = !DILocation(line: 3, column: 38, scope: !30, inlinedAt: !69, atomGroup: 1, atomRank: 2)
!71 = !DILocation(line: 0, scope: !30, inlinedAt: !72)
!72 = distinct !DILocation(line: 7, column: 24, scope: !13, inlinedAt: !65)
!73 = !DILocation(line: 3, column: 38, scope: !30, inlinedAt: !72, atomGroup: 1, atomRank: 2)
!74 = !DILocation(line: 7, column: 22, scope: !13, inlinedAt: !65, atomGroup: 4, atomRank: 2)
!75 = !DILocation(line: 13, column: 46, scope: !62)
!76 = !DILocation(line: 13, column: 36, scope: !62)
!77 = !DILocation(line: 0, scope: !13, inlinedAt: !78)
!78 = distinct !DILocation(line: 13, column: 36, scope: !62)
!79 = !DILocation(line: 6, column: 16, scope: !13, inlinedAt: !78, atomGroup: 1, atomRank: 2)
!80 = !DILocation(line: 6, column: 32, scope: !13, inlinedAt: !78, atomGroup: 2, atomRank: 2)
!81 = !DILocation(line: 0, scope: !30, inlinedAt: !82)
!82 = distinct !DILocation(line: 7, column: 10, scope: !13, inlinedAt: !78)
!83 = !DILocation(line: 3, column: 38, scope: !30, inlinedAt: !82, atomGroup: 1, atomRank: 2)
!84 = !DILocation(line: 0, scope: !30, inlinedAt: !85)
!85 = distinct !DILocation(line: 7, column: 24, scope: !13, inlinedAt: !78)
!86 = !DILocation(line: 3, column: 38, scope: !30, inlinedAt: !85, atomGroup: 1, atomRank: 2)
!87 = !DILocation(line: 7, column: 22, scope: !13, inlinedAt: !78, atomGroup: 4, atomRank: 2)
!88 = !DILocation(line: 13, column: 34, scope: !62, atomGroup: 5, atomRank: 2)
!89 = !DILocation(line: 13, column: 34, scope: !62, atomGroup: 5, atomRank: 1)
!90 = !DILocation(line: 12, column: 31, scope: !57, atomGroup: 7, atomRank: 2)
!91 = !DILocation(line: 12, column: 3, scope: !53, atomGroup: 4, atomRank: 1)
!92 = distinct !{!92, !93, !94, !95, !96}
!93 = !DILocation(line: 12, column: 3, scope: !53)
!94 = !DILocation(line: 14, column: 14, scope: !53)
!95 = !{!"llvm.loop.mustprogress"}
!96 = !{!"llvm.loop.unroll.disable"}
