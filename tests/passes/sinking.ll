; Inputs on which all that InstCombine does is to sink or remove instructions. Each case is read
; together with this opening, and `sinking.recorded` has what each release of LLVM made of it.

declare void @use(i32)
declare void @use1(i1)
declare void @use8(i8)
declare void @use64(i64)
declare void @usep(i32*)
declare void @usep8(i8*)
declare void @nop()
declare i32 @pure(i32) nounwind readnone
declare i32 @total(i32) nounwind readnone willreturn
declare i32 @fill(i32* nocapture) nounwind argmemonly willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !4, isDefinition: true, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DILocation(line: 1, scope: !3)
!10 = !DILocalVariable(name: "u", scope: !3, file: !1, type: !5)
!11 = !DILocalVariable(name: "v", scope: !3, file: !1, type: !5)
!12 = !DILocalVariable(name: "w", scope: !3, file: !1, type: !5)

; case: zext
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = zext i32 %a to i64
  call void @llvm.dbg.value(metadata i64 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @use64(i64 %x)
  br label %done
done:
  ret void
}

; case: sext
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = sext i32 %a to i64
  call void @llvm.dbg.value(metadata i64 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @use64(i64 %x)
  br label %done
done:
  ret void
}

; case: trunc
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = trunc i32 %a to i8
  call void @llvm.dbg.value(metadata i8 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @use8(i8 %x)
  br label %done
done:
  ret void
}

; case: ptrtoint of the same width
define void @f(i32* %p, i1 %c) !dbg !3 {
entry:
  %x = ptrtoint i32* %p to i64
  call void @llvm.dbg.value(metadata i64 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @use64(i64 %x)
  br label %done
done:
  ret void
}

; case: dead ptrtoint that narrows
define void @f(i32* %p, i1 %c) !dbg !3 {
entry:
  %x = ptrtoint i32* %p to i8
  call void @llvm.dbg.value(metadata i8 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: getelementptr with a variable index
define void @f(i32* %p, i64 %i, i1 %c) !dbg !3 {
entry:
  %x = getelementptr i32, i32* %p, i64 %i
  call void @llvm.dbg.value(metadata i32* %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @usep(i32* %x)
  br label %done
done:
  ret void
}

; case: add of two variables
define void @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
entry:
  %x = add i32 %a, %b
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  br label %done
done:
  ret void
}

; case: icmp
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = icmp slt i32 %a, 7
  call void @llvm.dbg.value(metadata i1 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @use1(i1 %x)
  br label %done
done:
  ret void
}

; case: load
define void @f(i32* %p, i1 %c) !dbg !3 {
entry:
  %x = load i32, i32* %p, align 4
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  br label %done
done:
  ret void
}

; case: dead load
define void @f(i32* %p, i1 %c) !dbg !3 {
entry:
  %x = load i32, i32* %p, align 4
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: dead udiv
define void @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
entry:
  %x = udiv i32 %a, %b
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: dead mul
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = mul i32 %a, 3
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: two dead adds
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %y = add i32 %a, 3
  %x = add i32 %y, 4
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: a variable described twice
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = add i32 %a, 3
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  call void @nop()
  call void @llvm.dbg.value(metadata i32 %x, metadata !11, metadata !DIExpression()), !dbg !9
  call void @nop()
  call void @llvm.dbg.value(metadata i32 %a, metadata !10, metadata !DIExpression()), !dbg !9
  call void @nop()
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  br label %done
done:
  ret void
}

; case: debug users in other blocks
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = add i32 %a, 3
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @llvm.dbg.value(metadata i32 %x, metadata !11, metadata !DIExpression()), !dbg !9
  call void @use(i32 %x)
  br label %done
done:
  call void @llvm.dbg.value(metadata i32 %x, metadata !12, metadata !DIExpression()), !dbg !9
  ret void
}

; case: debug users only in another block
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = add i32 %a, 3
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  br label %done
done:
  call void @llvm.dbg.value(metadata i32 %x, metadata !12, metadata !DIExpression()), !dbg !9
  ret void
}

; case: two users
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = add i32 %a, 3
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  call void @use(i32 %x)
  br label %done
done:
  ret void
}

; case: two uses by one user
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = add i32 %a, 3
  br i1 %c, label %taken, label %done
