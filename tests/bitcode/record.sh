#!/bin/sh
# Has real LLVM write the files in `recorded` again. It needs llvm-as-N and llvm-dis-N for each
# release from 5 to 22, the other tools of LLVM 22 with the same suffix, and rustc.
set -eu
cd "$(dirname "$0")"
rm -rf recorded
mkdir -p recorded/releases recorded/print recorded/files
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

llvm-as-5 <every-release.ll >"$scratch/5.bc"
for release in $(seq 5 22); do
  "llvm-dis-$release" <"$scratch/5.bc" | "llvm-as-$release" >"recorded/releases/$release.bc"
  "llvm-dis-$release" <"recorded/releases/$release.bc" >"recorded/releases/$release.ll"
done

for release in 9 11 22; do
  name=recorded/releases/outdated-$release
  # LLVM 12 requires the type in text.
  if [ "$release" -ge 12 ]; then sed 's/i32\* byval/ptr/' outdated.ll; else cat outdated.ll; fi | "llvm-as-$release" >"$name.bc"
  "llvm-dis-$release" <"$name.bc" >"$name.ll"
done

for file in ../print/*.ll; do
  release=$(sed -n '1s/^; LLVM \([0-9]*\).*/\1/p' "$file")
  "llvm-as-$release" -disable-verify <"$file" >"recorded/print/$(basename "$file" .ll).bc"
done

cd recorded/files
llvm-as-22 -disable-verify -disable-auto-upgrade-debug-info <../../broken.ll >broken.bc

answer='define i32 @answer() { ret i32 42 }'
compile() { echo "$answer" | clang-22 -Wno-override-module -c -x ir - "$@"; }
echo "$answer" | llvm-as-22 >"$scratch/answer.bc"
compile --target=arm64-apple-macosx14 -emit-llvm -o wrapped.bc
compile --target=x86_64-linux-gnu -flto=thin -o thin-lto.o
compile --target=x86_64-linux-gnu -flto -ffat-lto-objects -o fat-lto.o
compile --target=x86_64-linux-gnu -fembed-bitcode -o elf.o
compile --target=x86_64-linux-gnu -fembed-bitcode=marker -o marker.o
llvm-objcopy-22 --remove-section=.llvmcmd marker.o
compile --target=x86_64-linux-gnu -o native.o
compile --target=x86_64-windows-msvc -fembed-bitcode -mno-incremental-linker-compatible -o coff.obj
compile --target=wasm32 -fembed-bitcode -o wasm.o
compile --target=arm64-apple-macosx14 -fembed-bitcode -o mach-o.o
compile --target=x86_64-apple-macosx14 -fembed-bitcode -o "$scratch/intel.o"
llvm-lipo-22 -create mach-o.o "$scratch/intel.o" -segalign arm64 8 -segalign x86_64 8 -output universal.o
llvm-lto-22 -thinlto-action=thinlink thin-lto.o -o index.bc
llvm-cat-22 -b "$scratch/answer.bc" broken.bc -o two-modules.bc
llvm-ar-22 qcD mixed.a elf.o native.o broken.bc elf.o
llvm-ar-22 qcD --thin thin.a elf.o
echo '#![no_std] #[no_mangle] pub fn answer() -> i32 { 42 }' |
  rustc - --crate-name answer --crate-type rlib -g -C embed-bitcode=yes --remap-path-prefix "$PWD=/src" -o answer.rlib
