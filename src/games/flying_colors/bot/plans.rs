//! The three plans that an admiral is offered.

use super::planner::{TURNS, admiral, turns_to_close};
use super::tactic::{Approach, Fight, MOST_MANOEUVRES, Tactic};
use crate::engine::planner::{Advises, Intent, Plannable, Sketch, plan_of};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::battle::Lookout;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::captain::Forecast;
use crate::games::flying_colors::chart::{self, Voyage};
use crate::games::flying_colors::hex::Hex;
use crate::games::flying_colors::orders::{Course, Turn, division};
use crate::games::flying_colors::ship::{FleetId, Presence, Ship, ShipId};
use crate::map::{DrawError, Picture};
use crate::text::{capitalise, count};

impl Advises for FlyingColors {
    fn intents(view: &Lookout) -> Vec<Intent<Tactic>> {
        let Some(admiral) = admiral(view) else { return Vec::new() };
        let intent = |name, fights: Vec<Fight>| Intent {
            name,
            tactics: fights.into_iter().map(Tactic::Fight).collect(),
        };
        vec![
            intent(
                "Attack",
                admiral.convergences().into_iter().take(1).chain(admiral.attacks()).collect(),
            ),
            intent("Manoeuvre", admiral.manoeuvres()),
            intent("Caution", admiral.cautions()),
        ]
    }

    fn title(view: &Lookout, tactic: &Tactic) -> String {
        let Tactic::Fight(fight) = tactic else { return "Carry on".into() };
        let is_far = view.board.gap() > view.board.tables.plotted.contact;
        let deed = deed(&view.board, fight);
        let now = admiral(view).map(|it| fight.course_now(&it, view.board.gap(), 0).0);
        // The title must not promise what this turn's signal does not yet do.
        match (fight.approach, now.unwrap_or_default()) {
            (Approach::Converge(ship), _) => {
                format!("Bear down together on {}", view.board[ship].name)
            }
            (_, None) => format!("Hold your course; later, {deed}"),
            (_, Some(now @ Course::Turn(Turn::To(heading), _))) if now != fight.course => {
                format!("Steer {heading} {}; later, {deed}", heading.arrow())
            }
            _ if fight.chases => format!("Crowd on sail, and {deed}"),
            (Approach::InOrder, _) if is_far => format!("Close, and {deed}"),
            _ => capitalise(&deed),
        }
    }

    fn span(view: &Lookout) -> String {
        let board = &view.board;
        let left = board.terms.turns.map_or(u32::MAX, |last| (last + 1).saturating_sub(board.turn));
        match turns_to_close(board) + TURNS {
            turns if turns >= left => "the rest of the battle".into(),
            turns => format!("the next {}", count(turns, "turn", "turns")),
        }
    }

    fn draw_plans(view: &Lookout, plans: &[Sketch<Self>]) -> Result<Vec<Picture>, DrawError> {
        let voyages: Vec<Voyage> = plans.iter().filter_map(|plan| voyage(view, plan)).collect();
        Ok(vec![chart::draw_plans(&view.board, &voyages)?])
    }
}

fn deed(board: &Board, fight: &Fight) -> String {
    let range = |hexes| count(hexes, "hex", "hexes");
    match (&fight.course, fight.target) {
        (Course::Engage(_), Some(target)) => format!("fall on {}", board[target].name),
        (Course::Engage(1), _) => "lay alongside them".into(),
        (Course::Engage(hexes @ 5..), _) => format!("fight at long range, {}", range(*hexes)),
        (Course::Engage(hexes), _) => format!("engage at {}", range(*hexes)),
        (Course::Attack(third, _), _) => format!("attack their {third}"),
        (Course::Break(_), _) => "break their line".into(),
        (Course::Rake(_), _) => "cross their bows and sterns to rake".into(),
        (Course::Double(ship), _) => format!("double {}", ship.name),
        (Course::Cover(ship), _) => format!("cover {}", ship.name),
        (Course::WeatherGauge, _) => "gain the weather gauge".into(),
        (Course::Parallel(hexes), _) => format!("form line abreast of them, at {}", range(*hexes)),
        (Course::KeepAway(_), _) => "keep out of reach".into(),
        (Course::Withdraw { off_the_map: true }, _) => "run for the edge of the map".into(),
        (Course::Withdraw { .. }, _) => "draw off".into(),
        (Course::Line | Course::Turn(..), _) => fight.course.to_string(),
    }
}

/// The ships that a tactic is after, or protects.
fn objects(board: &Board, fleet: FleetId, tactic: &Tactic) -> Vec<ShipId> {
    let Tactic::Fight(fight) = tactic else { return Vec::new() };
    match &fight.course {
        Course::Attack(third, _) => {
            let ships = division(board, fleet.enemy(), third.index());
            ships.filter(|ship| ship.is_fighting()).map(|ship| ship.id).collect()
        }
        Course::Double(ship) | Course::Cover(ship) => vec![ship.id],
        _ => Vec::from_iter(fight.focus().or(fight.target)),
    }
}

/// The turns of a plan that its arrow shows. One that manoeuvres first is shown doing that.
fn turns_shown(board: &Board, tactic: &Tactic) -> u32 {
    match tactic {
        Tactic::Fight(Fight { approach: Approach::StandOn | Approach::Steer(_), .. }) => {
            MOST_MANOEUVRES
        }
        _ => turns_to_close(board) + 2,
    }
}

/// Where a plan would take the seat's ships, if the enemy stood still.
fn voyage(view: &Lookout, plan: &Sketch<FlyingColors>) -> Option<Voyage> {
    let (seat, fleet) = (view.seat?, view.book.as_ref()?.fleet);
    let own = view.board.ids(|ship| !ship.is_lost() && view.board.is_under(ship.id, seat));
    let flagships = view.board.by_seniority(fleet).into_iter().map(|admiral| admiral.aboard);
    let flagship = flagships.chain(own.iter().copied()).find(|ship| own.contains(ship))?;
    let bows = |board: &Board| -> Vec<Hex> {
        let ships = own.iter().map(|&ship| &board[ship]);
        let on_map: Vec<Hex> =
            ships.clone().filter(|it| it.is_on_map()).map(|it| it.berth.bow).collect();
        if on_map.is_empty() { ships.filter_map(Ship::entry).collect() } else { on_map }
    };
    let (board, book) = (view.board.clone(), view.book.clone());
    let (held, reading) = Default::default();
    let mut ahead = Lookout { board, book, seat: view.seat, held, reading };
    let (mut stations, mut flag) = (vec![bows(&view.board)], Vec::new());
    for asked in 0..turns_shown(&view.board, &plan.tactic) {
        let orders = FlyingColors::orders(&ahead, &plan.tactic, asked);
        let signals = plan_of::<FlyingColors>(&ahead, &orders);
        let Forecast { book, intents, .. } =
            Forecast::of(&ahead.board, ahead.book.as_ref()?, &signals);
        for chart::Intent { ship, path, .. } in intents {
            let her = &mut ahead.board[ship];
            her.berth = path.last().copied().unwrap_or(her.berth);
            if view.board.terms.sheets.contains(her.berth.bow) {
                her.presence = Presence::OnMap;
                flag.extend(path.iter().map(|berth| berth.bow).filter(|_| ship == flagship));
            }
        }
        ahead.board.ships.iter_mut().for_each(|ship| ship.moved = false);
        ahead.book = Some(book);
        stations.push(bows(&ahead.board));
    }
    let objects = objects(&view.board, fleet, &plan.tactic);
    Some(Voyage { letter: plan.letter, title: plan.title.clone(), stations, flag, objects })
}
