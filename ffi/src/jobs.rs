//! Your job system.

use std::ffi::c_void;

use presence_kernel::Jobs;

/// A piece of the library's work.
pub type PresenceJob = unsafe extern "C" fn(job_context: *mut c_void, index: u32);

/// Calls job(job_context, index) once for each index below count, and returns when all have returned. They may run in
/// any order and on any threads, the caller's too, since no job waits for another to start. count is from 2 to the
/// world's threads. A job needs up to 96 kB of stack. It must not throw.
///
/// It is called during a call on the world, from that call's thread, and never from inside a job. So const calls that
/// overlap may call it at once.
pub type PresenceParallelFor =
    Option<unsafe extern "C" fn(context: *mut c_void, count: u32, job: PresenceJob, job_context: *mut c_void)>;

pub(crate) struct HostJobs {
    pub parallel_for: unsafe extern "C" fn(*mut c_void, u32, PresenceJob, *mut c_void),
    pub context: *mut c_void,
}

// SAFETY: the host promised that any thread which calls the world may call its hook.
unsafe impl Send for HostJobs {}
// SAFETY: as for `Send`.
unsafe impl Sync for HostJobs {}

impl Jobs for HostJobs {
    fn parallel_for(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        unsafe extern "C" fn run(job: *mut c_void, index: u32) {
            // SAFETY: it points to `job` below, and the hook does not return before this does.
            unsafe { (*job.cast::<&(dyn Fn(usize) + Sync)>())(index as usize) }
        }
        // SAFETY: the host's promise.
        unsafe { (self.parallel_for)(self.context, count as u32, run, (&raw const job).cast_mut().cast()) }
    }
}
