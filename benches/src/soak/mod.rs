//! A long game under interest management. Each bot has a probe that hears only that bot's lists.
//!
//! The same bots play in two worlds of the same density. What they do, and when, depends on the seed alone, and they
//! keep away from the edges. So their means of `replicas` should differ only by who happens to be near.

mod bot;
mod client;
mod land;
mod role;
mod tally;

use fastrand::Rng;
use indicatif::ProgressBar;
use presence::PresenceInterestSettings;

use self::bot::{Bot, FLYING_SPEED};
use self::client::{CHUNK_SIZE, Client};
use self::land::Land;
pub use self::tally::{Deeds, Faults, Tally, gap, verdict};
use crate::Result;
use crate::driver::{Lists, Settings, World, derive};
use crate::progress::begin;
use crate::scene::DT;

/// The bots of a run that names no number.
pub const DEFAULT_BOTS: u32 = 24;

/// The side of the small world, for up to that many bots. It grows with more, so that pawns stay about 1% of what a bot
/// holds: they are the one kind of entity of which the large world has no more.
const SIDE: f32 = 1400.0;

/// How long and with whom to play.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Simulated time. Each probe makes a line a second.
    pub seconds: u64,
    /// At least 1.
    pub bots: u32,
    /// Decides the worlds, and all that the bots do.
    pub seed: u64,
}

/// One of the two worlds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// About two square kilometres.
    Small,
    /// Ten times the area.
    Large,
}

/// What a probe printed.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Whose probe it is, from 0.
    pub bot: u32,
    /// Which of its lines it is, from 1.
    pub second: u64,
    /// Whether it shows a fault.
    pub is_faulty: bool,
    /// The line itself.
    pub text: &'a str,
}

impl Size {
    /// What the report and the probes' tags call it.
    pub fn name(self) -> &'static str {
        if self == Self::Small { "small" } else { "large" }
    }

    fn side(self, bots: u32) -> f32 {
        let area = if self == Self::Small { 1.0 } else { 10.0 };
        SIDE * (area * (bots as f32 / DEFAULT_BOTS as f32).max(1.0)).sqrt()
    }
}

/// Plays one world. Each bot's lists reach it through `wire`, and `print` gets every line.
pub fn play(
    plan: Plan,
    size: Size,
    progress: &ProgressBar,
    mut wire: impl FnMut(Lists<'_>) -> Lists<'_>,
    mut print: impl FnMut(Line<'_>) -> Result,
) -> Result<Tally> {
    let settings = PresenceInterestSettings {
        struct_size: size_of::<PresenceInterestSettings>() as u32,
        max_focus_speed: FLYING_SPEED.into(),
        ..PresenceInterestSettings::default()
    };
    let (mut world, ring) = (World::new(Settings::default())?, derive(&settings, CHUNK_SIZE.into())?.chunk_ring);
    world.configure_interest(&settings)?;
    let mut seeds = Rng::with_seed(plan.seed);
    let mut land = Land::new(world, size.side(plan.bots), seeds.fork())?;
    let mut players = Vec::new();
    for nth in 0..plan.bots {
        let bot = Bot::join(nth, seeds.fork(), &mut land)?;
        players.push((Client::new(&format!("{}/bot-{nth}", size.name()), land.id(bot.pawn), bot.allow, ring)?, bot));
    }

    let ticks = (plan.seconds as f64 / DT).round() as u64;
    let mut tally = Tally { side: land.side, entities: land.population() as u64, ..Tally::default() };
    begin(progress, size.name(), ticks);
    for tick in 0..ticks {
        tally.deeds.replacements += land.churn()?;
        players.iter_mut().try_for_each(|(_, bot)| bot.act(&mut land, &mut tally.deeds))?;
        land.tick()?;
        for lists in land.world.interest_tick()? {
            players[Bot::behind(lists.client)].0.receive(wire(lists), &land, &mut tally)?;
        }
        for (nth, (client, bot)) in (0..).zip(&mut players) {
            if let Some((report, text)) = client.tick(land.place(bot.pawn), &mut tally)? {
                let is_faulty = report.stuck_count + report.carrierless_count > 0 || report.dup_count > 0;
                print(Line { bot: nth, second: report.line_count, is_faulty, text: &text })?;
            }
        }
        tally.note_memory(tick, ticks, land.world.stats()?.memory_bytes);
        progress.inc(1);
    }
    Ok(tally)
}
