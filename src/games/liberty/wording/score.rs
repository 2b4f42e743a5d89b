//! How the campaign is won, how it stands, and both armies as a viewer knows them.

use super::piles;
use crate::engine::par::{Margin, by};
use crate::engine::score::turns_left;
use crate::engine::{Figures, Progress, Roster, Score, SideScore, UnitState};
use crate::games::liberty::board::{Board, Stage};
use crate::games::liberty::force::{Shown, View};
use crate::games::liberty::setup::{self, Army, Hex, KEY_TOWN_POINTS, Post, Setup};
use crate::text::{capitalise, count, join};

fn holding(score: setup::Score) -> String {
    format!("{} supply and {}", score.supply, count(score.towns, "key town", "key towns"))
}

pub fn victory(setup: &Setup) -> Vec<String> {
    let key_towns = setup.place_names(setup.key_towns.iter().copied(), "and");
    if setup.is_at_par() {
        return vec![format!(
            "**Points** are counted after turn {}, and nothing ends it sooner. The key towns are \
             {key_towns}.",
            setup.turns()
        )];
    }
    vec![
        format!(
            "**The British win** if after turn {} they hold at least {}. **The Americans win** if \
             the British then hold at most {}.",
            setup.turns(),
            holding(setup.british_at_least),
            holding(setup.american_at_most)
        ),
        format!(
            "Anything else is a draw, and nothing ends it sooner. The key towns are {key_towns}."
        ),
    ]
}

pub fn score(board: &Board) -> Score {
    let (setup, turn) = (&*board.setup, u32::from(board.turn));
    let people = |army: Army| army.people().to_owned();
    let progress = match board.stage {
        Stage::Over { resigned: None } => {
            Progress::Over { decided: board.lead.decided(turn, people) }
        }
        Stage::Over { resigned: Some(army) } => {
            let when = format!("the {} resigned", army.people());
            Progress::Over { decided: board.lead.cut_short(turn, &when, people) }
        }
        stage => {
            let next = turn + u32::from(matches!(stage, Stage::Winter(_)));
            let ahead = setup.winner(board.score()).map(people);
            Progress::Open { ahead, time: turns_left(next, setup.turns().into()) }
        }
    };
    let (high, low) = (setup.british_at_least, setup.american_at_most);
    let measure = match setup.is_at_par() {
        true => {
            format!("on points, {}", by(setup.lead(board.score()), &Army::BOTH.map(Army::side)))
        }
        false => format!(
            "they win at {} and {}, and lose at {} and {}",
            high.supply, high.towns, low.supply, low.towns
        ),
    };
    let points = format!("the British hold {} ({measure})", holding(board.score()));
    let sides = Army::BOTH.map(|army| side(board, army)).into();
    Score { points, progress, sides, notes: Vec::new() }
}

pub fn margin(board: &Board) -> Margin {
    let resigned = if let Stage::Over { resigned } = board.stage { resigned } else { None };
    Margin {
        sides: Army::BOTH.map(Army::side),
        people: Army::BOTH.map(|army| army.people().into()),
        lead: board.setup.lead(board.score()),
        par: board.setup.par,
        void: resigned.map(|army| format!("the {} resigned", army.people())),
        terms: format!(
            "A side's points are the supply of its towns, and {KEY_TOWN_POINTS} more for each key \
             town."
        ),
    }
}

pub fn figures(board: &Board) -> Option<Figures> {
    let Stage::Over { resigned } = board.stage else { return None };
    let ending = match (resigned, board.setup.winner(board.score())) {
        (Some(_), _) => "a side resigned",
        (None, Some(_)) => "a side met its victory conditions",
        (None, None) => "neither side met its victory conditions",
    };
    let lost = |army| board.prisoners.iter().filter(|&&id| board.setup[id].army == army).count();
    Some(Figures { ending, pieces: "blocks", lost: Army::BOTH.map(lost).into() })
}

fn side(board: &Board, army: Army) -> SideScore {
    let setup = &*board.setup;
    let on_map: u32 = setup.hexes().map(|hex| u32::from(board.counts[hex][army])).sum();
    let prisoners = board.prisoners.iter().copied().filter(|&id| setup[id].army == army);
    let taken = match (prisoners.clone().count(), board.stage) {
        (0, _) => String::new(),
        (_, Stage::Over { .. }) => format!("; lost {}", setup.names(prisoners)),
        (number, _) => format!(", {number} taken prisoner"),
    };
    let keys = setup.key_towns.iter().copied().filter(|&hex| board.control(hex) == Some(army));
    let keys = Some(setup.place_names(keys, "and")).filter(|names| !names.is_empty());
    let losses = format!(
        "{} on the map{taken}{}",
        count(on_map, "block", "blocks"),
        keys.map(|names| format!("; holding {names}")).unwrap_or_default()
    );
    SideScore { name: army.to_string(), losses, breaking: None }
}

pub fn rosters(view: &View) -> Vec<Roster> {
    Army::BOTH.map(|army| roster(view, army)).into()
}

fn roster(view: &View, army: Army) -> Roster {
    let (board, setup) = (&view.board, &*view.board.setup);
    let unit = |face: Shown, place: &str| UnitState {
        name: format!("{} ({}, {place})", setup[face.id].name, setup[face.id].rating),
        left: face.strength,
        full: setup[face.id].max,
        state: Vec::new(),
        detail: Vec::new(),
    };
    let faces =
        |hex: Hex| view.faces(army, hex).into_iter().map(move |it| unit(it, &setup[hex].name));
    let mut units: Vec<_> = setup.hexes().flat_map(faces).collect();
    let backs = |hex: Hex| {
        let backs = view.backs(army, hex);
        (backs > 0).then(|| format!("{} ×{backs}", setup[hex].name))
    };
    let mut unseen: Vec<_> = setup.hexes().filter_map(backs).collect();
    let prisoners = board.prisoners.iter().filter(|&&id| setup[id].army == army);
    let mut absent: Vec<_> =
        prisoners.map(|&id| ("Prisoners".to_owned(), setup[id].name.clone())).collect();
    match view.own.as_ref().filter(|own| own.army == army) {
        Some(own) => {
            units.extend(own.drawn().map(|block| unit(block.into(), "just drawn")));
            absent.extend(own.blocks.iter().filter_map(|block| match block.post {
                Post::Pile(pile) => {
                    Some((capitalise(&pile.to_string()), setup[block.id].name.clone()))
                }
                _ => None,
            }));
        }
        None => unseen.extend(piles(board, army)),
    }
    let unseen = (!unseen.is_empty()).then(|| format!("*Hidden:* {}", join(unseen, ", ")));
    Roster { side: army.to_string(), measure: "steps left", units, absent, unseen }
}
