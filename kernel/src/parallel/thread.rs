//! A thread that leaves no trace in the process.
//!
//! On Unix, `std::thread` registers a thread-local destructor on the thread that spawns, which keeps `dlclose` from
//! unloading the library. It also takes a pthread key that it never gives back, of which a process has about a
//! thousand, and ends the process if memory runs out. So there it calls the system itself.

#![allow(unsafe_code)]

/// What a thread does. It must not unwind.
pub(super) trait Body: Sync + 'static {
    fn run(&self);
}

const NAME: &std::ffi::CStr = c"presence";
const STACK_BYTES: usize = 2 << 20;

/// Dropping it waits for the thread to end.
#[cfg(unix)]
pub(super) struct Thread(libc::pthread_t);

// SAFETY: any thread may join another. On some systems its name is a pointer.
#[cfg(unix)]
unsafe impl Send for Thread {}

#[cfg(unix)]
impl Thread {
    /// `None` if the system refuses.
    ///
    /// # Safety
    /// `body` must stay where it is until the result has been dropped.
    pub unsafe fn start<B: Body>(body: &B) -> Option<Self> {
        use std::ffi::c_void;
        use std::mem::MaybeUninit;

        extern "C" fn run<B: Body>(body: *mut c_void) -> *mut c_void {
            // SAFETY: the name is a short C string, and `start` was promised that the body is still there.
            unsafe {
                #[cfg(any(target_os = "linux", target_os = "android"))]
                libc::pthread_setname_np(libc::pthread_self(), NAME.as_ptr());
                #[cfg(target_vendor = "apple")]
                libc::pthread_setname_np(NAME.as_ptr());
                (*body.cast::<B>()).run();
            }
            std::ptr::null_mut()
        }

        let (mut thread, mut options) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        let body = std::ptr::from_ref(body).cast_mut().cast();
        // SAFETY: each of the two is used only once the system has filled it in.
        unsafe {
            (libc::pthread_attr_init(options.as_mut_ptr()) == 0).then_some(())?;
            libc::pthread_attr_setstacksize(options.as_mut_ptr(), STACK_BYTES);
            let started = libc::pthread_create(thread.as_mut_ptr(), options.as_ptr(), run::<B>, body) == 0;
            libc::pthread_attr_destroy(options.as_mut_ptr());
            started.then(|| Self(thread.assume_init()))
        }
    }
}

#[cfg(unix)]
impl Drop for Thread {
    fn drop(&mut self) {
        // SAFETY: it was started, and nothing else joins it.
        unsafe { libc::pthread_join(self.0, std::ptr::null_mut()) };
    }
}

/// Dropping it waits for the thread to end.
#[cfg(not(unix))]
pub(super) struct Thread(Option<std::thread::JoinHandle<()>>);

#[cfg(not(unix))]
impl Thread {
    /// `None` if the system refuses.
    ///
    /// # Safety
    /// `body` must stay where it is until the result has been dropped.
    pub unsafe fn start<B: Body>(body: &B) -> Option<Self> {
        // SAFETY: the caller's promise.
        let body: &'static B = unsafe { &*std::ptr::from_ref(body) };
        let builder = std::thread::Builder::new().name(NAME.to_string_lossy().into()).stack_size(STACK_BYTES);
        builder.spawn(|| body.run()).ok().map(|handle| Self(Some(handle)))
    }
}

#[cfg(not(unix))]
impl Drop for Thread {
    fn drop(&mut self) {
        self.0.take().map(std::thread::JoinHandle::join);
    }
}
