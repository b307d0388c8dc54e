//! Global variables, aliases, ifuncs, and the headers of functions.

use super::names::Name;
use super::{Parser, Step};
use crate::format::text::{Lexer, Span, TokenKind};
use crate::ir::{
    AttrList, AttrPlace, ConstId, Definition, DllStorage, Function, FunctionHeader, GlobalId, Linkage,
    Properties, Sanitizer, Sym, ThreadLocal, TypeId, UnnamedAddr, Variable, Visibility,
};
use crate::strings::did_you_mean;

impl Parser<'_> {
    /// `@name`, used as a value of type `ty`.
    pub(super) fn global_address(&mut self, ty: TypeId) -> Step<ConstId> {
        let span = self.token.span;
        if self.ctx.types.pointer_space(ty).is_none() {
            return Err(self
                .error(span, format!("a global is a pointer, not a value of type {}", self.type_name(ty))));
        }
        let global = self.global_use(ty)?;
        self.check_type(span, self.ctx.globals[global].address_type, ty)?;
        Ok(self.ctx.globals[global].address)
    }

    /// `@name`, where the text gives no type.
    pub(super) fn function_name(&mut self) -> Step<GlobalId> {
        self.global_use(TypeId::VOID)
    }

    fn global_use(&mut self, ty: TypeId) -> Step<GlobalId> {
        if self.token.kind != TokenKind::Global {
            return Err(self.expected("the name of a global"));
        }
        let name = self.name()?;
        let Some(global) = self.globals.get(name).map(|entry| entry.item) else {
            let global = self.ctx.new_global(name.sym(), TypeId::VOID, ty);
            self.globals.insert(name, global, Some(self.previous));
            return Ok(global);
        };
        if self.ctx.globals[global].address_type == TypeId::VOID {
            self.ctx.globals[global].address_type = ty;
        }
        Ok(global)
    }

    /// Takes the name of the global that is being defined.
    fn claim_global(&mut self) -> Step<GlobalId> {
        let span = self.token.span;
        let name = self.name()?;
        let mut next = self.next_global_number;
        let name = self.number_in_order(name, &mut next, span)?;
        self.next_global_number = next;
        Ok(self.globals.claim(name).map_err(|_| self.defined_twice(span))?.unwrap_or_else(|| {
            let global = self.ctx.new_global(name.sym(), TypeId::VOID, TypeId::VOID);
            self.globals.insert(name, global, None);
            global
        }))
    }

    /// Gives a definition without a name the `next` number. Numbers may be skipped, but not go back.
    pub(super) fn number_in_order(&mut self, name: Name, next: &mut u32, span: Span) -> Step<Name> {
        let number = match name {
            Name::NONE => *next,
            Name::Named(_) => return Ok(name),
            Name::Numbered(number) if number >= *next => number,
            Name::Numbered(_) => {
                return Err(self.error(span, format!("numbers must rise: the next free one is {next}")));
            }
        };
        *next = number.saturating_add(1);
        Ok(Name::Numbered(number))
    }

    fn set_global_type(&mut self, global: GlobalId, value_type: TypeId, space: u32, name: Span) -> Step {
        let address_type = self.module.pointer_to(self.ctx, value_type, space);
        let used_as = std::mem::replace(&mut self.ctx.globals[global].address_type, address_type);
        self.ctx.globals[global].value_type = value_type;
        if used_as == TypeId::VOID { Ok(()) } else { self.check_type(name, address_type, used_as) }
    }

    /// `@name = internal global i32 0`, or an alias or ifunc.
    pub(super) fn global(&mut self) -> Step {
        let name = self.token.span;
        let global = self.claim_global()?;
        self.punct(b'=')?;
        let linkage = self.eat_keyword(Linkage::from_word);
        let mut properties = self.properties(linkage, name)?;
        if self.eat_word("thread_local") {
            let model = |parser: &mut Self| {
                parser
                    .eat_keyword(ThreadLocal::from_word)
                    .ok_or_else(|| parser.expected("a thread-local model"))
            };
            properties.thread_local =
                Some(if self.at(b'(') { self.in_parentheses(model)? } else { ThreadLocal::General });
        }
        properties.unnamed_addr = self.eat_keyword(UnnamedAddr::from_word);

        let mut definition = match self.word() {
            b"alias" | b"ifunc" => self.indirect_symbol(global, &properties, name)?,
            _ => Definition::Variable(self.variable(
                global,
                !linkage.is_some_and(Linkage::suits_declaration),
                name,
            )?),
        };
        let mut attachments = Vec::new();
        while self.eat(b',') {
            match &mut definition {
                _ if self.token.kind == TokenKind::MetaName => attachments.push(self.attachment()?),
                _ if self.placement(global, &mut properties)? => {}
                Definition::Variable(variable) => self.variable_property(variable)?,
                _ => return Err(self.expected("`partition`")),
            }
        }
        if let Definition::Variable(variable) = &mut definition {
            variable.attrs = self.attributes(AttrPlace::Function)?;
        }
        self.module.define(self.ctx, global, properties, attachments, definition);
        self.source_map.globals[global] = self.since(name);
        Ok(())
    }

    /// The `dso_local hidden dllexport` after a linkage.
    fn properties(&mut self, linkage: Option<Linkage>, span: Span) -> Step<Properties> {
        let properties = Properties {
            linkage: linkage.unwrap_or_default(),
            dso_local: !self.eat_word("dso_preemptable") && self.eat_word("dso_local"),
            visibility: self.eat_keyword(Visibility::from_word).unwrap_or_default(),
            dll_storage: self.eat_keyword(DllStorage::from_word),
            ..Properties::default()
        };
        let consistent = !properties.linkage.is_local() || properties.visibility == Visibility::Default;
        self.require(
            consistent,
            self.since(span),
            "a `private` or `internal` global cannot be `hidden` or `protected`",
        )?;
        let is_imported = properties.dll_storage == Some(DllStorage::Import);
        self.require(
            !(is_imported && properties.dso_local),
            self.since(span),
            "a `dllimport` global cannot be `dso_local`",
        )?;
        Ok(properties)
    }

    /// `addrspace(1) constant i32 7`
    fn variable(&mut self, global: GlobalId, initialized: bool, name: Span) -> Step<Variable> {
        let space = self.address_space()?.unwrap_or(0);
        let externally_initialized = self.eat_word("externally_initialized");
        let constant = self.eat_word("constant");
        if !constant && !self.eat_word("global") {
            let words =
                Linkage::ALL.iter().map(|linkage| linkage.word()).chain(["global", "constant", "alias"]);
            return Err(self.expected_with_help("`global` or `constant`", did_you_mean(self.word(), words)));
        }
        let start = self.token.span;
        let ty = self.ty()?;
        let allowed = ![TypeId::LABEL, TypeId::METADATA, TypeId::TOKEN].contains(&ty)
            && self.ctx.types.signature(ty).is_none();
        self.require(allowed, self.since(start), "a global variable cannot have this type")?;
        self.set_global_type(global, ty, space, name)?;
        let initializer = if initialized { Some(self.constant(ty)?) } else { None };
        Ok(Variable { constant, externally_initialized, initializer, ..Variable::default() })
    }

    /// `code_model "small"` or `no_sanitize_address`
    fn variable_property(&mut self, variable: &mut Variable) -> Step {
        if self.eat_word("code_model") {
            variable.code_model = self.string()?;
            return Ok(());
        }
        let sanitizer = self.eat_keyword(Sanitizer::from_word);
        let sanitizer = sanitizer.ok_or_else(|| {
            let others = ["align", "section", "partition", "comdat", "code_model"];
            let help = did_you_mean(
                self.word(),
                Sanitizer::ALL.iter().map(|sanitizer| sanitizer.word()).chain(others),
            );
            self.expected_with_help("a property such as `align` or `section`, or an attachment", help)
        })?;
        if let Err(position) = variable.sanitizers.binary_search(&sanitizer) {
            variable.sanitizers.insert(position, sanitizer);
        }
        Ok(())
    }

    /// `alias i32, ptr @target` or `ifunc void (), ptr @resolver`
    fn indirect_symbol(&mut self, global: GlobalId, properties: &Properties, name: Span) -> Step<Definition> {
        let is_alias = self.word() == b"alias";
        let allowed = !is_alias
            || !matches!(properties.linkage, Linkage::Common | Linkage::Appending | Linkage::ExternWeak);
        self.require(allowed, name, "an alias cannot have this linkage")?;
        self.advance();
        let ty = self.ty()?;
        self.punct(b',')?;
        let start = self.token.span;
        let target = match self.word() {
            b"bitcast" | b"getelementptr" | b"addrspacecast" | b"inttoptr" => self.expression()?,
            _ => self.typed_constant()?,
        };
        let space = self.ctx.types.pointer_space(self.ctx.const_type(target));
        let space = space.ok_or_else(|| {
            self.error(self.since(start), "the target of an alias or ifunc must be a pointer")
        })?;
        self.set_global_type(global, ty, space, name)?;
        Ok(if is_alias { Definition::Alias(target) } else { Definition::IFunc(target) })
    }

    /// `section "s"`, `partition "p"`, `comdat($c)` or `align 8`, and whether one was there.
    fn placement(&mut self, global: GlobalId, properties: &mut Properties) -> Step<bool> {
        if self.eat_word("section") {
            properties.section = self.string()?;
        } else if self.eat_word("partition") {
            properties.partition = self.string()?;
        } else if self.eat_word("align") {
            properties.align = self.alignment()?;
        } else if self.eat_word("comdat") {
            let start = self.previous;
            properties.comdat = if self.at(b'(') {
                self.in_parentheses(Self::comdat_name)?
            } else {
                self.ctx.globals[global].name
            };
            self.require(!properties.comdat.is_empty(), start, "a comdat needs a name")?;
            self.comdat_uses.push((properties.comdat, self.since(start)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn comdat_name(&mut self) -> Step<Sym> {
        if self.token.kind == TokenKind::Comdat {
            Ok(self.name()?.sym())
        } else {
            Err(self.expected("a comdat, such as `$name`"))
        }
    }

    /// `declare i32 @f(i32)` or `define i32 @f(i32 %x) { ... }`
    pub(super) fn function(&mut self) -> Step {
        let start = self.token.span;
        let defines = self.word() == b"define";
        self.advance();
        let mut attachments = Vec::new();
        while !defines && self.token.kind == TokenKind::MetaName {
            attachments.push(self.attachment()?);
        }
        let (global, properties, header) =
            self.function_header(defines, start).inspect_err(|_| self.claim_broken_function(start))?;
        while defines && self.token.kind == TokenKind::MetaName {
            attachments.push(self.attachment()?);
        }
        let body = if defines { Some(self.body(global, self.ctx.globals[global].value_type)?) } else { None };
        self.function.reset();
        self.module.define(
            self.ctx,
            global,
            properties,
            attachments,
            Definition::Function(Box::new(Function { header, body })),
        );
        self.source_map.globals[global] = self.since(start);
        Ok(())
    }

    /// Counts a function whose header has an error as defined, so that its callers cause no further errors.
    pub(super) fn claim_broken_function(&mut self, start: Span) {
        let mut lexer = Lexer::new(
            &self.text[..Span::rest_of_line(self.text, start.start).end as usize],
            start.start as usize,
        );
        let mut tokens = std::iter::repeat_with(|| lexer.next_token());
        let name = tokens.find(|token| matches!(token.kind, TokenKind::Global | TokenKind::End));
        if let Some(name) =
            name.filter(|name| name.kind == TokenKind::Global && name.span.start >= self.token.span.start)
        {
            (self.token, self.lexer) = (name, lexer);
            _ = self.claim_global();
        }
    }

    fn function_header(
        &mut self,
        defines: bool,
        start: Span,
    ) -> Step<(GlobalId, Properties, FunctionHeader)> {
        let linkage = self.eat_keyword(Linkage::from_word);
        let mut properties = self.properties(linkage, start)?;
        let allowed = match properties.linkage {
            Linkage::External => true,
            Linkage::Common | Linkage::Appending => false,
            other => other.suits_declaration() != defines,
        };
        if !allowed {
            let what = if defines { "definition" } else { "declaration" };
            return Err(self.error(
                self.since(start),
                format!("a function's {what} cannot be `{}`", properties.linkage),
            ));
        }
        let convention = self.calling_convention()?;
        let result_attrs = self.attributes(AttrPlace::Result)?;
        let result_start = self.token.span;
        let result = self.type_or_void()?;
        self.check_result_type(result, self.since(result_start))?;

        let name = self.token.span;
        if self.token.kind != TokenKind::Global {
            return Err(self.expected("the function's name"));
        }
        let global = self.claim_global()?;
        let (function_type, params) = self.parameters(result, defines)?;
        properties.unnamed_addr = self.eat_keyword(UnnamedAddr::from_word);
        let space = self.address_space()?.unwrap_or(self.program_space);
        self.set_global_type(global, function_type, space, name)?;

        // An `align` among the attributes becomes the function's own when groups are resolved.
        let attrs =
            AttrList { function: self.attributes(AttrPlace::Function)?, result: result_attrs, params };
        let mut header = FunctionHeader { convention, attrs, ..FunctionHeader::default() };
        while self.placement(global, &mut properties)? {}
        if self.eat_word("gc") {
            header.gc = self.string()?;
        }
        for (word, field) in [
            ("prefix", &mut header.prefix),
            ("prologue", &mut header.prologue),
            ("personality", &mut header.personality),
        ] {
            if self.eat_word(word) {
                *field = Some(self.typed_constant()?);
            }
        }
        Ok((global, properties, header))
    }
}
