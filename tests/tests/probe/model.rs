//! The rules of `docs/probe.md`, written plainly and with no thought of speed. It takes only valid steps.

use std::collections::{BTreeMap, BTreeSet};

use presence_tests::{Precision, Values};

use super::harness::is_somewhere;
use super::*;

/// A replica or a focus: the columns that it has been given.
#[derive(Clone, Default)]
struct Row {
    values: BTreeMap<&'static str, f64>,
    carrier: Option<u64>,
    strikes: u32,
}

impl Row {
    fn write(&mut self, sheet: &Sheet, row: usize) {
        for (name, column) in &sheet.columns {
            if *name == "carrier" {
                let none = match column.values {
                    Values::U8(_) => 0xFF,
                    Values::U16(_) => 0xFFFF,
                    Values::U32(_) => 0xFFFF_FFFF,
                    _ => NO_ID,
                };
                self.carrier = Some(column.bits(row)).filter(|&id| id != none);
            } else {
                self.values.insert(name, column.real(row, Precision::F64));
            }
        }
    }

    fn get(&self, name: &str, default: f64) -> f64 {
        self.values.get(name).copied().unwrap_or(default)
    }

    fn flags(&self) -> u32 {
        self.get("flags", 0.0) as u32
    }

    fn place(&self) -> Option<[f64; 3]> {
        Some([self.get("x", NAN), self.get("y", 0.0), self.get("z", 0.0)]).filter(|&place| is_somewhere(place))
    }

    /// From its box, or its point.
    fn distance_to(&self, place: [f64; 3]) -> Option<f64> {
        let (centre, size) = (self.place()?, ["size_x", "size_y", "size_z"].map(|name| self.get(name, 0.0)));
        let gaps = (0..3).map(|axis| ((place[axis] - centre[axis]).abs() - size[axis] / 2.0).max(0.0));
        Some(gaps.map(|gap| gap * gap).sum::<f64>().sqrt())
    }
}

fn tenths(value: f64) -> String {
    Some(format!("{value:.1}")).filter(|text| text != "-0.0").unwrap_or("0.0".to_owned())
}

#[derive(Default)]
pub struct Model {
    def: PresenceProbeDef,
    held: BTreeMap<u64, Row>,
    foci: BTreeMap<u64, Row>,
    chunks: Option<BTreeSet<[i64; 3]>>,
    pawn: Option<u64>,
    spawns: usize,
    despawns: usize,
    dups: usize,
    now: f64,
    waited: f64,
    /// The pawn, its place and the time, in the last line.
    before: Option<(u64, [f64; 3], f64)>,
    pub line: String,
    /// The rules that have been reached.
    pub effects: BTreeSet<&'static str>,
}

impl Model {
    pub fn new(def: &PresenceProbeDef) -> Self {
        let is_exact = def.flags & u64::from(PRESENCE_EXACT_ZEROS) != 0;
        let or = |given: f64, default| if given == 0.0 && !is_exact { default } else { given };
        let def = PresenceProbeDef {
            interval_seconds: or(def.interval_seconds, 1.0),
            near_radius: or(def.near_radius, 30.0),
            exit_radius: or(def.exit_radius, 136.0),
            slack_distance: or(def.slack_distance, 24.0),
            slack_seconds: or(def.slack_seconds, 1.6),
            jump_speed: or(def.jump_speed, 400.0),
            cell_size: or(def.cell_size, 64.0),
            ..*def
        };
        Self { def, ..Self::default() }
    }

    pub fn apply(&mut self, step: &Step) {
        match step {
            Spawn(sheet) => (0..sheet.ids.len()).for_each(|row| self.spawn(sheet, row)),
            Update(sheet) => {
                for (row, id) in sheet.ids.iter().enumerate() {
                    self.held.entry(*id).and_modify(|replica| replica.write(sheet, row));
                }
            }
            Despawn(ids) => {
                self.despawns += ids.len();
                self.held.retain(|id, _| !ids.contains(id));
            }
            Pawn(id) => self.pawn = Some(*id).filter(|&id| id != NO_ID),
            Foci(sheet) => {
                sheet.ids.iter().enumerate().for_each(|(row, &id)| self.foci.entry(id).or_default().write(sheet, row));
            }
            RemoveFoci(ids) => self.foci.retain(|id, _| !ids.contains(id)),
            Load(cells) | Unload(cells) => {
                for cell in cells {
                    let cell = self.levelled(cell.map(i64::from));
                    match (step, &mut self.chunks) {
                        (Load(_), chunks) => _ = chunks.get_or_insert_default().insert(cell),
                        (_, Some(chunks)) => _ = chunks.remove(&cell),
                        (_, None) => {}
                    }
                }
            }
        }
    }

    fn spawn(&mut self, sheet: &Sheet, row: usize) {
        let mut new = Row::default();
        new.write(sheet, row);
        if let Some(old) = self.held.remove(&sheet.ids[row]) {
            let moves_up = old.flags() & FAR_TIER != 0 && new.flags() & FAR_TIER == 0;
            self.dups += usize::from(!moves_up);
            self.effects.insert(if moves_up { "move up" } else { "dup" });
            new.strikes = old.strikes;
        }
        self.held.insert(sheet.ids[row], new);
        self.spawns += 1;
    }

    fn levelled(&self, [x, y, z]: [i64; 3]) -> [i64; 3] {
        match self.def.up_axis {
            _ if self.def.flags & u64::from(PRESENCE_NOT_PLANAR) != 0 => [x, y, z],
            PRESENCE_AXIS_X => [0, y, z],
            PRESENCE_AXIS_Z => [x, y, 0],
            _ => [x, 0, z],
        }
    }

