//! The attributes that releases 5 to 22 know, and where each may stand.

use super::keywords;

keywords! {
    /// In the order LLVM prints them.
    pub(crate) enum AttrKind {
        AllocAlign = b"allocalign", AllocatedPointer = b"allocptr", AlwaysInline = b"alwaysinline",
        ArgMemOnly = b"argmemonly", Builtin = b"builtin", Cold = b"cold",
        Convergent = b"convergent",
        CoroDestroyOnlyWhenComplete = b"coro_only_destroy_when_complete",
        CoroElideSafe = b"coro_elide_safe", DeadOnReturn = b"dead_on_return",
        DeadOnUnwind = b"dead_on_unwind",
        DisableSanitizerInstrumentation = b"disable_sanitizer_instrumentation",
        FnRetThunkExtern = b"fn_ret_thunk_extern", Hot = b"hot",
        HybridPatchable = b"hybrid_patchable", ImmArg = b"immarg", InReg = b"inreg",
        InaccessibleMemOnly = b"inaccessiblememonly",
        InaccessibleMemOrArgMemOnly = b"inaccessiblemem_or_argmemonly", InlineHint = b"inlinehint",
        JumpTable = b"jumptable", MinSize = b"minsize", MustProgress = b"mustprogress",
        Naked = b"naked", Nest = b"nest", NoAlias = b"noalias", NoBuiltin = b"nobuiltin",
        NoCallback = b"nocallback", NoCapture = b"nocapture", NoCfCheck = b"nocf_check",
        NoCreateUndefOrPoison = b"nocreateundeforpoison",
        NoDivergenceSource = b"nodivergencesource", NoDuplicate = b"noduplicate", NoExt = b"noext",
        NoFree = b"nofree", NoImplicitFloat = b"noimplicitfloat", NoInline = b"noinline",
        NoMerge = b"nomerge", NoProfile = b"noprofile", NoRecurse = b"norecurse",
        NoRedZone = b"noredzone", NoReturn = b"noreturn", NoSanitizeBounds = b"nosanitize_bounds",
        NoSanitizeCoverage = b"nosanitize_coverage", NoSync = b"nosync", NoUndef = b"noundef",
        NoUnwind = b"nounwind", NonLazyBind = b"nonlazybind", NonNull = b"nonnull",
        NullPointerIsValid = b"null_pointer_is_valid", OptForFuzzing = b"optforfuzzing",
        OptimizeForDebugging = b"optdebug", OptimizeForSize = b"optsize", OptimizeNone = b"optnone",
        PresplitCoroutine = b"presplitcoroutine", ReadNone = b"readnone", ReadOnly = b"readonly",
        Returned = b"returned", ReturnsTwice = b"returns_twice", SignExt = b"signext",
        SafeStack = b"safestack", SanitizeAddress = b"sanitize_address",
        SanitizeAllocToken = b"sanitize_alloc_token", SanitizeHwAddress = b"sanitize_hwaddress",
        SanitizeMemTag = b"sanitize_memtag", SanitizeMemory = b"sanitize_memory",
        SanitizeNumericalStability = b"sanitize_numerical_stability",
        SanitizeRealtime = b"sanitize_realtime",
        SanitizeRealtimeBlocking = b"sanitize_realtime_blocking",
        SanitizeThread = b"sanitize_thread", SanitizeType = b"sanitize_type",
        ShadowCallStack = b"shadowcallstack", SkipProfile = b"skipprofile",
        Speculatable = b"speculatable", SpeculativeLoadHardening = b"speculative_load_hardening",
        StackProtect = b"ssp", StackProtectReq = b"sspreq", StackProtectStrong = b"sspstrong",
        StrictFp = b"strictfp", SwiftAsync = b"swiftasync", SwiftError = b"swifterror",
        SwiftSelf = b"swiftself", WillReturn = b"willreturn", Writable = b"writable",
        WriteOnly = b"writeonly", ZeroExt = b"zeroext", ByRef = b"byref", ByVal = b"byval",
        ElementType = b"elementtype", InAlloca = b"inalloca", Preallocated = b"preallocated",
        StructRet = b"sret", Align = b"align", AllocKind = b"allockind", AllocSize = b"allocsize",
        Captures = b"captures", Dereferenceable = b"dereferenceable",
        DereferenceableOrNull = b"dereferenceable_or_null", Memory = b"memory",
        NoFpClass = b"nofpclass", StackAlignment = b"alignstack", UwTable = b"uwtable",
        VScaleRange = b"vscale_range", Range = b"range", Initializes = b"initializes",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AttrPlace {
    Function,
    Parameter,
    Result,
}

impl AttrKind {
    /// Whether any release allows the attribute there.
    pub(crate) fn applies_to(self, place: AttrPlace) -> bool {
        use AttrKind::*;
        match self {
            Align | StackAlignment => true,
            InReg
            | NoAlias
            | NoExt
            | NoUndef
            | NonNull
            | SignExt
            | ZeroExt
            | Dereferenceable
            | DereferenceableOrNull
            | NoFpClass
            | Range => place != AttrPlace::Function,
            NoFree | ReadNone | ReadOnly | WriteOnly | Preallocated => place != AttrPlace::Result,
            AllocAlign | AllocatedPointer | DeadOnReturn | DeadOnUnwind | ImmArg | Nest | NoCapture
            | Returned | SwiftAsync | SwiftError | SwiftSelf | Writable | ByRef | ByVal | ElementType
            | InAlloca | StructRet | Captures | Initializes => place == AttrPlace::Parameter,
            _ => place == AttrPlace::Function,
        }
    }
}
