; LLVM 22. Attributes are sorted, grouped and respelled as LLVM prints them.
%struct = type { i64 }

declare nonnull noundef align 8 dereferenceable(16) ptr @result(i32 signext range(i32 -1, 10), i8 zeroext inreg)
declare void @typed(ptr sret(%struct) dead_on_unwind writable, ptr byval(%struct) align(4), ptr byref(i8), ptr dead_on_return)
declare void @captures(ptr captures(provenance, address), ptr captures(address, ret: address), ptr captures(ret: address_is_null), ptr captures(read_provenance, ret: none), ptr captures(none))
declare void @classes(float nofpclass(snan qnan), float nofpclass(516), float nofpclass(nan inf norm sub zero), float nofpclass(pzero ninf))
declare void @ranges(ptr initializes((0,4),(8,12)) dereferenceable_or_null(12))
declare void @effects() memory(inaccessiblemem: write, argmem: read)
declare void @default_effects() memory(read, argmem: read, errnomem: none)
declare void @no_effects() memory(argmem: none)
declare ptr @allocate(i64, i64 allocalign) allockind("zeroed,aligned,alloc") allocsize(0, 1) "alloc-family"="ours"
declare void @inline() "z" "a"="1\22" nounwind cold alignstack(16) uwtable(async) vscale_range(2)
declare void @grouped() #7 #3
declare void @undefined_group() #9

define void @calls() nocreateundeforpoison sanitize_alloc_token uwtable(sync) {
  call void @grouped() #3
  call void @grouped() nounwind
  ret void
}

attributes #3 = { nounwind }
attributes #7 = { willreturn align=8 }
