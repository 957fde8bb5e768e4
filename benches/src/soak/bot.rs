//! What a bot does: every few seconds, one of five things at random.
//!
//! Its choices draw the same random numbers in any land, so it lives by the same timetable in both.

use fastrand::Rng;
use presence::PRESENCE_NO_ID;

use super::land::{Land, anywhere, heading, turned_back};
use super::role::{PUBLIC, Role};
use super::tally::Deeds;
use crate::Result;
use crate::driver::Clients;

pub(super) const FLYING_SPEED: f32 = 60.0;
const WALKING_SPEED: f32 = 5.0;

/// Bots keep this far from the walls, beyond which nobody lives. Only the far tier reaches noticeably further.
const MARGIN: f32 = 200.0;

/// The most ticks between two choices, and the most that a bot is offline.
const LONGEST_SPELL: u32 = 600;
const LONGEST_ABSENCE: u32 = 180;

/// One bot in so many is staff, and is authorised for everything.
const STAFF: u32 = 8;

/// A client's id has its bot's number in the low half, and in the high half how often that has taken a new id.
const NEXT_CLIENT: u64 = 1 << 32;

pub(super) struct Bot {
    /// Its row in the land.
    pub pawn: usize,
    pub allow: u8,
    client: u64,
    /// Ticks until its next choice.
    spell: u32,
    /// Ticks until it is online.
    absence: u32,
    rng: Rng,
}

impl Bot {
    pub fn join(nth: u32, mut rng: Rng, land: &mut Land) -> Result<Self> {
        let pawn = land.add(Role::WALKER, anywhere(&mut rng, land.side, MARGIN), [0.0; 3])?;
        let allow = if nth % STAFF == STAFF - 1 { u8::MAX } else { PUBLIC };
        Ok(Self { pawn, allow, client: nth.into(), spell: 0, absence: 0, rng })
    }

    /// The number of the bot that has or had this client.
    pub fn behind(client: u64) -> usize {
        (client % NEXT_CLIENT) as usize
    }

    /// Plays for a tick, and tells the server its velocity.
    pub fn act(&mut self, land: &mut Land, deeds: &mut Deeds) -> Result {
        if self.spell == 0 {
            self.choose(land, deeds)?;
        }
        self.spell -= 1;
        let (at, velocity) = (land.place(self.pawn), land.velocity(self.pawn));
        let inward = turned_back(at, velocity, land.side, MARGIN);
        if inward != velocity {
            // A ship sails on without it.
            let share = if self.is_aboard(land) { WALKING_SPEED / inward[0].hypot(inward[2]) } else { 1.0 };
            self.set_out(land, at, inward.map(|part| part * share), deeds)?;
        }
        if self.absence > 0 {
            self.absence -= 1;
            return Ok(());
        }
        let (pawn, velocity) = (&[land.id(self.pawn)], &[land.velocity(self.pawn)]);
        land.world.set_clients(Clients { ids: &[self.client], pawn, velocity, allow: &[self.allow] })
    }

    fn choose(&mut self, land: &mut Land, deeds: &mut Deeds) -> Result {
        let here = land.place(self.pawn);
        let [walk, flight] = [WALKING_SPEED, FLYING_SPEED].map(|speed| heading(&mut self.rng, speed));
        self.spell = self.rng.u32(1..=LONGEST_SPELL);
        match self.rng.u8(..5) {
            0 => {
                deeds.walks += 1;
                self.set_out(land, here, walk, deeds)
            }
            1 => {
                deeds.flights += 1;
                self.set_out(land, here, flight, deeds)
            }
            2 => {
                deeds.teleports += 1;
                let (there, velocity) =
                    (anywhere(&mut self.rng, land.side, MARGIN), if self.rng.bool() { walk } else { flight });
                self.set_out(land, there, velocity, deeds)
            }
            3 => self.board(land, deeds),
            _ => self.reconnect(land, deeds),
        }
    }

    fn is_aboard(&self, land: &Land) -> bool {
        land.carrier_id(self.pawn) != PRESENCE_NO_ID
    }

    fn set_out(&self, land: &mut Land, from: [f32; 3], velocity: [f32; 3], deeds: &mut Deeds) -> Result {
        deeds.landings += u64::from(self.is_aboard(land));
        land.put(self.pawn, from, velocity)
    }

    /// Jumps onto the nearest ship that is away from the walls, or into its boat.
    fn board(&mut self, land: &mut Land, deeds: &mut Deeds) -> Result {
        let ([x, _, z], wants_boat) = (land.place(self.pawn), self.rng.bool());
        let suits = |&vessel: &usize| {
            let inland = [0, 2].iter().all(|&axis| (MARGIN..land.side - MARGIN).contains(&land.place(vessel)[axis]));
            inland && land.role(vessel).aboard.is_some() == wants_boat
        };
        let distance = |&vessel: &usize| (land.place(vessel)[0] - x).hypot(land.place(vessel)[2] - z) as u32;
        let nearest = land.vessels().filter(suits).min_by_key(distance);
        let Some(vessel) = nearest.filter(|&vessel| land.id(vessel) != land.carrier_id(self.pawn)) else {
            return Ok(());
        };
        deeds.boardings += 1;
        land.board(self.pawn, vessel)
    }

    /// It is back in the same tick or some time before its next choice, under the same id or a new one. Its pawn goes
    /// on meanwhile.
    fn reconnect(&mut self, land: &mut Land, deeds: &mut Deeds) -> Result {
        deeds.reconnects += 1;
        land.world.remove_clients(&[self.client])?;
        self.absence = if self.rng.bool() { 0 } else { self.rng.u32(..self.spell.min(LONGEST_ABSENCE)) };
        self.client += if self.rng.bool() { 0 } else { NEXT_CLIENT };
        Ok(())
    }
}
