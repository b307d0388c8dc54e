; What `CloneFunctionInto` leaves in another module for a function without debug info.
define void @f() {
  ret void
}

!llvm.dbg.cu = !{}
