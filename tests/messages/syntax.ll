; Texts that do not parse, a case for each message.

; case: stray word
hello

; case: mistyped define, whose callers are not blamed
defin void @f() {
  ret void
}
@g = global ptr @f

; case: several errors at once
define i32 @f(i32 %x) {
  %a = ad i32 %x, 1
  ret i32 %a
}
@g = global i32 true
!0 = !DIFile(filename: "a" directory: "b")
!1 = !{!0}

; case: broken type, whose users are not blamed
%t = type { i32, }
@g = global %t { i32 1 }
%u = type { %t }
@h = global %u zeroinitializer

; case: missing quote
@a = global [2 x i8] c"ab
@b = global [2 x i8] c"cd"

; case: missing quote at the end
source_filename = "a

; case: comment without its end
/* a

; case: missing brace
define void @f() {
  ret void
define void @g() {
  ret void
}

; case: end of the input
@g = global

; case: target
target layout = "e"

; case: empty data layout entry
target datalayout = "e--S8"

; case: large data layout number
target datalayout = "e-A16777216"

; case: comdat kind
$c = comdat some

; case: undefined comdat
@g = global i8 0, comdat

; case: unnamed comdat
@0 = global i8 0, comdat

; case: comdat name
@g = global i8 0, comdat(@g)

; case: summary
^0 = thing: ()

; case: defined twice
@g = global i8 0
@g = global i8 1

; case: undefined global
@counter = global i8 0
@p = global ptr @countr

; case: undefined type
%point = type { i8 }
declare void @f(%piont)

; case: undefined node
!0 = !{!1}

; case: undefined local
define void @f(i32 %x, ptr %p) {
  %next = add i32 %x, 1
  %last = add i32 %nxt, 1
  ret void
}

; case: falling numbers
@1 = global i8 0
@0 = global i8 0

; case: large number
!4294967296 = !{}

; case: zero byte in a name
@"a\00" = global i8 0

; case: mistyped linkage
@g = interal global i8 0

; case: mistyped property
@g = global i8 0, algin 4

; case: thread-local model
@g = thread_local(near) global i8 0

; case: hidden local
@g = internal hidden global i8 0

; case: imported local
@g = external dso_local dllimport global i8

; case: type of a variable
@g = external global label

; case: linkage of an alias
@a = common alias i8, ptr null

; case: target of an alias
@a = alias i8, i8 0

; case: property of an alias
@g = global i8 0
@a = alias i8, ptr @g, sanitize_memtag

; case: linkage of a function
declare internal void @f()

; case: name of a function
declare void f()

; case: vector length of a convention
declare riscv_vls_cc(3) void @f()

; case: result type
declare label @f()

; case: parameter after dots
declare void @f(..., i8)

; case: function by value
declare void @f(void ())

; case: misplaced attribute
declare void @f(i8 nounwind)

; case: attribute's words
declare void @f() memory(argmem: read, none)

; case: overlapping ranges
declare void @f(ptr initializes((0, 4), (2, 8)))

; case: empty range
declare void @f(i8 range(i8 1, 1))

; case: allocsize
declare ptr @f(i8) allocsize(0, 0)

; case: group's number
attributes 0 = { cold }

; case: odd alignment
@g = global i8 0, align 3

; case: huge alignment
@g = global i8 0, align 8589934592

; case: mistyped type
@g = global flaot 0.0

; case: void value
@g = global void 0

; case: pointer to ptr
@g = global ptr* null

; case: pointer to void
@g = global void* null

; case: integer width
@g = global i0 0

; case: member type
@g = external global [2 x label]

; case: element type
@g = external global <2 x {}>

; case: alias used early
@g = external global %t
%t = type i8

; case: instruction outside a function
%a = add i8 1, 2

; case: mistyped constant
@g = global ptr nul

; case: constant of another type
@g = global i32 null

; case: inexact float
@g = global float 0.1

; case: global as an integer
@g = global i64 @g

; case: local as a constant
@g = global i8 %x

; case: aggregate of another kind
@g = global [1 x i8] { i8 1 }

; case: count of members
@g = global [2 x i8] [i8 1]

; case: splat
@g = global i8 splat (i8 1)

; case: ptrauth
@g = global ptr ptrauth (ptr null, i8 1)

; case: block of a declaration
declare void @f()
@g = global ptr blockaddress(@f, %b)

; case: missing block
define void @f() {
  ret void
}
@g = global ptr blockaddress(@f, %b)

; case: type mismatch
define void @f(i32 %x, ptr %p) {
  %a = add i64 %x, 1
  ret void
}

; case: mistyped flag
define void @f(i32 %x, ptr %p) {
  %a = add nsww i32 %x, 1
  ret void
}

; case: mistyped predicate
define void @f(i32 %x, ptr %p) {
  %a = icmp eqq i32 %x, 1
  ret void
}

; case: tail of no call
define void @f(i32 %x, ptr %p) {
  tail ret void
  ret void
}

; case: no terminator
define void @f() {
  %a = add i8 1, 2
}

; case: named void
define void @f(i32 %x, ptr %p) {
  %a = store i32 %x, ptr %p
  ret void
}

; case: fast math on integers
define void @f(i32 %x, ptr %p) {
  %a = select fast i1 true, i32 %x, i32 %x
  ret void
}

; case: floats for integers
define void @f(i32 %x, ptr %p) {
  %a = add float 1.0, 1.0
  ret void
}

; case: integers for floats
define void @f(i32 %x, ptr %p) {
  %a = fadd i32 %x, %x
  ret void
}

; case: comparing floats as integers
define void @f(i32 %x, ptr %p) {
  %a = icmp eq float 1.0, 1.0
  ret void
}

; case: cast
define void @f(i32 %x, ptr %p) {
  %a = zext i32 %x to i8
  ret void
}

; case: count of operands
define void @f(i32 %x, ptr %p) {
  %a = select i1 true, i32 %x
  ret void
}

; case: condition of a select
define void @f(i32 %x, ptr %p) {
  %a = select i32 %x, i32 %x, i32 %x
  ret void
}

; case: values of a select
define void @f(i32 %x, ptr %p) {
  %a = select i1 true, i32 %x, ptr %p
  ret void
}

; case: extractelement
define void @f(i32 %x, ptr %p) {
  %a = extractelement i32 %x, i32 0
  ret void
}

; case: insertelement
define void @f(i32 %x, ptr %p) {
  %a = insertelement <2 x i8> poison, i32 %x, i32 0
  ret void
}

; case: shufflevector
define void @f(i32 %x, ptr %p) {
  %a = shufflevector <2 x i8> poison, <2 x i8> poison, <2 x i8> poison
  ret void
}

; case: index of a member
define void @f(i32 %x, ptr %p) {
  %a = extractvalue { i8 } poison, 1
  ret void
}

; case: value of a member
define void @f(i32 %x, ptr %p) {
  %a = insertvalue { i8 } poison, i32 %x, 0
  ret void
}

; case: base of an address
define void @f(i32 %x, ptr %p) {
  %a = getelementptr i8, i32 %x, i32 0
  ret void
}

; case: index of an address
define void @f(i32 %x, ptr %p) {
  %a = getelementptr i8, ptr %p, ptr %p
  ret void
}

; case: load from an integer
define void @f(i32 %x, ptr %p) {
  %a = load i8, i32 %x
  ret void
}

; case: no size
define void @f(i32 %x, ptr %p) {
  %a = load { i8, <vscale x 1 x i8> }, ptr %p
  ret void
}

; case: count of an alloca
define void @f(i32 %x, ptr %p) {
  %a = alloca i8, ptr %p
  ret void
}

; case: ordering
define void @f(i32 %x, ptr %p) {
  fence monotonic
  ret void
}

; case: missing ordering
define void @f(i32 %x, ptr %p) {
  fence
  ret void
}

; case: atomic without alignment
define void @f(i32 %x, ptr %p) {
  store atomic i32 %x, ptr %p seq_cst
  ret void
}

; case: mistyped atomic operation
define void @f(i32 %x, ptr %p) {
  %a = atomicrmw xchng ptr %p, i32 %x seq_cst
  ret void
}

; case: type of an atomic operation
define void @f(i32 %x, ptr %p) {
  %a = atomicrmw fadd ptr %p, i32 %x seq_cst
  ret void
}

; case: switch on a pointer
define void @f(i32 %x, ptr %p) {
  switch ptr %p, label %0 []
  ret void
}

; case: repeated case
define void @f(i32 %x, ptr %p) {
  switch i32 %x, label %0 [ i32 1, label %0 i32 1, label %0 ]
  ret void
}

; case: case that is no number
define void @f(i32 %x, ptr %p) {
  switch i32 %x, label %0 [ i32 undef, label %0 ]
  ret void
}

; case: filter
define void @f(i32 %x, ptr %p) {
  %a = landingpad i8 filter ptr null
  ret void
}

; case: arguments of a call
define void @f(i32 %x, ptr %p) {
  call void (i8) %p(i32 %x)
  ret void
}

; case: dots in a call
define void @f(i32 %x, ptr %p) {
  call void %p(...)
  ret void
}

; case: empty bundles
define void @f(i32 %x, ptr %p) {
  call void %p() []
  ret void
}

; case: unchanged use-list order
@g = global i8 0
uselistorder ptr @g, { 0, 1 }

; case: use-list order with a gap
@g = global i8 0
uselistorder ptr @g, { 2, 0 }

; case: count of uses
define i8 @f(i8 %x) {
  ret i8 %x
  uselistorder i8 %x, { 1, 0 }
}

; case: use-list order of a declaration
declare void @f()
uselistorder_bb @f, %b, { 1, 0 }

; case: attachment
define void @f(i32 %x, ptr %p) {
  store i32 %x, ptr %p, align 4, dbg
  ret void
}

; case: records and intrinsics
define void @f(i32 %x, ptr %p) {
  #dbg_label(!{}, !{})
  call void @llvm.dbg.value(metadata !{}, metadata !{}, metadata !{})
  ret void
}

; case: mistyped node
!0 = !DILocaton(line: 1)

; case: metadata of old
!0 = metadata !{}

; case: field's name
!0 = !DIFile("a")

; case: mistyped required field
!0 = !DILocation(line: 1, scpoe: !0)

; case: missing field
!0 = !DIFile(filename: "a")

; case: repeated field
!0 = !DIBasicType(size: 1, size: 2)

; case: null field
!0 = !DILocation(scope: null)

; case: field out of range
!0 = !DILocation(column: 65536, scope: !0)

; case: truth value
!0 = !DINamespace(scope: null, exportSymbols: 1)

; case: enumerator of another field
!0 = !DIBasicType(encoding: DW_TAG_member)

; case: field of a generic node
!0 = !GenericDINode(tag: 1, operand: {})

; case: language
!0 = distinct !DICompileUnit(file: !0)

; case: language version
!0 = distinct !DICompileUnit(language: 1, sourceLanguageVersion: 1, file: !0)

; case: checksum kind alone
!0 = !DIFile(filename: "a", directory: "", checksumkind: CSK_MD5)

; case: negative count
!0 = !DISubrange(count: -2)

; case: negative unsigned enumerator
!0 = !DIEnumerator(name: "a", value: -1, isUnsigned: true)

; case: empty name
!0 = !DIGlobalVariable(name: "")

; case: uniqued definition
!0 = !DISubprogram(spFlags: DISPFlagDefinition)
