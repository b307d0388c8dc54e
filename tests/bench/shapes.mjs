// Modules of any size, in shapes that compilers seldom make and that could upset an algorithm.

const FIRST = 10;

const unit = (fields = "") => `!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug${fields})
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIBasicType(name: "int", size: 32)
`;
const main = (body = "", ending = "") =>
  `define void @f() !dbg !4 {\n${body}  ret void${ending}\n}\n`;
const numbers = (count) => Array.from({ length: count }, (_, index) => FIRST + index);
const each = (count, line) => numbers(count).map(line).join("\n") + "\n";

/** It has a dead argument, an instruction to sink, a variable and a caller. */
function smallFunction(number) {
  const [subprogram, variable, location] = [0, 1, 2].map((offset) => `!${3 * number + offset}`);
  return `define internal i32 @f${number}(i32 %x, i32 %unused) !dbg ${subprogram} {
  %sum = add i32 %x, ${number}, !dbg ${location}
    #dbg_value(i32 %sum, ${variable}, !DIExpression(), ${location})
  br label %end
end:
  %next = call i32 @f${Math.max(FIRST, number - 1)}(i32 %sum, i32 0), !dbg ${location}
  ret i32 %next, !dbg ${location}
}
${subprogram} = distinct !DISubprogram(name: "f${number}", type: !3, spFlags: DISPFlagDefinition, unit: !0)
${variable} = !DILocalVariable(name: "sum", scope: ${subprogram}, type: !5)
${location} = !DILocation(line: ${number}, scope: ${subprogram})
`;
}

/** The first function has no subprogram, so that LLVM 6 gets the clone wrong. */
function smallFunctions(order) {
  const plain = "define void @plain() {\n  ret void, !dbg !DILocation(line: 1, scope: !4)\n}\n";
  return unit() + plain + main() + order.map(smallFunction).join("");
}

function nearEqual(number) {
  const add = (step) => `  %v${step + 1} = add i32 %v${step}, ${step === FIRST ? number : step}`;
  return `define i32 @m${number}(i32 %v${FIRST}) optsize {\n${each(20, add)}  ret i32 %v${FIRST + 20}\n}`;
}

/** `make` is given a tenth of `size`, and then all of it. A diff compares with `other`, or with itself. */
export const ORDINARY = {
  name: "small functions",
  size: 20_000,
  make: (count) => smallFunctions(numbers(count)),
  // A tenth of the locations are on other lines.
  other: (count) => smallFunctions(numbers(count)).replaceAll("0, scope: !", "1, scope: !"),
};

export const SHAPES = [
  {
    ...ORDINARY,
    name: "small functions, shuffled for the diff",
    size: 100_000,
    other: (count) =>
      smallFunctions(numbers(count).map((number) => FIRST + ((number * 7919) % count))),
  },
  {
    name: "instructions in one function",
    size: 1_000_000,
    make: (count) =>
      `${unit()}define i32 @f(i32 %v${FIRST - 1}) !dbg !4 {\n` +
      each(count, (n) => `  %v${n} = add i32 %v${n - 1}, 1, !dbg !${n}`) +
      `  ret i32 %v${FIRST + count - 1}\n}\n` +
      each(count, (n) => `!${n} = !DILocation(line: ${n}, scope: !4)`),
  },
  {
    name: "blocks in one function",
    size: 1_000_000,
    make: (count) =>
      unit() +
      main(
        each(count, (n) => `b${n}:\n  br i1 true, label %b${n + 1}, label %end`) +
          `b${FIRST + count}:\n  br label %end\nend:\n`,
      ),
  },
  {
    name: "`inlinedAt` nodes in a chain",
    size: 1_000_000,
    make: (count) =>
      unit() +
      main(each(count / 10, (n) => `  fence seq_cst, !dbg !${n}`)) +
      each(count, (n) => `!${n} = distinct !DILocation(line: 1, scope: !4, inlinedAt: !${n + 1})`) +
      `!${FIRST + count} = !DILocation(line: 1, scope: !4)\n`,
  },
  {
    name: "types in a chain",
    size: 1_000_000,
    make: (count) =>
      unit(`, retainedTypes: !{!${FIRST}}`) +
      main() +
      each(count, (n) => `!${n} = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !${n + 1})`) +
      `!${FIRST + count} = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "s")\n`,
  },
  {
    name: "uniqued nodes in a cycle",
    size: 1_000_000,
    make: (count) =>
      unit() +
      main("", `, !a !${FIRST}`) +
      each(count, (n) => `!${n} = !{!${n + 1}, i32 ${n}}`) +
      `!${FIRST + count} = !{!${FIRST}, !4}\n`,
  },
  {
    name: "uniqued nodes, each written twice",
    size: 500_000,
    make: (count) =>
      `${unit()}${main()}!list = !{!6}\n!6 = !{${numbers(2 * count).map((n) => `!${n}`)}}\n` +
      each(2 * count, (n) => `!${n} = !{${(n - FIRST + 1) % count ? `!${n + 1}` : ""}}`),
  },
  {
    name: "identical distinct nodes",
    size: 50_000,
    make: (count) =>
      unit() +
      main(each(count, (n) => `  fence seq_cst, !a !${n}`)) +
      each(count, (n) => `!${n} = distinct !{}`),
  },
  {
    name: "near-equal functions",
    size: 20_000,
    make: (count) => unit() + main() + each(count, nearEqual),
  },
];

/** What `-print-after-all` would write if each pass left the next of these modules. */
export function passLog(modules) {
  const dump = (text, index) =>
    `; *** IR Dump After Pass${index} on [module] ***\n; ModuleID = 'a'\n${text}`;
  return modules.map(dump).join("\n");
}
