//! The probe: what it is told, and its tick.

use std::ffi::CStr;
use std::fmt;

use presence_kernel::Result;
use presence_kernel::toolkit::in_default_float_mode;

use super::audit::Audit;
use super::chunks::Chunks;
use super::clock::Clock;
use super::convoys::Convoys;
use super::def::{ProbeDef, check_time};
use super::foci::FocusTable;
use super::line::Line;
use super::place::{distance, somewhere};
use super::replicas::ReplicaTable;
use super::report::Report;
use super::rows::{Foci, Replicas};
use super::tag::{Tag, read_tag};
use crate::conventions::NO_ID;

/// Checks what one client holds, and says so in a line at each interval. A call that fails changes nothing.
pub struct Probe {
    /// Without its tag.
    def: ProbeDef<'static>,
    tag: Tag,
    replicas: ReplicaTable,
    convoys: Convoys,
    foci: FocusTable,
    chunks: Chunks,
    pawn: u64,
    clock: Clock,
    /// Who was the pawn in the last line.
    reported_pawn: u64,
    report: Report,
    line: Line,
}

impl Probe {
    /// A probe that holds nothing, and has no pawn.
    pub fn new(def: ProbeDef<'_>) -> Result<Self> {
        in_default_float_mode(|| def.check())?;
        Ok(Self {
            def: ProbeDef { tag: &[], ..def },
            tag: read_tag(def.tag)?,
            replicas: ReplicaTable::default(),
            convoys: Convoys::default(),
            foci: FocusTable::default(),
            chunks: Chunks::new(&def),
            pawn: NO_ID,
            clock: Clock::default(),
            reported_pawn: NO_ID,
            report: Report::default(),
            line: Line::empty(),
        })
    }

    /// Holds entities. An id that is already held counts as a `dup`, unless it moves up from the far tier. Either
    /// way, the columns that are not given get their defaults.
    pub fn spawn(&mut self, rows: &Replicas<'_>) -> Result {
        in_default_float_mode(|| self.replicas.spawn(rows, |most| self.convoys.reserve(most)))
    }

    /// Changes the poses, carriers, radii or flags of entities. Ids that are not held are ignored.
    pub fn update(&mut self, rows: &Replicas<'_>) -> Result {
        in_default_float_mode(|| self.replicas.update(rows))
    }

    /// Lets entities go. Ids that are not held only add to `despawns`.
    pub fn despawn(&mut self, ids: &[u64]) {
        self.replicas.despawn(ids);
    }

    /// Names the client's own entity, before or after it is spawned. [`NO_ID`] is none.
    pub fn set_pawn(&mut self, id: u64) {
        self.pawn = id;
    }

    /// Adds the foci that are new, and updates the others. They have ids of their own.
    pub fn set_foci(&mut self, rows: &Foci<'_>) -> Result {
        in_default_float_mode(|| self.foci.set(rows))
    }

    /// Removes foci. Unknown ids are ignored.
    pub fn remove_foci(&mut self, ids: &[u64]) {
        self.foci.remove(ids);
    }

    /// Notes chunks as loaded, by their cells. A planar probe ignores the up coordinate.
    pub fn load_chunks(&mut self, cells: &[[i32; 3]]) -> Result {
        self.chunks.load(cells)
    }

    /// Notes chunks as not loaded, however often they were loaded.
    pub fn unload_chunks(&mut self, cells: &[[i32; 3]]) {
        self.chunks.unload(cells);
    }

    /// Advances by `dt` seconds, which must be finite and 0 or more. Says whether it made a line. It never allocates.
    pub fn tick(&mut self, dt: f64) -> Result<bool> {
        in_default_float_mode(|| {
            check_time("dt", dt)?;
            let is_due = self.clock.advance(dt, self.def.interval_seconds);
            if is_due {
                (self.report, self.reported_pawn) = (self.examine(), self.pawn);
                self.line.write(&self.tag, &self.report);
            } else if self.report.beyond_count > 0 || self.report.orphan_count > 0 {
                let (audit, replicas) = self.audit();
                audit.pardon(replicas.held.values_mut());
            }
            Ok(is_due)
        })
    }

    /// The figures of the last line, which are zero before the first.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The last line, without a line break. It is empty before the first.
    pub fn line(&self) -> &str {
        self.line.as_str()
    }

    /// The same, for the C ABI.
    #[doc(hidden)]
    pub fn c_line(&self) -> &CStr {
        self.line.as_c_str()
    }

    /// For a pawn that stands still.
    fn audit(&mut self) -> (Audit<'_>, &mut ReplicaTable) {
        let Self { def, convoys, foci, chunks, replicas, .. } = self;
        let pawn_row = if self.pawn == NO_ID { None } else { replicas.held.row(self.pawn) };
        convoys.find(&replicas.held, pawn_row);
        let pawn_place = pawn_row.and_then(|row| somewhere(replicas.held.values()[convoys.head(row)].position));
        (Audit { def, convoys, foci, chunks, pawn_row, pawn_place, pawn_speed: 0.0 }, replicas)
    }

    fn examine(&mut self) -> Report {
        let (last, time) = (self.report, self.clock.now);
        let before = last.position.filter(|_| self.reported_pawn == self.pawn);
        let (audit @ Audit { def, chunks, pawn_place, .. }, replicas) = self.audit();
        // Poses come too unevenly to measure it over one tick. Where no time has passed it is NaN or infinite, and so
        // counts as a jump.
        let speed = before.zip(pawn_place).map(|(before, place)| distance(before, place) / (time - last.time));
        let audit = Audit { pawn_speed: speed.filter(|&speed| speed < def.jump_speed).unwrap_or(0.0), ..audit };
        Report {
            line_count: last.line_count + 1,
            time,
            position: pawn_place,
            cell: pawn_place.map_or([0; 3], |place| chunks.cell_at(place).0),
            dup_count: replicas.dups,
            chunk_count: chunks.count() as u32,
            spawn_count: replicas.spawns,
            despawn_count: replicas.despawns,
            ..audit.run(replicas.held.values_mut())
        }
    }
}

impl fmt::Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Probe").field(&self.line()).finish()
    }
}
