define void @walk() {
  call void @step(), !trail !0
  call void @step(), !trail !4
  ret void
}

declare void @step()

!0 = !{!"gate", !1}
!1 = !{!"path", !2}
!2 = distinct !{!"well", !3}
!3 = !{!"water"}
!4 = !{!"bench", !3}
