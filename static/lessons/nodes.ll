define void @paint() {
  call void @dab(), !colour !0
  call void @dab(), !colour !1
  call void @dab(), !colour !2
  call void @dab(), !colour !3
  ret void
}

declare void @dab()

!0 = !{!"red"}
!1 = !{!"red"}
!2 = distinct !{!"blue"}
!3 = distinct !{!"blue"}
