; ModuleID = '<stdin>'
source_filename = "loops.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local void @four() #0 !dbg !8 {
    #dbg_value(i32 0, !12, !DIExpression(), !15)
  br label %1, !dbg !16

1:                                                ; preds = %0
    #dbg_value(i32 0, !12, !DIExpression(), !15)
  call void @emit(i32 noundef 0), !dbg !17
    #dbg_value(i32 1, !12, !DIExpression(), !15)
  call void @emit(i32 noundef 1), !dbg !17
    #dbg_value(i32 2, !12, !DIExpression(), !15)
  call void @emit(i32 noundef 2), !dbg !17
    #dbg_value(i32 3, !12, !DIExpression(), !15)
  call void @emit(i32 noundef 3), !dbg !17
    #dbg_value(i32 4, !12, !DIExpression(), !15)
  ret void, !dbg !19
}

declare !dbg !20 void @emit(i32 noundef) #1

; Function Attrs: nounwind uwtable
define dso_local void @grid() #0 !dbg !23 {
    #dbg_value(i32 0, !25, !DIExpression(), !31)
  br label %1, !dbg !32

1:                                                ; preds = %0
    #dbg_value(i32 0, !25, !DIExpression(), !31)
  call void @emit(i32 noundef 0), !dbg !33
    #dbg_value(i32 0, !27, !DIExpression(), !34)
  br label %2, !dbg !35

2:                                                ; preds = %1
    #dbg_value(i32 0, !27, !DIExpression(), !34)
  call void @emit(i32 noundef 0), !dbg !36
    #dbg_value(i32 1, !27, !DIExpression(), !34)
  call void @emit(i32 noundef 1), !dbg !36
    #dbg_value(i32 2, !27, !DIExpression(), !34)
  call void @emit(i32 noundef 2), !dbg !36
    #dbg_value(i32 3, !27, !DIExpression(), !34)
    #dbg_value(i32 1, !25, !DIExpression(), !31)
  call void @emit(i32 noundef -1), !dbg !33
    #dbg_value(i32 0, !27, !DIExpression(), !34)
  br label %3, !dbg !38

3:                                                ; preds = %2
    #dbg_value(i32 0, !27, !DIExpression(), !34)
  call void @emit(i32 noundef 0), !dbg !36
    #dbg_value(i32 1, !27, !DIExpression(), !34)
  call void @emit(i32 noundef 1), !dbg !36
    #dbg_value(i32 2, !27, !DIExpression(), !34)
  call void @emit(i32 noundef 2), !dbg !36
    #dbg_value(i32 3, !27, !DIExpression(), !34)
    #dbg_value(i32 2, !25, !DIExpression(), !31)
  ret void, !dbg !39
}

; Function Attrs: nounwind uwtable
define dso_local void @fill(ptr noundef %0, i32 noundef %1, i32 noundef %2, i32 noundef %3) #0 !dbg !40 {
    #dbg_value(ptr %0, !45, !DIExpression(), !51)
    #dbg_value(i32 %1, !46, !DIExpression(), !51)
    #dbg_value(i32 %2, !47, !DIExpression(), !51)
    #dbg_value(i32 %3, !48, !DIExpression(), !51)
    #dbg_value(i32 0, !49, !DIExpression(), !52)
  %5 = icmp slt i32 0, %1, !dbg !53
  br i1 %5, label %.lr.ph.preheader, label %._crit_edge, !dbg !55

.lr.ph.preheader:                                 ; preds = %4
  %6 = add i32 %1, -1, !dbg !56
  %xtraiter = and i32 %1, 1, !dbg !56
  %7 = icmp ult i32 %6, 1, !dbg !56
  br i1 %7, label %.lr.ph.epil.preheader, label %.lr.ph.preheader.new, !dbg !56

.lr.ph.preheader.new:                             ; preds = %.lr.ph.preheader
  %unroll_iter = sub i32 %1, %xtraiter, !dbg !56
  br label %.lr.ph, !dbg !56