taken:
  %y = mul i32 %x, %x
  call void @use(i32 %y)
  br label %done
done:
  ret void
}

; case: used in the exit block
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = add i32 %a, 3
  br i1 %c, label %taken, label %done
taken:
  call void @nop()
  br label %done
done:
  call void @use(i32 %x)
  ret void
}

; case: invariant load used in the exit block
define void @f(i32* %p, i1 %c) !dbg !3 {
entry:
  %x = load i32, i32* %p, align 4, !invariant.load !{}
  br i1 %c, label %taken, label %done
taken:
  call void @nop()
  br label %done
done:
  call void @use(i32 %x)
  ret void
}

; case: declare
define void @f(i8* %s, i1 %c) !dbg !3 {
entry:
  %x = getelementptr i8, i8* %s, i64 4
  call void @llvm.dbg.declare(metadata i8* %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @usep8(i8* %x)
  br label %done
done:
  ret void
}

; case: declare of a cast
define void @f(i64 %i, i1 %c) !dbg !3 {
entry:
  %x = inttoptr i64 %i to i8*
  call void @llvm.dbg.declare(metadata i8* %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @usep8(i8* %x)
  br label %done
done:
  ret void
}

; case: declare and value
define void @f(i8* %s, i1 %c) !dbg !3 {
entry:
  %x = getelementptr i8, i8* %s, i64 4
  call void @llvm.dbg.declare(metadata i8* %x, metadata !10, metadata !DIExpression()), !dbg !9
  call void @llvm.dbg.value(metadata i8* %x, metadata !11, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @usep8(i8* %x)
  br label %done
done:
  ret void
}

; case: call that may not return
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = call i32 @pure(i32 %a)
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  br label %done
done:
  ret void
}

; case: call that returns
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = call i32 @total(i32 %a)
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  br label %done
done:
  ret void
}

; case: dead call that may not return
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = call i32 @pure(i32 %a)
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: dead zext
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = zext i32 %a to i64
  call void @llvm.dbg.value(metadata i64 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: dead sub
define void @f(i32 %a, i1 %c) !dbg !3 {
entry:
  %x = sub i32 %a, 3
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: dead getelementptr backwards
define void @f(i32* %p, i1 %c) !dbg !3 {
entry:
  %x = getelementptr i32, i32* %p, i64 -2
  call void @llvm.dbg.value(metadata i32* %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: call that writes to a dead local
define void @f(i1 %c) !dbg !3 {
entry:
  %l = alloca i32, align 4
  %x = call i32 @fill(i32* %l)
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  br label %done
done:
  ret void
}

; case: a chain that sinks
define void @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
entry:
  %y = udiv i32 %a, %b
  call void @llvm.dbg.value(metadata i32 %y, metadata !11, metadata !DIExpression()), !dbg !9
  %x = xor i32 %y, 5
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  br label %done
done:
  ret void
}

; case: operand of a dead instruction
define void @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
entry:
  %y = udiv i32 %a, %b
  call void @llvm.dbg.value(metadata i32 %y, metadata !11, metadata !DIExpression()), !dbg !9
  %x = sdiv i32 %y, %b
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: a list that loses one value
define void @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
entry:
  %y = udiv i32 %a, %b
  %x = sub i32 %y, %b
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression()), !dbg !9
  br i1 %c, label %taken, label %done
taken:
  br label %done
done:
  ret void
}

; case: load before a write
define void @f(i32* %p, i1 %c) !dbg !3 {
entry:
  %x = load i32, i32* %p, align 4
  call void @nop()
  br i1 %c, label %taken, label %done
taken:
  call void @use(i32 %x)
  br label %done
done:
  ret void
}

; case: used by a phi
define void @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
entry:
  %x = add i32 %a, 3
  br i1 %c, label %taken, label %done
taken:
  call void @nop()
  br label %done
done:
  %y = phi i32 [ %x, %taken ], [ %b, %entry ]
  call void @use(i32 %y)
  ret void
}

; case: expression that grows too long
define void @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
  %x = add i32 %a, 3
  call void @llvm.dbg.value(metadata i32 %x, metadata !10, metadata !DIExpression(DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref, DW_OP_deref)), !dbg !9
  ret void
}
