define void @walk() {
  call void @step(), !trail !0
  ret void
}

declare void @step()

!0 = !{!"gate", !1}
!1 = !{!"path", !2}
!2 = distinct !DIBasicType(name: "well")
