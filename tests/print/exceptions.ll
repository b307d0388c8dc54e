; LLVM 22. Exception handling of both kinds.
@type = external constant ptr
declare i32 @personality(...)
declare i32 @work()

define i32 @landing_pads() personality ptr @personality {
  %value = invoke i32 @work() to label %done unwind label %pad
done:
  ret i32 %value
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @type filter [1 x ptr] [ptr @type]
  resume { ptr, i32 } %caught
}

define void @funclets() personality ptr @personality {
  invoke i32 @work() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr @type, i32 64]
  call i32 @work() [ "funclet"(token %catch) ]
  catchret from %catch to label %done
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}
