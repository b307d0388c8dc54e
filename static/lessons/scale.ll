; ModuleID = 'scale.c'
source_filename = "scale.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-wasip1"

; Function Attrs: noinline nounwind optnone
define i32 @scale(i32 noundef %size) #0 !dbg !6 {
entry:
  %size.addr = alloca i32, align 4
  %factor = alloca i32, align 4
  store i32 %size, ptr %size.addr, align 4
    #dbg_declare(ptr %size.addr, !11, !DIExpression(), !12)
    #dbg_declare(ptr %factor, !13, !DIExpression(), !14)
  store i32 3, ptr %factor, align 4, !dbg !14
  %0 = load i32, ptr %size.addr, align 4, !dbg !15
  %1 = load i32, ptr %factor, align 4, !dbg !16
  %mul = mul nsw i32 %0, %1, !dbg !17
  ret i32 %mul, !dbg !18
}

attributes #0 = { noinline nounwind optnone "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+bulk-memory,+bulk-memory-opt,+call-indirect-overlong,+multivalue,+mutable-globals,+nontrapping-fptoint,+reference-types,+sign-ext" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4}
!llvm.ident = !{!5}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "scale.c", directory: "/")
!2 = !{i32 7, !"Dwarf Version", i32 4}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{!"clang version 22.1.6 (https://codeberg.org/YoWASP/llvm-project a8982d303c49a9e9f0ec66fd2ab6de2180f58ccc)"}
!6 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 1, type: !7, scopeLine: 1, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !10)
!7 = !DISubroutineType(types: !8)
!8 = !{!9, !9}
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !{}
!11 = !DILocalVariable(name: "size", arg: 1, scope: !6, file: !1, line: 1, type: !9)
!12 = !DILocation(line: 1, column: 15, scope: !6)
!13 = !DILocalVariable(name: "factor", scope: !6, file: !1, line: 2, type: !9)
!14 = !DILocation(line: 2, column: 7, scope: !6)
!15 = !DILocation(line: 3, column: 10, scope: !6)
!16 = !DILocation(line: 3, column: 17, scope: !6)
!17 = !DILocation(line: 3, column: 15, scope: !6)
!18 = !DILocation(line: 3, column: 3, scope: !6)
