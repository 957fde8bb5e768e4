//! The calls that change interest management, as values.

use std::cell::RefCell;

use super::*;

#[derive(Clone, Debug)]
pub enum Step {
    Core(Call),
    Configure(Box<Settings>),
    Entities(Sheet),
    Clients(Sheet),
    RemoveClients(Vec<u64>),
    Foci(u64, Vec<PresenceFocus>),
    Explicit(u64, Vec<u64>),
    Hint(u64, Option<[f64; 3]>),
    Owners(Vec<PresenceRegion>),
}

impl From<Call> for Step {
    fn from(call: Call) -> Self {
        Self::Core(call)
    }
}

impl From<Settings> for Step {
    fn from(settings: Settings) -> Self {
        Self::Configure(Box::new(settings))
    }
}

thread_local! {
    /// What the calls on this thread have written to `taken`.
    pub static TAKEN: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

pub fn raw_entities(sheet: &Sheet) -> PresenceEntities {
    raw_rows!(PresenceEntities, sheet: radius, far_tier_radius, speed, priority, carrier, owner, flags)
}

pub fn raw_clients(sheet: &Sheet) -> PresenceClients {
    raw_rows!(PresenceClients, sheet: pawn, velocity_x, velocity_y, velocity_z, scale, hint_mode, kinds, allow, require,
        deny)
}

pub fn send(world: &mut World, step: &Step) -> Result<(), Failure> {
    const UNWRITTEN: u32 = !0;
    let (pointer, mut taken) = (world.pointer(), UNWRITTEN);
    let outcome = checked(unsafe {
        match step {
            Step::Core(call) => return world.call(call).map(drop),
            Step::Configure(settings) => presence_interest_configure(pointer, &**settings),
            Step::Entities(sheet) => presence_interest_set_entities(pointer, &raw_entities(sheet)),
            Step::Clients(sheet) => presence_interest_set_clients(pointer, &raw_clients(sheet)),
            Step::RemoveClients(ids) => presence_interest_remove_clients(pointer, ids.as_ptr(), ids.len() as u32),
            Step::Foci(client, foci) => {
                presence_interest_set_foci(pointer, *client, foci.as_ptr(), foci.len() as u32, &mut taken)
            }
            Step::Explicit(client, ids) => {
                presence_interest_set_explicit(pointer, *client, ids.as_ptr(), ids.len() as u32, &mut taken)
            }
            Step::Hint(client, point) => {
                let point = point.as_ref().map_or(std::ptr::null(), |point| point.as_ptr());
                presence_interest_hint(pointer, *client, point, &mut taken)
            }
            Step::Owners(regions) => {
                presence_interest_set_region_workers(pointer, regions.as_ptr(), regions.len() as u32)
            }
        }
    });
    let tells = outcome.is_ok() && matches!(step, Step::Foci(..) | Step::Explicit(..) | Step::Hint(..));
    assert_eq!(taken != UNWRITTEN, tells, "taken is written exactly when the call succeeds");
    TAKEN.with_borrow_mut(|all| all.extend(tells.then_some(taken)));
    outcome
}