.lr.ph:                                           ; preds = %.lr.ph, %.lr.ph.preheader.new
  %.08 = phi i32 [ 0, %.lr.ph.preheader.new ], [ %19, %.lr.ph ]
  %niter = phi i32 [ 0, %.lr.ph.preheader.new ], [ %niter.next.1, %.lr.ph ]
    #dbg_value(i32 %.08, !49, !DIExpression(), !52)
  %8 = icmp ne i32 %2, 0, !dbg !57
  %9 = mul nsw i32 %2, %3, !dbg !58
  %10 = select i1 %8, i32 %9, i32 %.08, !dbg !58
  %11 = sext i32 %.08 to i64, !dbg !59
  %12 = getelementptr inbounds i32, ptr %0, i64 %11, !dbg !59
  store i32 %10, ptr %12, align 4, !dbg !60
  %13 = add nuw nsw i32 %.08, 1, !dbg !61
    #dbg_value(i32 %13, !49, !DIExpression(), !52)
  %14 = icmp ne i32 %2, 0, !dbg !62
  %15 = mul nsw i32 %2, %3, !dbg !63
  %16 = select i1 %14, i32 %15, i32 %13, !dbg !63
  %17 = sext i32 %13 to i64, !dbg !59
  %18 = getelementptr inbounds i32, ptr %0, i64 %17, !dbg !59
  store i32 %16, ptr %18, align 4, !dbg !64
  %19 = add nsw i32 %.08, 2, !dbg !65
    #dbg_value(i32 %19, !49, !DIExpression(), !52)
  %niter.next.1 = add i32 %niter, 2, !dbg !66
  %niter.ncmp.1 = icmp ne i32 %niter.next.1, %unroll_iter, !dbg !66
  br i1 %niter.ncmp.1, label %.lr.ph, label %._crit_edge.loopexit.unr-lcssa, !dbg !66, !llvm.loop !67

._crit_edge.loopexit.unr-lcssa:                   ; preds = %.lr.ph
  %.08.unr = phi i32 [ %19, %.lr.ph ]
  %lcmp.mod = icmp ne i32 %xtraiter, 0, !dbg !56
  br i1 %lcmp.mod, label %.lr.ph.epil.preheader, label %._crit_edge.loopexit, !dbg !56

.lr.ph.epil.preheader:                            ; preds = %._crit_edge.loopexit.unr-lcssa, %.lr.ph.preheader
  %.08.epil.init = phi i32 [ 0, %.lr.ph.preheader ], [ %.08.unr, %._crit_edge.loopexit.unr-lcssa ]
  %lcmp.mod1 = icmp ne i32 %xtraiter, 0, !dbg !70
  call void @llvm.assume(i1 %lcmp.mod1), !dbg !70
  br label %.lr.ph.epil, !dbg !70

.lr.ph.epil:                                      ; preds = %.lr.ph.epil.preheader
    #dbg_value(i32 %.08.epil.init, !49, !DIExpression(), !52)
  %20 = icmp ne i32 %2, 0, !dbg !71
  %21 = mul nsw i32 %2, %3, !dbg !72
  %22 = select i1 %20, i32 %21, i32 %.08.epil.init, !dbg !72
  %23 = sext i32 %.08.epil.init to i64, !dbg !59
  %24 = getelementptr inbounds i32, ptr %0, i64 %23, !dbg !59
  store i32 %22, ptr %24, align 4, !dbg !73
    #dbg_value(i32 %.08.epil.init, !49, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !52)
  br label %._crit_edge.loopexit, !dbg !74

