//! A probe behind the C ABI.

use std::ffi::CStr;

use super::*;

/// A call that tells a probe something.
#[derive(Clone, Debug)]
pub enum Step {
    Spawn(Sheet),
    Update(Sheet),
    Despawn(Vec<u64>),
    Pawn(u64),
    Foci(Sheet),
    RemoveFoci(Vec<u64>),
    Load(Vec<[i32; 3]>),
    Unload(Vec<[i32; 3]>),
}

pub fn raw_replicas(sheet: &Sheet) -> PresenceProbeReplicas {
    raw_rows!(PresenceProbeReplicas, sheet: x, y, z, carrier, exit_radius, flags)
}

pub fn raw_foci(sheet: &Sheet) -> PresenceProbeFoci {
    raw_rows!(PresenceProbeFoci, sheet: x, y, z, size_x, size_y, size_z, scale)
}

#[derive(Debug)]
pub struct Probe(pub *mut PresenceProbe);

impl Probe {
    pub fn new(def: *const PresenceProbeDef) -> Result<Self, Failure> {
        let mut pointer = std::ptr::null_mut();
        let outcome = checked(unsafe { presence_probe_create(def, &mut pointer) });
        assert_eq!(outcome.is_err(), pointer.is_null());
        outcome.map(|()| Self(pointer))
    }

    pub fn send(&self, step: &Step) -> Result<(), Failure> {
        checked(unsafe {
            match step {
                Spawn(sheet) => presence_probe_spawn(self.0, &raw_replicas(sheet)),
                Update(sheet) => presence_probe_update(self.0, &raw_replicas(sheet)),
                Despawn(ids) => presence_probe_despawn(self.0, ids.as_ptr(), ids.len() as u32),
                Pawn(id) => presence_probe_set_pawn(self.0, *id),
                Foci(sheet) => presence_probe_set_foci(self.0, &raw_foci(sheet)),
                RemoveFoci(ids) => presence_probe_remove_foci(self.0, ids.as_ptr(), ids.len() as u32),
                Load(cells) => presence_probe_load_chunks(self.0, cells.as_ptr().cast(), cells.len() as u32),
                Unload(cells) => presence_probe_unload_chunks(self.0, cells.as_ptr().cast(), cells.len() as u32),
            }
        })
    }

    pub fn tick(&self, dt: f64) -> Result<bool, Failure> {
        let mut made_line = 2;
        let outcome = checked(unsafe { presence_probe_tick(self.0, dt, &mut made_line) });
        assert_eq!(outcome.is_err(), made_line == 2);
        outcome.map(|()| made_line == 1)
    }

    pub fn report(&self) -> PresenceProbeReport {
        output(sized!(PresenceProbeReport), |out| unsafe { presence_probe_get_report(self.0, out) })
    }

    pub fn line(&self) -> String {
        let report = self.report();
        let line = unsafe { CStr::from_ptr(report.line) }.to_str().unwrap();
        assert_eq!(line.len(), report.line_size);
        line.to_owned()
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        unsafe { presence_probe_destroy(self.0) }
    }
}
