//! The random calls that histories are made of. Lengths are a few units, to suit the harness's dice.

use super::*;
use crate::settings::{AXES, CUBES, OVERRIDES};

pub struct Script {
    pub dice: Dice,
    /// How many ids of clients there are to choose from.
    pub clients: usize,
}

impl Script {
    pub fn new(seed: u64, humans: usize, clients: usize) -> Self {
        Self { dice: Dice::new(seed, humans), clients }
    }

    fn is_crowd(&self) -> bool {
        self.dice.humans > 500
    }

    /// Some need correcting, and a few are refused.
    pub fn settings(&mut self) -> Settings {
        let (is_crowd, random) = (self.is_crowd(), &mut self.dice.random);
        let mut settings = Settings {
            flags: random.pick(&[PRESENCE_EXACT_ZEROS, PRESENCE_EXACT_ZEROS, CUBES]),
            up_axis: random.pick(&[AXES[0], AXES[1], AXES[2], 0, 0]),
            radius: random.pick(&[2.0, 3.0, 3.0, 4.1, 5.0]),
            exit_margin: random.pick(&[0.01, 0.3, 1.0, 1.0, 2.0]),
            linger_seconds: random.pick(&[-1.0, 0.0, 0.2, 0.5, 1.0]),
            max_radius: random.pick(&[1.0, 6.0, 7.3, 10.0]),
            eval_hz: random.pick(&[0.0, 0.7, 1.0, 2.0, 7.0 / 13.0, 4.0, 10.0, 1e308]),
            cell_size: random.pick(&[4.0, 5.0, 7.7, 16.0]),
            subscribe_margin: random.pick(&[0.0, 1.0, 1.5]),
            region_linger_seconds: random.pick(&[0.0, 0.3, 1.0, 3.0]),
            link_linger_seconds: random.pick(&[0.0, 0.5, 2.0]),
            resync_seconds: random.pick(&[0.0, 0.5, 3.0]),
            hint_max_distance: random.pick(&[0.0, 2.0, 5.0, 60.0]),
            hint_max_hz: random.pick(&[0.0, 1.0, 5.0, 10.0]),
            max_focus_speed: random.pick(&[0.0, 1.0]),
            max_travel_per_update: random.pick(&[0.0, 1.0, 4.0]),
            focus_lead_seconds: random.pick(&[0.0, 0.5, 0.5, 1.0]),
            near_radius: random.pick(&[0.0, 1.0, 2.0]),
            far_radius: random.pick(&[1.5, 3.0, 80.0]),
            max_foci: random.pick(&[0, 2, 3, 4, 8, 8]),
            max_explicit_per_client: random.pick(&[0, 1, 3, 16]),
            far_max_entities: random.pick(&[0, 1, 2, 5, 64]),
            mid_divisor: random.pick(&[0, 2, 4]),
            far_divisor: random.pick(&[3, 12, 1000, i32::MAX]),
            partition_warn_entities: random.pick(&[0, 1, 3, 2000]),
            ..DEFAULTS
        };
        // The squares of these lengths are 0 or infinite in f32.
        match random.below(30) {
            0 => (settings.radius, settings.max_radius) = (1e-30, 1e-30),
            1 if !is_crowd => (settings.radius, settings.cell_size) = (1e20, 1e20),
            _ => {}
        }
        for (_, field) in OVERRIDES {
            let radii = [(); 2].map(|()| random.pick(&[-1.0, 0.0, 1.0, 2.5, 3.0, 9.0, NAN]));
            let divisors = [(); 3].map(|()| random.pick(&[-1, 0, 1, 2, 5, 7]));
            *field(&mut settings) = PresenceTiers { is_set: random.chance(0.3).into(), ..tiers(radii, divisors) };
        }
        settings
    }

    /// As in the ABI, the largest value of each type means none.
    fn references(&mut self, sheet: Sheet, name: &'static str, choices: &[u64]) -> Sheet {
        let ids = self.dice.picks(sheet.ids.len(), choices);
        match self.dice.random.below(6) {
            0 => sheet.with(name, Vec::from_iter(ids.iter().map(|&id| u16::try_from(id).unwrap_or(u16::MAX)))),
            _ => sheet.with(name, ids),
        }
    }

