//! Calling conventions: numbers, most of which have a name.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CallingConvention {
    pub(crate) number: u16,
    /// Whether it was written by name. Older releases know a new convention only by its number.
    pub(crate) named: bool,
}

/// `riscv_vls_cc(32)`. Each doubling of the vector length is the next number.
const RISCV_VLS_32: u16 = 112;
const RISCV_VLS_DOUBLINGS: u16 = 12;

#[rustfmt::skip]
const NAMES: &[(&str, u16)] = &[
    ("ccc", 0), ("fastcc", 8), ("coldcc", 9), ("ghccc", 10), ("webkit_jscc", 12), ("anyregcc", 13),
    ("preserve_mostcc", 14), ("preserve_allcc", 15), ("swiftcc", 16), ("cxx_fast_tlscc", 17),
    ("tailcc", 18), ("cfguard_checkcc", 19), ("swifttailcc", 20), ("preserve_nonecc", 21),
    ("x86_stdcallcc", 64), ("x86_fastcallcc", 65), ("arm_apcscc", 66), ("arm_aapcscc", 67),
    ("arm_aapcs_vfpcc", 68), ("msp430_intrcc", 69), ("x86_thiscallcc", 70), ("ptx_kernel", 71),
    ("ptx_device", 72), ("spir_func", 75), ("spir_kernel", 76), ("intel_ocl_bicc", 77),
    ("x86_64_sysvcc", 78), ("win64cc", 79), ("x86_vectorcallcc", 80), ("hhvmcc", 81),
    ("hhvm_ccc", 82), ("x86_intrcc", 83), ("avr_intrcc", 84), ("avr_signalcc", 85),
    ("amdgpu_vs", 87), ("amdgpu_gs", 88), ("amdgpu_ps", 89), ("amdgpu_cs", 90),
    ("amdgpu_kernel", 91), ("x86_regcallcc", 92), ("amdgpu_hs", 93), ("amdgpu_ls", 95),
    ("amdgpu_es", 96), ("aarch64_vector_pcs", 97), ("aarch64_sve_vector_pcs", 98),
    ("amdgpu_gfx", 100), ("aarch64_sme_preservemost_from_x0", 102),
    ("aarch64_sme_preservemost_from_x2", 103), ("amdgpu_cs_chain", 104),
    ("amdgpu_cs_chain_preserve", 105), ("m68k_rtdcc", 106), ("graalcc", 107),
    ("riscv_vector_cc", 110), ("aarch64_sme_preservemost_from_x1", 111),
    ("amdgpu_gfx_whole_wave", 124), ("cheriot_compartmentcallcc", 125),
    ("cheriot_compartmentcalleecc", 126), ("cheriot_librarycallcc", 127),
];

impl CallingConvention {
    pub(crate) fn from_word(word: &[u8]) -> Option<Self> {
        let &(_, number) = NAMES.iter().find(|entry| entry.0.as_bytes() == word)?;
        Some(Self { number, named: number != 0 })
    }

    pub(crate) fn has_name(number: u16) -> bool {
        let is_riscv_vls = (RISCV_VLS_32..RISCV_VLS_32 + RISCV_VLS_DOUBLINGS).contains(&number);
        is_riscv_vls || number != 0 && NAMES.iter().any(|entry| entry.1 == number)
    }

    /// Whether it is known to be for plain calls, not for a kernel, a shader or an interrupt.
    pub(crate) fn is_ordinary(self) -> bool {
        matches!(self.number, 0 | 8 | 9 | 14..=16 | 64..=68 | 70 | 72 | 75 | 78..=80 | 97)
    }

    pub(crate) fn riscv_vls(vector_length: u64) -> Option<Self> {
        let doublings = (0..RISCV_VLS_DOUBLINGS).find(|&n| 32 << n == vector_length)?;
        Some(Self { number: RISCV_VLS_32 + doublings, named: true })
    }
}

impl std::fmt::Display for CallingConvention {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match NAMES.iter().find(|entry| entry.1 == self.number) {
            _ if !self.named => write!(f, "cc{}", self.number),
            // LLVM puts a second space after AVR's two.
            Some((name, _)) if name.starts_with("avr_") => write!(f, "{name} "),
            Some((name, _)) => f.write_str(name),
            None => write!(f, "riscv_vls_cc({})", 32 << (self.number - RISCV_VLS_32)),
        }
    }
}
