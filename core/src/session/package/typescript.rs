//! Checks that the package's TypeScript types match the Rust ones. `BLESS=1` regenerates them.

use std::any::TypeId;

use ts_rs::{Config, TS, TypeVisitor};

use super::Answer;
use super::functions::{FUNCTIONS, Function, OwnOption};
use crate::hashing::{IndexMap, IndexSet};
use crate::present::check::CheckReport;
use crate::present::report::{DiffDocument, ExplainDocument};
use crate::present::timeline::TimelineDocument;
use crate::present::variables::json::VariablesDocument;
use crate::session::options::{OPTIONS, Topic};

const OPENING: &str =
    "// Generated from the engine's Rust types by `BLESS=1 cargo test --lib`. Do not edit.\n";

#[test]
fn the_packages_types_are_the_engines() {
    let results = [
        namespace::<Answer>("Engine"),
        namespace::<ExplainDocument>("Explain"),
        namespace::<CheckReport>("Check"),
        namespace::<VariablesDocument>("Variables"),
        namespace::<DiffDocument>("Diff"),
        namespace::<TimelineDocument>("Timeline"),
    ];
    let topics: IndexSet<_> = FUNCTIONS.iter().flat_map(|function| function.topics).map(settings).collect();
    let functions = FUNCTIONS.iter().filter(|function| !function.topics.is_empty()).map(options);
    let parts = [OPENING.into()].into_iter().chain(topics).chain(functions).chain(results);
    let expected = parts.collect::<Vec<String>>().join("\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/package/types.ts");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == expected, "{path} is outdated: run with BLESS=1");
}

/// `CloneSettings` for [`Topic::Clone`].
fn settings(topic: &Topic) -> String {
    let options = OPTIONS.iter().filter(|option| option.topic == *topic);
    let fields: String =
        options.map(|each| field((each.name, each.value, each.help), each.repeats())).collect();
    format!("export interface {topic:?}Settings {{\n{fields}}}\n")
}

/// `CloneOptions` for `clone`.
fn options(function: &Function) -> String {
    let name = camel_case(&format!("-{}-options", function.name));
    let topics: Vec<_> = function.topics.iter().map(|topic| format!("{topic:?}Settings")).collect();
    let fields: String = function.options.iter().map(|&option| field(option, false)).collect();
    format!("export interface {name} extends {} {{\n{fields}}}\n", topics.join(", "))
}

fn field((name, value, help): OwnOption, repeats: bool) -> String {
    let one = value.map_or("boolean", |value| if value == "N" { "number" } else { "string" });
    let several = if repeats { format!(" | readonly {one}[]") } else { String::new() };
    format!("  /** {help}. */\n  {}?: {one}{several} | undefined;\n", camel_case(name))
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('-');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

/// A type and all that it is made of. Each result has its own, as they use the same names.
fn namespace<T: TS + 'static>(name: &str) -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<T>();
    // The order of the visits differs from one build to the next.
    declarations.0.sort_keys();
    let lines = declarations.0.values().flat_map(|(_, declaration)| declaration.lines());
    let body: String = lines.map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect();
    format!("export declare namespace {name} {{\n{body}}}\n")
}

#[derive(Default)]
struct Declarations(IndexMap<String, (TypeId, String)>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a named type has a path.
        if T::output_path().is_none() {
            return;
        }
        let config = Config::new().with_large_int("number");
        let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
        match self.0.insert(T::ident(&config), (TypeId::of::<T>(), declaration)) {
            Some((other, _)) => assert!(other == TypeId::of::<T>(), "two types are `{}`", T::ident(&config)),
            None => T::visit_dependencies(self),
        }
    }
}
