#!/bin/sh
# Records what LLVM 22 makes of the C files here. CLANG and OPT name its tools.
set -e
: "${CLANG:=clang}" "${OPT:=opt}"
compile() {
  $CLANG -g -O2 -Xclang -disable-llvm-passes -Xclang -disable-lifetime-markers -fno-strict-aliasing -fno-ident \
    -fdebug-compilation-dir=. -S -emit-llvm "$1.c" -o - | $OPT -S -passes="$2" -o "$1.ll"
}
run() {
  input=$1 name=$2
  shift 2
  $OPT -S "$@" -o "$input.$name.ll" <"$input.ll"
}
compile calls sroa
compile loops 'sroa,simplifycfg,loop(loop-rotate),simplifycfg'
compile twins sroa
run calls inlined -passes=inline
run loops unrolled -passes='loop-unroll<O2;runtime>' -unroll-runtime
run loops hoisted -passes='loop-mssa(licm)'
run loops peeled -passes=loop-unroll -unroll-force-peel-count=2 -unroll-full-max-count=0
run loops vectorised -passes='loop-mssa(simple-loop-unswitch<nontrivial>),loop-vectorize' -force-vector-interleave=2
run twins merged -passes=mergefunc
run twins specialised -passes='ipsccp<func-spec>' -force-specialization
run twins sunk -passes='simplifycfg<sink-common-insts>'
