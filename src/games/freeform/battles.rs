//! The ships and brigades that counters carry, and the battles that other games fight with them.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::counter::{Counter, Tag};
use super::state::{State, Told};
use crate::engine::Rules;
use crate::engine::engagement::{Aftermath, Engagement, Fate, Piece};
use crate::text::{join, list};

/// The games that fight a map's battles. They are handed in, so that no game imports another.
pub trait BattleRules: 'static {
    const GAMES: &'static [&'static dyn Rules];
}

/// A ship or a brigade on a counter.
#[derive(Clone, Serialize, Deserialize)]
pub struct Carried {
    /// As [`Rules::pieces`] gives it: "ships".
    pub kind: String,
    pub piece: Piece,
    /// It finds the piece again, whatever has become of its counter meanwhile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engaged: Option<Engaged>,
}

/// A piece's place in a battle that is being fought.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Engaged {
    pub battle: u32,
    force: usize,
    nth: usize,
}

/// A battle that the GM has ordered, with each force's counters in the order of its pieces.
#[derive(Clone)]
pub struct Clash {
    pub engagement: Engagement,
    pub kind: &'static str,
    pub counters: [Vec<Tag>; 2],
}

impl Counter {
    /// The number of the battle that it is in.
    pub fn battle(&self) -> Option<u32> {
        self.carries.iter().find_map(|it| Some(it.engaged?.battle))
    }

    pub fn carried<'c>(&'c self, kind: &'c str) -> impl Iterator<Item = &'c Piece> + Clone {
        self.carries.iter().filter(move |it| it.kind == kind).map(|it| &it.piece)
    }
}

impl Board {
    pub fn engage(&mut self, clash: &Clash) {
        for (force, tags) in clash.counters.iter().enumerate() {
            let mut places = 0..;
            for tag in tags {
                let counter = self.counters.iter_mut().filter(|counter| counter.tag == *tag);
                let pieces =
                    counter.flat_map(|it| &mut it.carries).filter(|it| it.kind == clash.kind);
                for (piece, nth) in pieces.zip(places.by_ref()) {
                    piece.engaged = Some(Engaged { battle: clash.engagement.number, force, nth });
                }
            }
        }
    }

    pub fn disengage(&mut self, battle: u32) {
        for carried in self.counters.iter_mut().flat_map(|counter| &mut counter.carries) {
            carried.engaged.take_if(|it| it.battle == battle);
        }
    }
}

/// What a battle has done to one counter.
#[derive(Default)]
struct Toll {
    force: usize,
    lost: Vec<String>,
    taken: Vec<Carried>,
    hurt: Vec<Piece>,
    prizes: Vec<Piece>,
}

impl Toll {
    /// Gives the counter's pieces their fates. `None` if it had none in that battle.
    fn apply(counter: &mut Counter, battle: u32, aftermath: &Aftermath) -> Option<Self> {
        let mut toll = None::<Self>;
        counter.carries.retain_mut(|carried| {
            let Some(Engaged { force, nth, .. }) =
                carried.engaged.take_if(|it| it.battle == battle)
            else {
                return true;
            };
            let toll = toll.get_or_insert_with(|| Self { force, ..Self::default() });
            match aftermath.fates.get(force).and_then(|fates| fates.get(nth)) {
                None => return true,
                Some(Fate::Kept(piece)) => {
                    toll.hurt.extend((*piece != carried.piece).then(|| piece.clone()));
                    carried.piece = piece.clone();
                    return true;
                }
                Some(Fate::Taken(piece)) => {
                    toll.taken.push(Carried { piece: piece.clone(), ..carried.clone() })
                }
                Some(Fate::Lost) => toll.lost.push(carried.piece.name.clone()),
            }
            false
        });
        toll
    }

    fn words(&self, counter: &Counter) -> String {
        let part = |head: &str, all: String| (!all.is_empty()).then(|| format!("{head}: {all}."));
        let parts = [
            part("Lost", list(&self.lost, "and")),
            part("Taken by the enemy", list(self.taken.iter().map(|it| &it.piece.name), "and")),
            part("Hurt", join(&self.hurt, ", ")),
            part("Prizes", join(&self.prizes, ", ")),
            counter.carries.is_empty().then(|| "It has nothing left.".into()),
        ];
        let told = join(parts.into_iter().flatten(), " ");
        if told.is_empty() { "Unhurt.".into() } else { told }
    }
}

impl State {
    /// Returns a battle's losses to its counters, and its prizes to the senior of their captors.
    pub fn conclude(&mut self, number: u32, aftermath: &Aftermath) -> Told {
        let Some(nth) = self.battles.iter().position(|it| it.number == number) else {
            return Vec::new();
        };
        let engagement = self.battles.remove(nth);
        let counters = &mut self.board.counters;
        let rank =
            |it: &Counter| it.carries.iter().filter_map(|it| it.engaged).map(|it| it.nth).min();
        let mut fought: Vec<usize> = (0..counters.len()).collect();
        fought.sort_by_key(|&nth| rank(&counters[nth]));
        let apply = |nth: usize| Some((nth, Toll::apply(&mut counters[nth], number, aftermath)?));
        let mut tolls: Vec<_> = fought.into_iter().filter_map(apply).collect();
        tolls.sort_by_key(|(_, toll)| toll.force);
        for force in [0, 1] {
            let enemies = tolls.iter().filter(|(_, toll)| toll.force != force);
            let prizes: Vec<_> = enemies.flat_map(|(_, toll)| toll.taken.clone()).collect();
            if let Some((senior, toll)) = tolls.iter_mut().find(|(_, toll)| toll.force == force) {
                toll.prizes = prizes.iter().map(|it| it.piece.clone()).collect();
                counters[*senior].carries.extend(prizes);
            }
        }
        let title = engagement.title();
        let mut told = vec![self.tell_all(format!("⚔ **{title}** is over. {}", aftermath.summary))];
        for (nth, toll) in tolls {
            let counter = &self.board.counters[nth];
            let words =
                format!("{}, after battle {number}. {}", counter.tag.name, toll.words(counter));
            told.push(match counter.seen_by {
                None => self.tell_all(words),
                Some(_) => self.write_to(Vec::from_iter(counter.tag.owner), words),
            });
        }
        told
    }
}
