//! Random programs with work for every pass: families of near-equal functions that have unused
//! arguments and results, values that can sink, and debug info in odd places. `main` prints what
//! each function gives.

use std::fmt::Write;

use fastrand::Rng;

const FAMILIES: usize = 4;

pub fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut program =
        Program { is_old: rng.bool(), nodes: Vec::new(), text: String::new(), debug: rng.fork() };
    let mut calls = Vec::new();
    for family in 0..FAMILIES {
        let (plan, linkage) =
            (rng.u64(..), ["internal", "internal", "", "weak", "linkonce_odr"][rng.usize(..5)]);
        for member in 0..rng.usize(1..6) {
            let name = format!("f{family}_{member}");
            // Two members with the same seed for their whims are equal.
            let (plan, whims) = (Rng::with_seed(plan), Rng::with_seed(rng.u64(..3)));
            let pointer = if program.is_old { ["i32*", "i8*"][rng.usize(..2)] } else { "ptr" };
            Function::new(&mut program, plan, whims).write(&name, linkage, pointer);
            calls.push((name, pointer));
        }
    }
    program.finish(&calls, &mut rng)
}

struct Program {
    /// Typed pointers and intrinsic calls, not opaque pointers and records.
    is_old: bool,
    /// The nodes from `!10` on.
    nodes: Vec<String>,
    text: String,
    /// Decides on debug info alone.
    debug: Rng,
}

impl Program {
    fn node(&mut self, node: String) -> String {
        self.nodes.push(node);
        format!("!{}", self.nodes.len() + 9)
    }

    fn pointer_to(&self, ty: &str) -> String {
        if self.is_old { format!("{ty}*") } else { "ptr".into() }
    }

    fn finish(mut self, calls: &[(String, &str)], rng: &mut Rng) -> String {
        let [bytes, format] = ["i8", "[4 x i8]"].map(|ty| self.pointer_to(ty));
        let mut main = Function::new(&mut self, rng.fork(), rng.fork());
        main.open("define i32 @main()");
        main.line(&format!("%format = getelementptr [4 x i8], {format} @format, i32 0, i32 0"));
        for (index, (name, pointer)) in calls.iter().flat_map(|call| [call; 3]).enumerate() {
            let (a, b) = (rng.i32(-50..50), rng.i32(-50..50));
            main.line(&format!(
                "%r{index} = call {{ i32, i32 }} @{name}(i32 {a}, i32 {b}, i32 {index}, {pointer} null)"
            ));
            main.describe(&format!("{{ i32, i32 }} %r{index}"));
            if rng.u8(..4) > 0 {
                main.line(&format!(
                    "%e{index} = extractvalue {{ i32, i32 }} %r{index}, {}",
                    usize::from(rng.u8(..8) == 0)
                ));
                main.line(&format!("call i32 ({bytes}, ...) @printf({bytes} %format, i32 %e{index})"));
            }
        }
        let state = main.program.pointer_to("i32");
        main.line(&format!("%state = load i32, {state} @state"));
        main.line(&format!("call i32 ({bytes}, ...) @printf({bytes} %format, i32 %state)"));
        main.line("ret i32 0");
        self.text += "}\n@state = global i32 0\n@format = constant [4 x i8] c\"%d\\0A\\00\"\n";
        _ = writeln!(self.text, "declare i32 @printf({bytes}, ...)");
        self.text +=
            if self.is_old { "declare void @llvm.dbg.value(metadata, metadata, metadata)\n" } else { "" };
        self.text += "!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: \"random.c\", directory: \"/src\")
!2 = !{i32 2, !\"Debug Info Version\", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = !DIBasicType(name: \"int\", size: 32, encoding: DW_ATE_signed)
!5 = !{!\"llvm.loop.mustprogress\"}
";
        self.nodes.iter().zip(10..).for_each(|(node, number)| _ = writeln!(self.text, "!{number} = {node}"));
        self.text
    }
}

struct Function<'a> {
    program: &'a mut Program,
    /// The same for a whole family.
    plan: Rng,
    /// Makes a member stray from the plan.
    whims: Rng,
    subprogram: Option<String>,
    count: usize,
}

impl<'a> Function<'a> {
    fn new(program: &'a mut Program, plan: Rng, whims: Rng) -> Self {
        Self { program, plan, whims, subprogram: None, count: 0 }
    }

    fn open(&mut self, header: &str) {
        let fields = "name: \"f\", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0";
        self.subprogram = (self.program.debug.u8(..5) > 0)
            .then(|| self.program.node(format!("distinct !DISubprogram({fields})")));
        let attachment =
            self.subprogram.as_ref().map_or(String::new(), |subprogram| format!(" !dbg {subprogram}"));
        _ = writeln!(self.program.text, "{header}{attachment} {{\nentry:");
    }

