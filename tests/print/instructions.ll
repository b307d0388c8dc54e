; LLVM 22. Every instruction but those that handle exceptions.
define i32 @arithmetic(i32, i32 %b, float %f, ptr %p) {
  add nsw nuw i32 %0, %b
  %sub = sub i32 %2, 1
  %mul = mul nsw i32 %sub, 3
  %udiv = udiv exact i32 %mul, 3
  %sdiv = sdiv i32 %udiv, 3
  %urem = urem i32 %sdiv, 3
  %srem = srem i32 %urem, 3
  %shl = shl nuw i32 %srem, 1
  %lshr = lshr exact i32 %shl, 1
  %ashr = ashr i32 %lshr, 1
  %and = and i32 %ashr, 7
  %or = or disjoint i32 %and, 8
  %"x or" = xor i32 %or, -1
  %fneg = fneg nsz nnan float %f
  %fadd = fadd reassoc nnan ninf nsz arcp contract afn float %f, 1.0
  %fsub = fsub float %f, %f
  %fmul = fmul contract float %f, %f
  %fdiv = fdiv arcp float %f, %f
  %frem = frem float %f, %f
  %less = icmp samesign ult i32 %b, 4
  %ordered = fcmp ninf ord float %f, 0.0
  %pick = select nnan i1 %less, float %f, float %fneg
  %frozen = freeze i32 %b
  %trunc = trunc nuw i32 %b to i8
  %zext = zext nneg i8 %trunc to i64
  %sext = sext i8 %trunc to i64
  %fpext = fpext fast float %f to double
  %fptrunc = fptrunc double %fpext to half
  %fptoui = fptoui float %f to i8
  %fptosi = fptosi float %f to i8
  %uitofp = uitofp nneg i8 %trunc to float
  %sitofp = sitofp i8 %trunc to float
  %ptrtoint = ptrtoint ptr %p to i64
  %ptrtoaddr = ptrtoaddr ptr %p to i64
  %inttoptr = inttoptr i64 %zext to ptr
  %bitcast = bitcast float %f to <2 x i16>
  %far = addrspacecast ptr %p to ptr addrspace(1)
  %lane = extractelement <2 x i16> %bitcast, i32 1
  %lanes = insertelement <2 x i16> %bitcast, i16 %lane, i64 0
  %shuffled = shufflevector <2 x i16> %lanes, <2 x i16> poison, <3 x i32> <i32 1, i32 poison, i32 0>
  %whole = insertvalue { i8, [2 x i32] } poison, i32 %b, 1, 0
  %part = extractvalue { i8, [2 x i32] } %whole, 1, 0, !note !0
  ret i32 %part
  uselistorder i32 %b, { 4, 3, 2, 1, 0 }
}

define void @memory(ptr %p, i64 %n, ...) {
  %one = alloca i32, i32 1, align 4
  %many = alloca i32, i64 %n, align 4, addrspace(5)
  %error = alloca swifterror ptr, align 8
  %field = getelementptr nusw nuw { i8, [2 x i32] }, ptr %p, i64 0, i32 1, i64 %n
  %spread = getelementptr inbounds i32, ptr %p, <2 x i64> <i64 0, i64 1>
  %plain = load volatile i32, ptr %p, align 4, !note !0, !noundef !0
  %atomic = load atomic i32, ptr %p syncscope("agent") acquire, align 4
  store atomic volatile i32 %plain, ptr %p release, align 4
  fence syncscope("singlethread") seq_cst
  %swapped = cmpxchg weak ptr %p, i32 0, i32 1 acq_rel monotonic, align 4
  %counted = atomicrmw volatile uinc_wrap ptr %p, i32 9 monotonic, align 4
  %largest = atomicrmw fmaximum ptr %p, float 1.0 seq_cst, align 4
  %next = va_arg ptr %p, i32
  musttail call void (ptr, i64, ...) @memory(ptr %p, i64 %n, ...)
  ret void
}

define i32 @control(i32 %x, ptr %target) {
entry:
  switch i32 %x, label %join [ i32 0, label %jump i32 1, label %join ]
jump:
  indirectbr ptr %target, [label %join, label %0]
0:
  %tail = tail call fastcc noundef i32 %target(i32 signext %x) [ "deopt"(i32 1, ptr null), "other"() ]
  %sum = notail call nnan float %target()
  call void asm sideeffect alignstack inteldialect "nop", "~{memory}"()
  callbr void asm "", "!i"() to label %join [label %dead]
dead:
  unreachable
unreached:
  br i1 true, label %dead, label %unreached
join:
  %result = phi i32 [ 0, %entry ], [ 0, %entry ], [ 1, %jump ], [ %tail, %0 ]
  ret i32 %result
}

!0 = !{}
