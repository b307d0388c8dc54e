define void @plant() {
  call void @dig(), !tree !0
  call void @dig(), !tree !1
  call void @dig(), !tree !2
  call void @dig(), !tree !3
  ret void
}

declare void @dig()

!0 = !{!"oak"}
!1 = !{!"oak"}
!2 = distinct !{!"elm"}
!3 = distinct !{!"elm"}
