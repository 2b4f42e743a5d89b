//! A scenario's special rules, in words.

use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::ship::{FleetId, Presence};
use crate::games::flying_colors::special::Task;
use crate::games::flying_colors::turn::CLEAR;
use crate::text::count;

/// A sentence for each rule in force.
pub fn special_rules(board: &Board) -> Vec<String> {
    let (terms, rules) = (&board.terms, &board.terms.rules);
    let anchors_freely = terms.anchoring
        && terms.fleets.iter().all(|it| !it.rules.no_anchoring && !it.rules.no_weighing);
    let plain = [
        (rules.swamping, "A ship that fires to leeward and rolls three 0s running is swamped."),
        (rules.lee_ports_shut, "Fire to leeward is one rate weaker."),
        (rules.steady_wind, "The wind will not shift."),
        (rules.no_break_checks, "Neither fleet can break."),
        (rules.no_full_sail, "There is no room for full sail."),
        (anchors_freely, "Ships may `anchor`, and `weigh` to get under way again."),
        (
            terms.anchor_limits,
            "A ship anchors twice at most, and swings no more than 3 hexsides either way.",
        ),
        (terms.first_broadside, "Each broadside's first shot has +2 firepower."),
        (terms.short_sail, "Ships may carry `short sail`: slow, but harder to hit aloft."),
        (board.ships.iter().any(|ship| ship.has_oars()), "Gunboats may `row`, on any heading."),
    ];
    let numbered = [
        terms.in_campaign.then(|| {
            format!(
                "A ship told to `withdraw` leaves once no enemy is within {CLEAR}, and `concede` \
                 gives up the battle."
            )
        }),
        rules.wind_shifts_on.map(|most| format!("The wind shifts in any turn on {most} or less.")),
        rules.breezy_on.map(|most| format!("Any turn is breezy on {most} or less.")),
        rules.new_pass_every.map(|turns| {
            let turns = count(turns, "turn", "turns");
            format!("The fleets go back to their first places after {turns}.")
        }),
        terms.current.map(|it| {
            format!(
                "The current sets toward {it} {}: 1 MP more with it, 1 less against.",
                it.arrow()
            )
        }),
    ];
    let plain = plain.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| text.to_owned());
    plain
        .chain(numbered.into_iter().flatten())
        .chain(FleetId::BOTH.into_iter().flat_map(|it| of(board, it)))
        .collect()
}

fn of(board: &Board, fleet: FleetId) -> Vec<String> {
    let side = board.fleet(fleet);
    let (rules, nation, people) = (&side.rules, &side.nation, side.people());
    let plain = [
        (rules.first_initiative && board.turn == 1, "have the initiative on turn 1"),
        (rules.no_carronades, "have no carronades"),
        (rules.no_anchoring, "may not anchor"),
        (rules.no_weighing, "may not weigh"),
        (rules.in_command_at_anchor, "are in command while at anchor"),
        (board.terms.terrain.shoals.iter().any(|it| it.known_to == Some(fleet)), "know the shoals"),
    ];
    let mut said: Vec<String> =
        plain.iter().filter(|it| it.0).map(|(_, text)| format!("The {people} {text}.")).collect();
    said.extend(board.entry_to_choose(fleet).map(|choice| {
        let [first, last] = choice.ends();
        format!(
            "The {people} may order `enter` and any hex from {first} to {last}. Otherwise they \
             enter at {}.",
            choice.through
        )
    }));
    said.extend(
        rules
            .exit_percent
            .map(|it| format!("{nation} ships that leave the map give up {it}% of their VP.")),
    );
    said.extend(rules.convoy.as_ref().map(|convoy| {
        format!(
            "{} fire on any enemy within {} of an anchored {nation} ship.",
            convoy.name, convoy.within
        )
    }));
    let rolled = board
        .roster(fleet)
        .filter(|it| matches!(it.presence, Presence::Awaited(it) if it.turn.is_none()));
    said.extend(Some(rolled.count()).filter(|&ships| ships > 0).map(|ships| {
        format!(
            "A roll of the turn's number or less brings the {people} {}.",
            count(ships, "more ship", "more ships")
        )
    }));
    for ship in board.roster(fleet) {
        if let Presence::Awaited(arrival) = ship.presence {
            said.extend(arrival.turn.map(|turn| format!("{} arrives on turn {turn}.", ship.name)));
        }
        said.extend(
            ship.repeats_flag
                .then(|| format!("{} has her admiral's Quality within his Range.", ship.name)),
        );
    }
    said
}

pub fn task(task: Task) -> String {
    match task {
        Task::CrippleMore => {
            "cripple more ships than the enemy does, one sunk or struck counting as two".to_owned()
        }
        Task::TakeAll => "leave the enemy no ship fighting".to_owned(),
        Task::LeadBy(points) => format!("lead by {}", count(points, "point", "points")),
    }
}
