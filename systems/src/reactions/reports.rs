//! Who the host says is inside the reactions that have no shape.

use presence_kernel::toolkit::{Buffer, Outlook, merge_into, remove_from};
use presence_kernel::{Error, Human, Humans, Pair, Result};

use super::definitions::Definitions;
use super::rows::{INTERACTOR, Reactions};
use crate::store::{Lists, state};

#[derive(Clone, Copy, Default)]
pub(super) struct Report {
    pub human: u64,
    /// Whether it was made since the last tick. An older one is not about a human that has been added since.
    pub is_fresh: bool,
}

#[derive(Default)]
pub(super) struct Reports {
    /// By reaction. Each list ascends by human.
    pub lists: Lists<Report>,
    /// A call's, or those that the tick drops. They are grouped by reaction, and ascend by human.
    pairs: Buffer<Pair>,
}

state!([] Reports { held: lists; scratch: pairs; });

fn by_reaction(pairs: &[Pair]) -> impl Iterator<Item = (u64, &[Pair])> + Clone {
    pairs.chunk_by(|a, b| a.sensor == b.sensor).map(|pairs| (pairs[0].sensor, pairs))
}

/// For the pairs of a call that says who has entered.
pub(super) fn check_reactions(pairs: &[Pair], definitions: &Definitions) -> Result {
    for (index, &Pair { sensor: id, .. }) in pairs.iter().enumerate() {
        let fault = match definitions.conduct(id).map(|conduct| conduct.shape.into()) {
            Some(Reactions::SHAPE_NONE) => continue,
            Some(_) => "whose shape is not NONE",
            None => "which does not exist",
        };
        return Err(Error::invalid(format_args!("pairs[{index}] has reaction {id}, {fault}")));
    }
    Ok(())
}

impl Reports {
    pub fn reactions(&self) -> &[u64] {
        self.lists.ids()
    }

    /// Keeps a call's pairs for one of the next two.
    pub fn take(&mut self, pairs: &[Pair]) -> Result {
        self.pairs.clear();
        self.pairs.extend(pairs.iter().copied())?;
        self.pairs.sort_distinct();
        Ok(())
    }

    pub fn add(&mut self) -> Result {
        let find = |list: &[Report], pair: &Pair| list.binary_search_by_key(&pair.human, |report| report.human);
        let new = |list: &[Report], pairs: &[Pair]| pairs.iter().filter(|pair| find(list, pair).is_err()).count();
        let (Self { lists, pairs }, fresh) = (self, |pair: &Pair| Report { human: pair.human, is_fresh: true });
        let mut groups = by_reaction(pairs);
        let length = |_, list: &[Report]| list.len() + groups.next().map_or(0, |(_, pairs)| new(list, pairs));
        lists.reserve(by_reaction(pairs).map(|(reaction, _)| reaction), length)?;
        drop(groups);
        // Those that were reported before are renewed where they are.
        pairs.retain(|pair| {
            let list = lists.get_mut(pair.sensor);
            find(list, pair).map(|at| list[at] = fresh(pair)).is_err()
        });
        for (reaction, pairs) in by_reaction(pairs) {
            let len = lists.get(reaction).len() + pairs.len();
            merge_into(lists.resize(reaction, len), pairs.iter().map(fresh), |report| report.human);
        }
        Ok(())
    }

    pub fn withdraw(&mut self) {
        for (reaction, pairs) in by_reaction(&self.pairs) {
            let left = remove_from(self.lists.get_mut(reaction), pairs.iter().map(|it| it.human), |it| it.human);
            self.lists.resize(reaction, left);
        }
    }

    /// Visits the pairs that are members after this tick, and notes the reports that end with it.
    pub fn plan(
        &mut self,
        outlook: &Outlook<'_>,
        definitions: &Definitions,
        mut visit: impl FnMut(Pair) -> Result,
    ) -> Result {
        self.pairs.clear();
        for (reaction, &Report { human, is_fresh }) in self.lists.items() {
            let pair = Pair { sensor: reaction, human };
            let conduct =
                definitions.conduct(reaction).filter(|conduct| u32::from(conduct.shape) == Reactions::SHAPE_NONE);
            match conduct.zip(outlook.human(human).filter(|_| is_fresh || !outlook.was_removed(human))) {
                None => self.pairs.push(pair)?,
                Some((conduct, human)) if conduct.shape_in_effect().is_some() && is_interactor(&human) => visit(pair)?,
                Some(_) => {}
            }
        }
        Ok(())
    }

    pub fn commit(&mut self) {
        self.withdraw();
        for row in 0..self.lists.ids().len() {
            self.lists.get_mut(self.lists.ids()[row]).iter_mut().for_each(|report| report.is_fresh = false);
        }
    }
}

fn is_interactor(human: &Human) -> bool {
    human.access & INTERACTOR != 0 && human.flags & Humans::DISABLED == 0
}
