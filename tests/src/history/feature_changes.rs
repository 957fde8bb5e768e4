//! The calls that a scene makes only if it has [features](super::Features).

use presence::*;

use super::questions::pair;
use super::{Scene, columns};
use crate::{Call, Field, Model, Rows, Shape, Table};

impl Scene {
    /// Some of a sensor's members, and some of all ids, in any order and with repeats.
    fn guests(&mut self, model: &Model, sensor: u64) -> Vec<u64> {
        let share = self.random.pick(&[0.0, 0.1, 0.5, 0.9]);
        let (mut ids, members) = (self.some_ids(Table::Humans, share), model.humans_of(PRESENCE_BITS_INSIDE, sensor));
        ids.truncate(self.random.pick(&[0, 3, 300, 300, 2000]));
        ids.extend(members.into_iter().take(100).filter(|_| self.random.chance(share)));
        ids
    }

    fn blocks(&mut self, model: &Model, sensor: u64) -> Vec<(u64, u64)> {
        self.guests(model, sensor).into_iter().map(|human| (sensor, human)).collect()
    }

    /// Parts, lists and blocks, each for its share of the sensors that exist.
    pub fn furnishings(&mut self, model: &Model) -> Vec<Call> {
        let Some(features) = self.features else { return Vec::new() };
        let mut calls = Vec::new();
        for id in model.ids(Table::Sensors) {
            if self.random.chance(features.compounds) {
                calls.push(Call::SetParts(id, self.parts(id)));
            } else if !model.parts(id).is_empty() {
                calls.push(Call::SetParts(id, Vec::new()));
            }
            if self.random.chance(features.guests) {
                calls.push(Call::SetList(id, self.guests(model, id)));
            } else if self.random.chance(3.0 * features.guests) {
                calls.push(Call::ClearList(id));
            }
            if self.random.chance(features.guests / 2.0) {
                calls.push(Call::Block(self.blocks(model, id)));
            }
        }
        calls
    }

    /// A point on a sensor's inner or outer surface, or the nearest beyond it: often a corner or an extreme, where
    /// bounds are tightest. It is found by climbing from inside in ever smaller steps.
    fn on_surface(&mut self, model: &Model, (sensor, member): (u64, u64), body_radius: f64) -> Option<[f64; 3]> {
        let holds = model.reach(sensor, body_radius, self.random.chance(0.4))?;
        let starts = [model.position(Table::Humans, member), model.position(Table::Sensors, sensor)];
        let mut inside = starts.into_iter().flatten().find(|&point| holds(point))?;
        let (axis, sign) = (self.random.below(3), self.random.pick(&[-1.0, 1.0]));
        let (mut outside, mut step, wander) = (inside, 8.0 * self.unit, self.random.pick(&[0.0, 1.0, 4.0]));
        for _ in 0..300 {
            let along = |other| if other == axis { sign } else { self.random.between(-wander, wander) };
            let heading = [0, 1, 2].map(along);
            let next = [0, 1, 2].map(|axis| model.precision().round(inside[axis] + step * heading[axis]));
            if holds(next) { inside = next } else { (outside, step) = (next, 0.85 * step) }
        }
        Some(self.random.pick(&[inside, inside, outside]))
    }

    /// Rows that put a few humans on the surfaces of sensors, in their realms.
    pub fn on_surfaces(&mut self, model: &Model) -> Rows {
        let (mut ids, mut points, mut realms) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..12 {
            let (pair, id) = (pair(self, model, PRESENCE_BITS_INSIDE), self.random.pick(&self.human_ids));
            let Some(point) = self.on_surface(model, pair, model.human(id).unwrap_or_default().body_radius) else {
                continue;
            };
            ids.push(id);
            points.push(point);
            realms.push(model.sensor(pair.0).unwrap_or_default().realm);
        }
        let rows = columns::rows(&mut self.random, Table::Humans, &ids).at(&points);
        if self.features().realms > 1 { rows.with(Field::Realm, realms) } else { rows }
    }

    /// Rows that mark `ids` as teleported and keep their other flags. Mostly they jump too.
    fn jumped(&mut self, model: &Model, table: Table, ids: &[u64]) -> Rows {
        let rows = match self.random.below(3) {
            0 => columns::rows(&mut self.random, table, ids),
            1 => self.drifted(model, table, ids, 3.0),
            _ => self.teleported(table, ids),
        };
        self.with_bits(rows, Field::Flags, |_, row| match table {
            Table::Humans => (model.human(ids[row]).unwrap_or_default().flags | PRESENCE_HUMAN_TELEPORTED).into(),
            Table::Sensors => (model.sensor(ids[row]).unwrap_or_default().flags | PRESENCE_SENSOR_TELEPORTED).into(),
        })
    }