    /// Rows with each column at this chance.
    pub fn entities(&mut self, ids: Vec<u64>, chance: f64) -> Step {
        let far = if self.is_crowd() { 15.0 } else { INF };
        let (count, mut sheet) = (ids.len(), Sheet::new(ids));
        let lengths: [(_, &[f64]); 3] = [
            ("radius", &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5, 2.0, 5.0, 6.3, INF]),
            ("far_tier_radius", &[0.0, 0.0, 0.0, 0.0, 1.0, 5.0, 6.0, 7.1, 9.0, far]),
            ("speed", &[0.0, 0.0, 0.0, 2.0, 4.0, 13.0, 100.0, INF]),
        ];
        for (name, choices) in lengths {
            if self.dice.random.chance(chance) {
                sheet = sheet.with(name, self.dice.picks(count, choices));
            }
        }
        if self.dice.random.chance(chance) {
            sheet = sheet.with("priority", self.dice.picks(count, &[0u8, 1, 2, 3]));
        }
        if self.dice.random.chance(chance) {
            let always = if self.is_crowd() { 0.002 } else { 0.05 };
            let mut flag = |flag, chance| if self.dice.random.chance(chance) { flag } else { 0 };
            sheet = sheet.with("flags", Vec::from_iter((0..count).map(|_| flag(ALWAYS, always) | flag(FOCUS, 0.3))));
        }
        if self.dice.random.chance(chance) {
            let owners = Vec::from_iter(Dice::pool(self.clients + 1).chain(vec![NO_ID; 4 * self.clients]));
            sheet = self.references(sheet, "owner", &owners);
        }
        Step::Entities(sheet)
    }

    /// A tree of carriers, with now and then a cycle, or some that step down.
    pub fn boarding(&mut self, mut ids: Vec<u64>) -> Step {
        ids.sort();
        ids.dedup();
        self.dice.random.shuffle(&mut ids);
        let mut carrier = |row: usize| match self.dice.random.below(20) {
            0 if !self.is_crowd() => self.dice.random.pick(&ids),
            1..12 if row > 0 => ids[row - 1 - self.dice.random.below(row.min(2))],
            _ => NO_ID,
        };
        let carriers = Vec::from_iter((0..ids.len()).map(&mut carrier));
        Step::Entities(Sheet::new(ids).with("carrier", carriers))
    }

    pub fn client_rows(&mut self, ids: Vec<u64>, pawn_chance: f64) -> Step {
        let mut sheet = Sheet::new(ids);
        if self.dice.random.chance(pawn_chance) {
            sheet = self.references(sheet, "pawn", &Vec::from_iter(Dice::pool(self.dice.humans + 1)));
        }
        for name in ["velocity_x", "velocity_y", "velocity_z"] {
            sheet = self.dice.maybe(sheet, name, &[0.0, 0.0, 0.0, 2.0, -4.0, 6.1, 100.0]);
        }
        sheet = self.dice.maybe(sheet, "scale", &[1.0, 1.0, 1.0, 0.5, 1.1, 2.0, 1e30]);
        sheet = self.dice.maybe(sheet, "hint_mode", &[0u8, 0, 1, 1, 2]);
        Step::Clients(if self.dice.random.chance(0.4) { self.dice.masked(sheet) } else { sheet })
    }

    /// Now and then it is nowhere, or not even finite.
    fn place(&mut self) -> [f64; 3] {
        let sheet = self.dice.placed(vec![0], 1.0);
        [0, 1, 2].map(|axis| sheet.columns[axis].1.real(0, Precision::F64))
    }

    fn focus(&mut self) -> PresenceFocus {
        let (centre, random) = (self.place(), &mut self.dice.random);
        let halves: &[f64] = if random.chance(0.5) { &[0.0] } else { &[0.0, 1.0, 2.0, 0.7, 1e300] };
        let (half_size, scale) = ([(); 3].map(|()| random.pick(halves)), random.pick(&[0.0, 1.0, 0.5, 1.3, 50.0]));
        PresenceFocus { centre, half_size, scale, realm: random.pick(&[0, 0, 0, u64::MAX]) }
    }

    /// What a client asks for.
    pub fn wish(&mut self, client: u64) -> Step {
        match self.dice.random.below(12) {
            0..3 => Step::Foci(client, (0..self.dice.random.below(5)).map(|_| self.focus()).collect()),
            3..6 => Step::Explicit(client, self.dice.ids(self.dice.humans + 2, 5).split_off(1)),
            6 => Step::Hint(client, None),
            _ => Step::Hint(client, Some(self.place())),
        }
    }

    fn owners(&mut self, model: &Interest) -> Step {
        let (mut regions, random) = (model.subscribed(), &mut self.dice.random);
        regions.push(PresenceRegion::default());
        let owned = |_| PresenceRegion { worker: random.pick(&[0, 1, 2, 3, 1 << 40, NO_ID]), ..random.pick(&regions) };
        Step::Owners((0..1 + regions.len() / 8).map(owned).collect())
    }

    fn invalid(&mut self, ids: Vec<u64>) -> Step {
        let bad = [("radius", -1.0), ("speed", NAN), ("owner", 1.0), ("scale", 0.0), ("velocity_y", INF)];
        let (name, value) = self.dice.random.pick(&bad);
        let mut values = vec![1.0; ids.len()];
        values[self.dice.random.below(ids.len())] = value;
        match name {
            _ if self.dice.random.chance(0.2) => Settings { radius: -1.0, ..DEFAULTS }.into(),
            "scale" | "velocity_y" => Step::Clients(Sheet::new(ids).with(name, values)),
            _ => Step::Entities(Sheet::new(ids).with(name, values)),
        }
    }

    /// All humans take a step of up to `stride` along each axis.
    pub fn walk(&mut self, model: &Interest, stride: f64) -> Call {
        let everyone = Dice::pool(self.dice.humans).filter_map(|id| Some((id, model.human(id)?.position)));
        let mut step = |along: f64| along + stride * self.dice.random.pick(&[-1.0, -0.5, 0.0, 0.5, 1.0]);
        let (ids, places): (Vec<_>, Vec<_>) = everyone.map(|(id, place)| (id, place.map(&mut step))).unzip();
        Call::Set(Rows::humans(&ids).at(&places))
    }

    /// Up to `most` ids of humans, which nearly always exist.
    pub fn existing(&mut self, model: &Interest, most: usize) -> Vec<u64> {
        let (mut ids, is_careless) = (self.dice.ids(self.dice.humans, most), self.dice.random.chance(0.03));
        ids.retain(|&id| is_careless || model.human(id).is_some());
        ids
    }

    /// Some calls that do not tick.
    pub fn changes(&mut self, model: &Interest) -> Vec<Step> {
        let (humans, clients) = (self.dice.humans, self.dice.ids(self.clients, 1 + self.clients / 3));
        let (few, many) = (self.existing(model, 4 + humans / 20), self.existing(model, humans / 2));
        match self.dice.random.below(64) {
            0..4 => vec![self.client_rows(clients, 0.4)],
            4 => vec![Step::RemoveClients(clients)],
            5 => vec![Step::RemoveClients(clients.clone()), self.client_rows(clients, 0.9)],
            6 => vec![self.client_rows(clients.clone(), 0.9), Step::RemoveClients(clients[..1].to_vec())],
            7..13 => vec![self.entities(many, 0.4)],
            13..18 => vec![self.boarding(few)],
            18 => vec![Step::Entities(Sheet::new(many).all("carrier", u8::MAX))],
            19 => {
                let (removal, again) = (Call::Remove(Humans, few.clone()), self.dice.people(&few, 0.9));
                vec![removal.into(), again.into(), self.entities(few.clone(), 0.9), self.boarding(few)]
            }
            20 => self.pooled_carrier(model, &many),
            21..30 => clients.into_iter().take(8).map(|client| self.wish(client)).collect(),
            30..34 => vec![self.owners(model)],
            34 => vec![self.settings().into()],
            35 => vec![model.settings.into()],
            36 => vec![self.invalid(clients)],
            37..43 => vec![self.walk(model, 1.0).into()],
            _ => {
                let grain = self.dice.random.pick(&[1.0, 1.0, 0.37]);
                self.dice.core_calls(grain).into_iter().map(Step::Core).collect()
            }
        }
    }

    /// A carrier is removed and set again, and its passenger boards the new one.
    fn pooled_carrier(&mut self, model: &Interest, ids: &[u64]) -> Vec<Step> {
        let Some((id, carrier)) = ids.iter().find_map(|&id| Some((id, model.carrier(id)?))) else { return Vec::new() };
        let (removal, again) = (Call::Remove(Humans, vec![carrier]), self.dice.people(&[carrier], 1.0));
        vec![removal.into(), again.into(), Step::Entities(entity(id).all("carrier", carrier))]
    }
}