._crit_edge.loopexit:                             ; preds = %._crit_edge.loopexit.unr-lcssa, %.lr.ph.epil
  br label %._crit_edge, !dbg !74

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %4
  ret void, !dbg !74
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #2

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "loops.c", directory: ".", checksumkind: CSK_MD5, checksum: "e480c12e95e3cae2036f227ae8bd44bc")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = distinct !DISubprogram(name: "four", scope: !1, file: !1, line: 2, type: !9, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !11, keyInstructions: true)
!9 = !DISubroutineType(types: !10)
!10 = !{null}
!11 = !{!12}
!12 = !DILocalVariable(name: "i", scope: !13, file: !1, line: 3, type: !14)
!13 = distinct !DILexicalBlock(scope: !8, file: !1, line: 3, column: 3)
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !DILocation(line: 0, scope: !13)
!16 = !DILocation(line: 3, column: 3, scope: !13, atomGroup: 13, atomRank: 1)
!17 = !DILocation(line: 4, column: 5, scope: !18)
!18 = distinct !DILexicalBlock(scope: !13, file: !1, line: 3, column: 3)
!19 = !DILocation(line: 5, column: 1, scope: !8, atomGroup: 6, atomRank: 1)
!20 = !DISubprogram(name: "emit", scope: !1, file: !1, line: 1, type: !21, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!21 = !DISubroutineType(types: !22)
!22 = !{null, !14}
!23 = distinct !DISubprogram(name: "grid", scope: !1, file: !1, line: 6, type: !9, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !24, keyInstructions: true)
!24 = !{!25, !27}
!25 = !DILocalVariable(name: "row", scope: !26, file: !1, line: 7, type: !14)
!26 = distinct !DILexicalBlock(scope: !23, file: !1, line: 7, column: 3)
!27 = !DILocalVariable(name: "column", scope: !28, file: !1, line: 9, type: !14)
!28 = distinct !DILexicalBlock(scope: !29, file: !1, line: 9, column: 5)
!29 = distinct !DILexicalBlock(scope: !30, file: !1, line: 7, column: 37)
!30 = distinct !DILexicalBlock(scope: !26, file: !1, line: 7, column: 3)
!31 = !DILocation(line: 0, scope: !26)
!32 = !DILocation(line: 7, column: 3, scope: !26, atomGroup: 17, atomRank: 1)
!33 = !DILocation(line: 8, column: 5, scope: !29)
!34 = !DILocation(line: 0, scope: !28)
!35 = !DILocation(line: 9, column: 5, scope: !28, atomGroup: 15, atomRank: 1)
!36 = !DILocation(line: 10, column: 7, scope: !37)
!37 = distinct !DILexicalBlock(scope: !28, file: !1, line: 9, column: 5)
!38 = !DILocation(line: 9, column: 5, scope: !28, atomGroup: 35, atomRank: 1)
!39 = !DILocation(line: 12, column: 1, scope: !23, atomGroup: 11, atomRank: 1)
!40 = distinct !DISubprogram(name: "fill", scope: !1, file: !1, line: 13, type: !41, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !44, keyInstructions: true)
!41 = !DISubroutineType(types: !42)
!42 = !{null, !43, !14, !14, !14}
!43 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64)
!44 = !{!45, !46, !47, !48, !49}
!45 = !DILocalVariable(name: "cells", arg: 1, scope: !40, file: !1, line: 13, type: !43)
!46 = !DILocalVariable(name: "count", arg: 2, scope: !40, file: !1, line: 13, type: !14)
!47 = !DILocalVariable(name: "a", arg: 3, scope: !40, file: !1, line: 13, type: !14)
!48 = !DILocalVariable(name: "b", arg: 4, scope: !40, file: !1, line: 13, type: !14)
!49 = !DILocalVariable(name: "i", scope: !50, file: !1, line: 14, type: !14)
!50 = distinct !DILexicalBlock(scope: !40, file: !1, line: 14, column: 3)
!51 = !DILocation(line: 0, scope: !40)
!52 = !DILocation(line: 0, scope: !50)
!53 = !DILocation(line: 14, column: 21, scope: !54, atomGroup: 18, atomRank: 1)
!54 = distinct !DILexicalBlock(scope: !50, file: !1, line: 14, column: 3)
!55 = !DILocation(line: 14, column: 3, scope: !50, atomGroup: 19, atomRank: 1)
!56 = !DILocation(line: 14, column: 3, scope: !50)
!57 = !DILocation(line: 15, column: 16, scope: !54, atomGroup: 5, atomRank: 2)
!58 = !DILocation(line: 15, column: 16, scope: !54, atomGroup: 5, atomRank: 1)
!59 = !DILocation(line: 15, column: 5, scope: !54)
!60 = !DILocation(line: 15, column: 14, scope: !54, atomGroup: 4, atomRank: 1)
!61 = !DILocation(line: 14, column: 31, scope: !54, atomGroup: 6, atomRank: 2)
!62 = !DILocation(line: 15, column: 16, scope: !54, atomGroup: 44, atomRank: 2)
!63 = !DILocation(line: 15, column: 16, scope: !54, atomGroup: 44, atomRank: 1)
!64 = !DILocation(line: 15, column: 14, scope: !54, atomGroup: 45, atomRank: 1)
!65 = !DILocation(line: 14, column: 31, scope: !54, atomGroup: 46, atomRank: 2)
!66 = !DILocation(line: 14, column: 3, scope: !50, atomGroup: 48, atomRank: 1)
!67 = distinct !{!67, !56, !68, !69}
!68 = !DILocation(line: 15, column: 28, scope: !50)
!69 = !{!"llvm.loop.mustprogress"}
!70 = !DILocation(line: 14, column: 3, scope: !50, atomGroup: 3, atomRank: 1)
!71 = !DILocation(line: 15, column: 16, scope: !54, atomGroup: 39, atomRank: 2)
!72 = !DILocation(line: 15, column: 16, scope: !54, atomGroup: 39, atomRank: 1)
!73 = !DILocation(line: 15, column: 14, scope: !54, atomGroup: 40, atomRank: 1)
!74 = !DILocation(line: 16, column: 1, scope: !40, atomGroup: 8, atomRank: 1)
