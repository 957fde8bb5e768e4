//! Engines change the rounding mode, flush denormals to zero and unmask exceptions. Results must not notice.

#![allow(unsafe_code)]

/// Runs `body` in the IEEE 754 default mode, and then puts the thread's own mode back, even after a panic.
#[inline]
pub fn in_default_float_mode<T>(body: impl FnOnce() -> T) -> T {
    struct Restore(register::Bits);

    impl Drop for Restore {
        fn drop(&mut self) {
            register::write(self.0);
        }
    }

    // The compiler assumes the default mode, and would move inlined arithmetic across the switch.
    #[inline(never)]
    fn call<T>(body: &mut impl FnMut() -> T) -> T {
        body()
    }

    let found = register::read();
    let _restore = (found & register::MODE != register::DEFAULT).then(|| {
        register::write(register::DEFAULT);
        Restore(found)
    });
    let mut body = Some(body);
    call(std::hint::black_box(&mut || body.take().expect("it is called once")()))
}

/// For a body of [`in_default_float_mode`] that has called the host.
pub(super) fn return_to_default_float_mode() {
    if register::read() & register::MODE != register::DEFAULT {
        register::write(register::DEFAULT);
    }
}

#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"))]
mod register {
    pub type Bits = u32;
    /// MXCSR, less the flags that only record exceptions.
    pub const MODE: Bits = 0xFFC0;
    pub const DEFAULT: Bits = 0x1F80;

    pub fn read() -> Bits {
        let mut bits = 0;
        // SAFETY: it writes four bytes to `bits`.
        unsafe { std::arch::asm!("stmxcsr [{}]", in(reg) &mut bits, options(nostack, preserves_flags)) };
        bits
    }

    pub fn write(bits: Bits) {
        // SAFETY: the value is the default, or what this thread had before.
        unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &bits, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    pub type Bits = u64;
    /// All of FPCR.
    pub const MODE: Bits = Bits::MAX;
    pub const DEFAULT: Bits = 0;

    pub fn read() -> Bits {
        let bits;
        // SAFETY: it only reads a register.
        unsafe { std::arch::asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    pub fn write(bits: Bits) {
        // SAFETY: the value is the default, or what this thread had before.
        unsafe { std::arch::asm!("msr fpcr, {}", in(reg) bits, options(nostack, preserves_flags)) };
    }
}

/// WebAssembly has no modes. On any other target, the host must call in the default one.
#[cfg(not(any(
    all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"),
    target_arch = "aarch64"
)))]
mod register {
    pub type Bits = u32;
    pub const MODE: Bits = Bits::MAX;
    pub const DEFAULT: Bits = 0;

    pub fn read() -> Bits {
        DEFAULT
    }

    pub fn write(_: Bits) {}
}
