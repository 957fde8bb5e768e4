//! Plays on in a world that has accepted a snapshot, beside a twin that is restored from what that world saves.

use presence::*;
use presence_tests::Table::Humans;
use presence_tests::{Answer, Call, Failure, Field, Query, Question, Rows, World, checked};

use crate::ledger::Ledger;
use crate::steps::{Step, resolve};
use crate::{Snapshot, every_client, every_system, looks};

/// Ends an input, since the twins need not run out in the same call.
pub struct OutOfMemory;

type Outcome<T = ()> = Result<T, OutOfMemory>;

/// Lets only a success or a refusal with a cause through.
fn sound<T>(outcome: Result<T, Failure>) -> Outcome<Result<T, Failure>> {
    if let Err(failure) = &outcome {
        if failure.status == PRESENCE_OUT_OF_MEMORY {
            return Err(OutOfMemory);
        }
        let is_refusal = [PRESENCE_INVALID_ARGUMENT, PRESENCE_LIMIT_EXCEEDED].contains(&failure.status);
        assert!(is_refusal && !failure.message.is_empty(), "{failure:?}");
    }
    Ok(outcome)
}

pub struct Restored {
    world: World,
    twin: World,
    clients: Vec<u64>,
}

impl Restored {
    pub fn new(world: World, twin: World) -> Outcome<Self> {
        let mut restored = Self { world, twin, clients: Vec::new() };
        let saved = restored.pass_on()?;
        let snapshot = Snapshot::read(&saved).filter(|snapshot| snapshot.bytes() == saved);
        restored.clients = snapshot.expect("a save has the format that the mutator knows").clients();
        Ok(restored)
    }

    /// Restores the twin from the world's snapshot, and gives that.
    fn pass_on(&mut self) -> Outcome<Vec<u8>> {
        let saved = sound(self.world.save())?.expect("a world can be saved");
        sound(self.twin.restore(&saved))?.expect("what was saved can be restored");
        assert_eq!(self.twin.state_hash(), self.world.state_hash(), "a save and a restore changed the hash");
        assert!(sound(self.twin.save())?.as_ref() == Ok(&saved), "a save and a restore changed the bytes");
        Ok(saved)
    }

    /// Says whether both took the call.
    fn both(&mut self, call: impl Fn(&mut World) -> Result<u32, Failure>) -> Outcome<bool> {
        let outcome = sound(call(&mut self.world))?;
        assert_eq!(sound(call(&mut self.twin))?.is_ok(), outcome.is_ok(), "the twin differs on {outcome:?}");
        Ok(outcome.is_ok())
    }

    fn call(&mut self, call: Call) -> Outcome<bool> {
        self.both(|world| world.call(&call))
    }

    fn take(&mut self, step: &Step) -> Outcome<bool> {
        self.both(|world| checked(step(world.pointer())).map(|()| 0))
    }

    /// Says whether it happened.
    fn tick(&mut self, dt: f64, ledger: &mut Ledger) -> Outcome<bool> {
        assert!(self.take(&resolve())?, "the candidates cannot be resolved");
        let has_ticked = self.call(Call::Tick(dt))?;
        if has_ticked {
            ledger.follow(&self.world);
            assert_eq!(looks(&self.twin), looks(&self.world), "the twin went another way");
        } else {
            assert_eq!(self.twin.state_hash(), self.world.state_hash(), "a refused tick parted the twins");
        }
        Ok(has_ticked)
    }

    pub fn play(&mut self, choice: usize) -> Outcome {
        self.look_around()?;
        // These make every call of a system, on rows with the ids that the stored snapshots have.
        let steps = match choice % 8 {
            0 => every_system::history(4),
            1 => every_client::history(4),
            _ => Vec::new(),
        };
        for step in &steps {
            self.take(step)?;
        }
        self.world.fetch_last_tick().unwrap();
        self.clients.extend(0..4);
        self.walk_and_leave()
    }

    /// The calls that read rows before any tick has put them in order.
    fn look_around(&mut self) -> Outcome {
        let (world, mut count) = (self.world.pointer(), 0);
        let out = std::ptr::null_mut();
        // SAFETY: the world is live, and the capacity is 0.
        let drawn = unsafe { presence_draw_sensors(world, 0.0, 0.0, 0.0, 1e3, 0, out, 0, &mut count) };
        sound(checked(drawn))?.expect("a world can be drawn");
        _ = sound(self.world.find(&Query::Sensors { point: [1.0, 0.0, 0.0], realm: 0, capacity: 4 }))?;
        sound(self.world.find(&Query::Nearest { point: [0.0; 3], radius: 50.0, filter: None, k: 4 })).map(drop)
    }

    fn walk_and_leave(&mut self) -> Outcome {
        let ledger = &mut Ledger::new(&self.world, self.clients.clone());
        let Ok(Answer::List(humans, _)) = sound(self.world.ask(&Question::Ids { table: Humans, capacity: 1024 }))?
        else {
            panic!("the humans cannot be listed");
        };
        self.tick(0.1, ledger)?;
        self.call(Call::SetMaxPairs(0))?;
        let places = Vec::from_iter((0..humans.len()).map(|row| 9.0 * row as f64));
        self.call(Call::Set(Rows::humans(&humans).with(Field::X, places)))?;
        self.call(Call::Shift([0.5, 0.0, -3.3]))?;
        assert!(self.tick(1.0, ledger)?, "a tick was refused: {}", presence_tests::last_error());
        self.pass_on()?;
        self.call(Call::Remove(Humans, humans))?;
        assert!(self.tick(30.0, ledger)?, "a tick was refused: {}", presence_tests::last_error());
        ledger.assert_empty();
        assert_eq!(self.world.stats().members, 0, "a sensor of a system has members, though no human is left");
        Ok(())
    }
}
