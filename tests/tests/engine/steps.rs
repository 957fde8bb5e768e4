//! Calls that can be made again, on any world.

use super::*;

pub type Step = Box<dyn Fn(*mut PresenceWorld) -> PresenceStatus>;

/// A set call with the ids below `count`, and columns that are functions of the id. Any further arguments follow.
macro_rules! set {
    (
        $function:ident($type:ident $(, $more:expr)*), $count:expr;
        $($name:ident: $kind:ident $value:expr),* $(; $($text:ident: $c:expr),*)?
    ) => {{
        let mut columns = Columns::default();
        let rows = $type {
            struct_size: size_of::<$type>() as u32,
            count: $count as u32,
            $($name: columns.$kind((0..$count).map($value)),)*
            $($($text: $c.as_ptr(),)*)?
            ..$type::default()
        };
        Box::new(move |world| {
            let _owner = &columns;
            unsafe { $function(world, &rows $(, $more)*) }
        }) as Step
    }};
}
pub(crate) use set;

macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        Box::new(move |world| unsafe { $function(world, $($argument),*) }) as Step
    };
}
pub(crate) use call;

pub fn senses_tick(world: *mut PresenceWorld) -> PresenceSensesTick {
    let mut tick = PresenceSensesTick { struct_size: size_of::<PresenceSensesTick>() as u32, ..Default::default() };
    checked(unsafe { presence_senses_get_last_tick(world, &mut tick) }).unwrap();
    tick
}

/// Vetoes every third candidate.
pub fn resolve() -> Step {
    Box::new(|world| {
        let vetoes: Vec<u8> = (0..senses_tick(world).candidate_count).map(|index| u8::from(index % 3 == 2)).collect();
        unsafe { presence_senses_resolve(world, vetoes.as_ptr(), vetoes.len() as u64) }
    })
}

pub fn tick() -> Step {
    let struct_size = size_of::<PresenceTick>() as u32;
    call!(presence_tick(0.1, &mut PresenceTick { struct_size, ..Default::default() }))
}