    /// Rows with new values for only one feature, so that nothing else shows that they changed.
    fn one_feature_edited(&mut self, table: Table, ids: &[u64]) -> Rows {
        use Field::*;
        let outline = [Shape, Radius, SizeX, SizeY, SizeZ];
        let groups: &[&[Field]] = match table {
            Table::Humans => &[&[BodyRadius], &[BodyRadius], &[Realm], &[Kind], &[Flags]],
            Table::Sensors => &[
                &outline,
                &[SizeY],
                &Field::ROTATION,
                &[Dwell],
                &[Realm],
                &[Kinds],
                &[Owner],
                &Field::OFFSETS,
                &[Flags],
            ],
        };
        let (mut rows, group) = (self.fresh(table, ids), self.random.pick(groups));
        rows.columns.retain(|(field, _)| *field == Ids || group.contains(field));
        rows
    }

    /// Everyone in one realm moves to another, together.
    fn migration(&mut self, model: &Model) -> Vec<Call> {
        let (from, to) = (self.realm(), self.realm());
        let (mut humans, mut sensors) = (model.ids(Table::Humans), model.ids(Table::Sensors));
        humans.retain(|&id| model.human(id).is_some_and(|human| human.realm == from));
        sensors.retain(|&id| model.sensor(id).is_some_and(|sensor| sensor.realm == from));
        [Rows::humans(&humans), Rows::sensors(&sensors)].map(|rows| Call::Set(rows.all(Field::Realm, to))).into()
    }

    /// Calls about one sensor that pay no heed to what it can sweep or needs, so that many are refused. It then
    /// starts afresh, to keep the scene's other calls valid.
    fn heedless(&mut self, id: u64) -> Vec<Call> {
        let call = |_| match self.random.below(6) {
            0 => Call::SetParts(id, Vec::new()),
            1 => Call::SetParts(id, self.shapes_around([0.0; 3], PRESENCE_SHAPE_PRISM)),
            2 => Call::SetParts(id, vec![Shape::sphere(self.random.pick(&[0.0, 1e-50, 1.0]))]),
            3 => Call::Set(Rows::sensors(&[id]).all(Field::Flags, self.random.pick(&[0, PRESENCE_SENSOR_SWEPT]))),
            4 => Call::Set(Rows::sensors(&[id]).all(Field::Shape, self.random.below(6) as u8)),
            _ => {
                let field = self.random.pick(&[Field::Radius, Field::SizeX, Field::SizeY, Field::RotationW]);
                Call::Set(Rows::sensors(&[id, id]).with(field, [self.random.pick(&[0.0, 1e-50, 1e19, 2.0]), 2.0]))
            }
        };
        let mut calls: Vec<Call> = (0..6).map(call).collect();
        calls.extend([Call::Remove(Table::Sensors, vec![id]), Call::Set(self.fresh(Table::Sensors, &[id]))]);
        calls
    }

    /// A change to one of the features in use. It may be refused.
    pub(super) fn feature_change(&mut self, model: &Model, table: Table) -> Vec<Call> {
        let (features, share) = (self.features(), self.random.pick(&[0.0, 0.02, 0.2, 1.0]));
        let ids = self.some_ids(table, share);
        let (sensor, human) = pair(self, model, PRESENCE_BITS_INSIDE);
        let call = match self.random.below(20) {
            0 | 1 if features.compounds > 0.0 => Call::SetParts(sensor, self.parts(sensor)),
            2 if features.compounds > 0.0 => Call::SetParts(sensor, Vec::new()),
            3 if features.guests > 0.0 => Call::SetList(sensor, self.guests(model, sensor)),
            4 if features.guests > 0.0 => Call::ClearList(sensor),
            5 if features.guests > 0.0 => Call::Block(vec![pair(self, model, PRESENCE_BITS_INSIDE), (sensor, human)]),
            6 if features.guests > 0.0 => {
                let mut pairs = model.blocked();
                pairs.retain(|_| self.random.chance(share.max(0.1)));
                Call::Unblock([pairs, vec![(sensor, human)]].concat())
            }
            7 | 8 if features.teleports > 0.0 => Call::Set(self.jumped(model, table, &ids)),
            9 if features.realms > 1 => return self.migration(model),
            10 | 16 | 17 if features.owners > 0.0 && model.sensor(sensor).is_some() => {
                let flags = model.sensor(sensor).unwrap_or_default().flags & !PRESENCE_SENSOR_FOLLOWS;
                let rows = Rows::sensors(&[sensor]).all(Field::Owner, human);
                let ignores = self.random.chance(0.5);
                Call::Set(if ignores { rows.all(Field::Flags, flags | PRESENCE_SENSOR_IGNORES_OWNER) } else { rows })
            }
            11 if features.shapes > 0.0 => return self.heedless(sensor),
            12..16 => Call::Set(self.on_surfaces(model)),
            _ => Call::Set(self.one_feature_edited(table, &ids)),
        };
        vec![call]
    }
}