    fn cell(&self, place: [f64; 3]) -> [i64; 3] {
        self.levelled(place.map(|along| (along / self.def.cell_size).floor() as i64))
    }

    fn outermost(&self, id: u64) -> u64 {
        let mut way = vec![id];
        while let Some(carrier) = self.held[way.last().unwrap()].carrier.filter(|id| self.held.contains_key(id)) {
            if let Some(start) = way.iter().position(|&id| id == carrier) {
                return *way[start..].iter().min().unwrap();
            }
            way.push(carrier);
        }
        way[way.len() - 1]
    }

    pub fn tick(&mut self, dt: f64) -> bool {
        let interval = self.def.interval_seconds;
        self.now += dt.min(1e6);
        self.waited += dt.min(1e6);
        let late = self.waited - interval;
        let is_due = late >= -1e-6 * interval;
        if is_due {
            self.waited = if 1e-6 * interval < late && late < 0.5 * interval { late } else { 0.0 };
        }
        self.examine(is_due);
        is_due
    }

    /// Between lines it only takes strikes away, as if the pawn stood still.
    fn examine(&mut self, is_line: bool) {
        let (def, held) = (self.def, self.held.clone());
        let heads = BTreeMap::from_iter(held.keys().map(|&id| (id, self.outermost(id))));
        let eye = self.pawn.and_then(|id| heads.get(&id)).map(|head| &held[head]);
        let pawn_place = eye.and_then(Row::place);
        let speed = match (self.before, eye) {
            (Some((id, place, time)), Some(eye)) if is_line && Some(id) == self.pawn && time < self.now => {
                eye.distance_to(place).map_or(0.0, |way| way / (self.now - time))
            }
            _ => 0.0,
        };
        let slack = def.slack_distance + if speed < def.jump_speed { speed * def.slack_seconds } else { 0.0 };

        let (mut distances, mut beyond, mut orphans, mut stuck) = (Vec::new(), 0, 0, 0);
        for (&id, head_id) in &heads {
            let (head, mut is_at_fault) = (&held[head_id], false);
            if let Some(place) = head.place().filter(|_| Some(id) != self.pawn) {
                let mut aboard = heads.iter().filter(|it| it.1 == head_id).map(|it| *it.0);
                let is_exempt = aboard.any(|id| Some(id) == self.pawn || held[&id].flags() != 0);
                let radius = head.get("exit_radius", 0.0).max(def.exit_radius);
                let reaches = |focus: &Row| Some(focus.distance_to(place)? <= focus.get("scale", 1.0) * radius + slack);
                let verdicts = Vec::from_iter(eye.into_iter().chain(self.foci.values()).filter_map(reaches));
                let is_beyond = !is_exempt && !verdicts.is_empty() && !verdicts.contains(&true);

                let from_pawn = eye.and_then(|eye| eye.distance_to(place));
                let is_far_sight = radius > def.exit_radius && from_pawn.unwrap_or(INF) > def.exit_radius && !is_beyond;
                let is_unloaded = self.chunks.as_ref().is_some_and(|chunks| !chunks.contains(&self.cell(place)));
                let is_orphan = is_unloaded && !is_exempt && !is_far_sight;

                distances.extend(from_pawn);
                (beyond, orphans) = (beyond + u32::from(is_beyond), orphans + u32::from(is_orphan));
                is_at_fault = is_beyond || is_orphan;
                let effects = [
                    ("exempt by another", is_exempt && held[&id].flags() == 0),
                    ("held by a focus", from_pawn.is_some() && !verdicts[0] && verdicts.contains(&true)),
                    ("seen past the chunks", is_unloaded && !is_exempt && is_far_sight),
                    ("cycle", head.carrier.is_some_and(|id| id != *head_id && held.contains_key(&id))),
                    ("speed", slack > def.slack_distance),
                    ("jump", speed >= def.jump_speed),
                ];
                self.effects.extend(effects.iter().filter(|it| it.1).map(|it| it.0));
            }
            let strikes = &mut self.held.get_mut(&id).unwrap().strikes;
            *strikes = if is_at_fault { *strikes + u32::from(is_line) } else { 0 };
            stuck += u32::from(*strikes >= 3);
        }
        if !is_line {
            return;
        }
        distances.sort_by(f64::total_cmp);

        let [pos, cell] = pawn_place.map_or(["none"; 2].map(String::from), |place| {
            [place.map(tenths).join(","), self.cell(place).map(|it| it.to_string()).join(",")]
        });
        let replicas = held.keys().filter(|&&id| Some(id) != self.pawn).count();
        let near = distances.iter().filter(|&&distance| distance <= def.near_radius).count();
        let [dmin, dmax] = [distances.first(), distances.last()].map(|it| tenths(*it.unwrap_or(&0.0)));
        let carrierless = held.iter().filter(|&(id, row)| heads[id] == *id && row.carrier.is_some()).count();
        let (t, chunks) = (tenths(self.now), self.chunks.as_ref().map_or(0, BTreeSet::len));
        let Self { spawns, despawns, dups, .. } = self;
        self.line = format!(
            "[presence-probe] t={t} pos={pos} cell={cell} replicas={replicas} near={near} dmin={dmin} dmax={dmax} \
             beyond={beyond} dup={dups} chunks={chunks} orphans={orphans} carrierless={carrierless} spawns={spawns} \
             despawns={despawns} stuck={stuck}"
        );
        self.before = self.pawn.zip(pawn_place).map(|(id, place)| (id, place, self.now));
        let figures = [("beyond", beyond), ("orphan", orphans), ("stuck", stuck), ("carrierless", carrierless as u32)];
        self.effects.extend(figures.iter().filter(|it| it.1 > 0).map(|it| it.0));
    }
}
