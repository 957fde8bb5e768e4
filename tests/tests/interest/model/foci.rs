//! The model's foci, and distances from them.

use super::tick::{Seen, Tick};
use super::*;

/// A focus with its scale and half sizes as they count.
pub fn capped(settings: &Settings, focus: &PresenceFocus) -> PresenceFocus {
    let scale = if focus.scale == 0.0 { 1.0 } else { focus.scale };
    let half_size = focus.half_size.map(|half| half.min(settings.max_radius));
    PresenceFocus { scale: scale.min(settings.max_radius / settings.radius), half_size, ..*focus }
}

impl Tick<'_> {
    pub fn foci(&self, id: u64, client: &Client) -> Vec<PresenceFocus> {
        let at = |centre, realm| PresenceFocus { centre, realm, scale: client.scale, half_size: [0.0; 3] };
        let on = |seen: &Seen| Some(at(seen.place?, seen.realm));
        let pawn = client.pawn.and_then(|pawn| on(self.seen.get(&pawn)?));
        let offset = settings::lead_offset(self.settings, client.velocity);
        let lead = pawn.filter(|_| self.note("lead", offset != [0.0; 3]));
        let lead = lead.map(|pawn| at(plus(pawn.centre, offset), pawn.realm));
        let hint = client.hint.and_then(|hint| match client.hint_mode {
            PRESENCE_HINT_CLAMPED => pawn.map(|pawn| at(self.pulled(hint, pawn.centre), pawn.realm)),
            PRESENCE_HINT_FREE => Some(at(hint, pawn.map_or(0, |pawn| pawn.realm))),
            _ => None,
        });
        self.note("hint without a pawn", hint.is_some() && pawn.is_none());
        let most = self.settings.max_foci as usize;
        let units = self.seen.values().filter(|it| it.values.owner == Some(id) && it.values.flags & FOCUS != 0);
        let all = (pawn.into_iter().chain(lead).chain(hint))
            .chain(client.foci.iter().copied())
            .chain(units.filter_map(on).inspect(|_| _ = self.note("owned focus", true)));
        let mut foci = Vec::from_iter(all.filter(|it| is_somewhere(it.centre)).map(|it| capped(self.settings, &it)));
        self.note("too many foci", foci.len() > most);
        foci.truncate(most);
        self.note("box", foci.iter().any(|focus| focus.half_size != [0.0; 3]));
        foci
    }

    fn pulled(&self, hint: [f64; 3], pawn: [f64; 3]) -> [f64; 3] {
        let (way, most) = (minus(hint, pawn), self.settings.hint_max_distance);
        let length = dot(way, way).sqrt();
        if self.note("pulled hint", length > most) {
            plus(pawn, way.map(|along| along * (most / length)))
        } else {
            hint
        }
    }

    fn round(&self, value: f64) -> f64 {
        self.model.stage.kernel.precision().round(value)
    }

    /// The distance², or `None` if the focus cannot see the entity at all.
    pub fn distance(&self, focus: &PresenceFocus, seen: &Seen) -> Option<f64> {
        let place = seen.place.filter(|_| seen.realm == focus.realm)?;
        let square = |axis: usize| {
            let apart = self.round(place[axis] - self.round(focus.centre[axis])).abs();
            let gap = self.round(apart - self.round(focus.half_size[axis])).max(0.0);
            self.round(gap * gap)
        };
        Some(self.round(self.round(square(0) + square(1)) + square(2)))
    }

    pub fn nearest(&self, foci: &[PresenceFocus], seen: &Seen) -> Option<f64> {
        foci.iter().filter_map(|focus| self.distance(focus, seen)).min_by(f64::total_cmp)
    }

    pub fn is_within(&self, distance: Option<f64>, limit: f64) -> bool {
        let square = self.round(self.round(limit) * self.round(limit));
        self.note("edge", distance == Some(square));
        distance.is_some_and(|distance| distance <= square)
    }
}