    fn write(mut self, name: &str, linkage: &str, pointer: &str) {
        self.open(&format!(
            "define {linkage} {{ i32, i32 }} @{name}(i32 %a, i32 %b, i32 %unused, {pointer} %p) optsize"
        ));
        self.describe("i32 %unused");
        let mut values = vec!["%a".to_owned(), "%b".to_owned()];
        self.compute(&mut values);
        let (left, right) = (self.pick(&values), self.pick(&values));
        self.line(&format!("%less = icmp slt i32 {left}, {right}"));
        self.line(&format!("%null = icmp eq {pointer} %p, null"));
        let condition = self.pick(&["%less".into(), "%null".into()]);
        self.line(&format!("br i1 {condition}, label %then, label %loop"));

        self.program.text += "then:\n";
        let mut inner = values.clone();
        self.compute(&mut inner);
        self.line("br label %loop");

        self.program.text += "loop:\n";
        let (from_entry, from_then) = (self.pick(&values), self.pick(&inner));
        self.line(&format!(
            "%sum = phi i32 [ {from_entry}, %entry ], [ {from_then}, %then ], [ %next, %loop ]"
        ));
        self.line("%round = phi i32 [ 0, %entry ], [ 1, %then ], [ %more, %loop ]");
        values.push("%sum".into());
        self.compute(&mut values);
        let step = self.pick(&values);
        self.line(&format!("%next = add i32 %sum, {step}"));
        self.line("%more = add i32 %round, 1");
        self.line("%again = icmp ult i32 %more, 3");
        let (own, start) = (
            self.program.nodes.len() + 10,
            self.subprogram.as_ref().map(|scope| format!("!DILocation(scope: {scope}), ")),
        );
        let id = self.program.node(format!("distinct !{{!{own}, {}!5}}", start.unwrap_or_default()));
        self.line(&format!("br i1 %again, label %loop, label %end, !llvm.loop {id}"));

        self.program.text += "end:\n";
        let other = self.pick(&values);
        self.line("%half = insertvalue { i32, i32 } undef, i32 %next, 0");
        self.line(&format!("%whole = insertvalue {{ i32, i32 }} %half, i32 {other}, 1"));
        self.line("%spare = insertvalue { i32, i32 } %whole, i32 %a, 0");
        let result = self.pick(&["%whole".into(), "%spare".into()]);
        self.line(&format!("ret {{ i32, i32 }} {result}"));
        self.program.text += "}\n";
    }

    fn compute(&mut self, values: &mut Vec<String>) {
        const OPERATIONS: [&str; 9] = ["add", "sub", "mul", "xor", "udiv", "srem", "ashr", "load", "store"];
        for _ in 0..self.plan.usize(1..6) {
            let (operation, left) = (OPERATIONS[self.plan.usize(..OPERATIONS.len())], self.pick(values));
            let constant = (self.choose(20) + 1).to_string();
            let right = if OPERATIONS[..4].contains(&operation) && self.plan.bool() {
                self.pick(values)
            } else {
                constant
            };
            let (name, state) = (format!("%v{}", self.count), self.program.pointer_to("i32"));
            self.count += 1;
            match operation {
                "store" => {
                    self.line(&format!("store i32 {left}, {state} @state"));
                    continue;
                }
                "load" => self.line(&format!("{name} = load i32, {state} @state")),
                _ => self.line(&format!("{name} = {operation} i32 {left}, {right}")),
            }
            self.describe(&format!("i32 {name}"));
            values.push(name);
        }
    }

    /// The family's choice, or now and then the member's own.
    fn choose(&mut self, count: usize) -> usize {
        let planned = self.plan.usize(..count);
        if self.whims.u8(..12) == 0 { self.whims.usize(..count) } else { planned }
    }

    fn pick(&mut self, values: &[String]) -> String {
        values[self.choose(values.len())].clone()
    }

    fn location(&mut self) -> Option<String> {
        let line = self.program.debug.u8(1..);
        Some(self.program.node(format!("!DILocation(line: {line}, scope: {})", self.subprogram.as_ref()?)))
    }

    fn line(&mut self, text: &str) {
        let is_located = text.contains("call ") || self.program.debug.u8(..5) > 0;
        let location = self.location().filter(|_| is_located).map(|location| format!(", !dbg {location}"));
        _ = writeln!(self.program.text, "  {text}{}", location.unwrap_or_default());
    }

    fn describe(&mut self, value: &str) {
        for _ in 0..self.program.debug.u8(..3) {
            let (Some(location), Some(scope)) = (self.location(), &self.subprogram) else { return };
            let number = self.program.debug.u8(..8);
            let variable =
                self.program.node(format!("!DILocalVariable(name: \"v{number}\", scope: {scope}, type: !4)"));
            self.program.text += &match self.program.is_old {
                true => format!(
                    "  call void @llvm.dbg.value(metadata {value}, metadata {variable}, metadata !DIExpression()), !dbg {location}\n"
                ),
                false => format!("    #dbg_value({value}, {variable}, !DIExpression(), {location})\n"),
            };
        }
    }
}
