; LLVM 22. Every type and constant, written loosely.
%unused = type { i8 }
%pair = type { i32, %inner }
%inner = type <{ i8, [2 x i16] }>
%0 = type { ptr addrspace(3) }
%"odd name" = type opaque
%word = type i64

@pair = global %pair { i32 -1, %inner <{ i8 255, [2 x i16] [i16 1, i16 u0xFFFF] }> }
@numbered = global %0 zeroinitializer
@opaque = external global %"odd name"
@aliased = global %word 9223372036854775808
@wide = global i128 -170141183460469231731687303715884105728
@truth = global [2 x i1] [i1 1, i1 false]
@bytes = constant [3 x i8] [i8 104, i8 34, i8 0]
@escapes = constant [4 x i8] c"\5C\\\0a~"
@zeros = global [2 x i32] [i32 0, i32 0]
@holes = global { i32, i8, ptr } { i32 undef, i8 poison, ptr null }
@empty = global {} {}
@lanes = global <2 x i32> <i32 1, i32 2>
@splat = global <4 x float> splat (float 1.5)
@zero_splat = global <4 x i8> splat (i8 0)
@handle = external global target("spirv.Image", float, 1, 0)
@offset = global ptr getelementptr inbounds nuw (%pair, ptr @pair, i64 0, i32 1)
@ranged = global ptr getelementptr inbounds inrange(-4, 4) (i8, ptr @pair, i64 4)
@distance = global i32 trunc (i64 sub (i64 ptrtoint (ptr @pair to i64), i64 ptrtoint (ptr @wide to i64)) to i32)
@address = global i64 ptrtoaddr (ptr @pair to i64)
@far = global ptr addrspace(1) addrspacecast (ptr @pair to ptr addrspace(1))
@fixed = global ptr inttoptr (i64 4096 to ptr)
@signed = global ptr ptrauth (ptr @pair, i32 2, i64 7, ptr @signed)
@signed_plainly = global ptr ptrauth (ptr @pair, i32 0, i64 0, ptr null)
@near = global ptr dso_local_equivalent @target
@unchecked = global ptr no_cfi @target
@label = global ptr blockaddress(@target, %there)

declare void @kinds(<vscale x 2 x i1>, i1000, ...)

define void @target() {
  br label %there
there:
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16) nounwind
