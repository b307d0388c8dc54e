//! FileCheck's command line.

use super::Obstacle;
use super::pattern::{Binding, Bindings, is_name};

#[derive(Default)]
pub struct Options {
    /// The file with the directives.
    pub file: Option<String>,
    /// None means `CHECK`.
    pub(super) prefixes: Vec<String>,
    /// None means `COM` and `RUN`.
    pub(super) comment_prefixes: Vec<String>,
    pub(super) implicit_nots: Vec<String>,
    pub(super) variables: Bindings,
    pub(super) strict_whitespace: bool,
    pub(super) match_full_lines: bool,
    pub(super) ignore_case: bool,
    pub(super) allow_empty: bool,
    pub(super) allow_unused_prefixes: bool,
    pub(super) scoped_variables: bool,
    /// One that FileCheck has since dropped.
    pub(crate) old_option: Option<&'static str>,
}

impl Options {
    pub fn parse(arguments: &[String]) -> Result<Self, Obstacle> {
        let (mut options, mut arguments) = (Self::default(), arguments.iter().map(String::as_str));
        while let Some(argument) = arguments.next() {
            let unsupported =
                || Obstacle::Unsupported(format!("FileCheck's argument `{argument}` is not supported"));
            let Some(option) = argument.strip_prefix("--").or(argument.strip_prefix('-')) else {
                options.file.replace(argument.into()).map_or(Ok(()), |_| Err(unsupported()))?;
                continue;
            };
            let (name, attached) =
                option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
            let mut value = || {
                attached
                    .or_else(|| arguments.next())
                    .ok_or_else(|| Obstacle::Malformed(format!("`{argument}` needs a value")))
            };
            match (name, attached) {
                ("check-prefix" | "check-prefixes", _) => {
                    options.prefixes.extend(value()?.split(',').map(Into::into))
                }
                ("comment-prefixes", _) => {
                    options.comment_prefixes.extend(value()?.split(',').map(Into::into))
                }
                ("implicit-check-not", _) => options.implicit_nots.push(value()?.into()),
                ("strict-whitespace", None) => options.strict_whitespace = true,
                ("match-full-lines", None) => options.match_full_lines = true,
                ("ignore-case", None) => options.ignore_case = true,
                ("allow-empty", None) => options.allow_empty = true,
                ("allow-unused-prefixes", None | Some("true")) => options.allow_unused_prefixes = true,
                ("enable-var-scope", None) => options.scoped_variables = true,
                // These change only what FileCheck prints.
                ("dump-input" | "dump-input-filter" | "dump-input-context", _) => _ = value()?,
                ("dump-input-on-failure", _) => options.old_option = Some("dump-input-on-failure"),
                ("v" | "vv" | "color", _) | ("allow-unused-prefixes", Some("false")) => {}
                (_, Some(text)) if name.strip_prefix('D').is_some_and(is_name) => {
                    options.variables.insert(name[1..].into(), Binding::Text(text.into()));
                }
                _ => return Err(unsupported()),
            }
        }
        Ok(options)
    }
}
