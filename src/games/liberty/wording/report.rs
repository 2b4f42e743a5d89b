//! The channel's account of a phase, and the log's entries.

use super::{blocks, strengths, terms, verb};
use crate::engine::{Addressed, Line, Report, Weight};
use crate::games::liberty::board::{Track, Way, Weather};
use crate::games::liberty::event::{Event, Fact, Meeting, Secret};
use crate::games::liberty::force::{Shown, View};
use crate::games::liberty::rules::{PERISHES_ON, STRAGGLES_ON, VOLUNTEERS_ON};
use crate::games::liberty::setup::{Army, Kind, Setup};
use crate::text::{capitalise, count, join, list};

pub fn report(view: &View, events: &[&Addressed<Event>]) -> Report {
    let (board, setup) = (&view.board, &*view.board.setup);
    let facts = || events.iter().map(|told| &told.event.fact);
    let turn = events.first().map_or(board.turn.into(), |told| told.turn);
    let mut lines = Vec::new();
    for (nth, told) in events.iter().enumerate() {
        if nth > 0 && told.turn != turn && matches!(told.event.fact, Fact::Cards { .. }) {
            lines.push(Line::new(
                Weight::Vital,
                format!("**Turn {}.** The last cards play themselves.", told.turn),
            ));
        }
        let Some((weight, mut text)) =
            weight(&told.event.fact).zip(sentence(setup, &told.event.fact))
        else {
            continue;
        };
        if matches!(told.event.fact, Fact::Round { .. }) {
            text += &left_standing(setup, facts().skip(nth + 1));
        }
        lines.push(Line { weight, text });
    }
    let news = facts().filter_map(|fact| news(setup, fact)).min_by_key(|(rank, _)| *rank);
    let when = match facts().any(|fact| matches!(fact, Fact::Disbanded { .. })) {
        true => "winter".to_owned(),
        false => format!("turn {turn} of {}", setup.turns()),
    };
    let news = news.map(|(_, news)| format!(": {news}")).unwrap_or_default();
    Report { headline: format!("{}, {when}{news}", setup.title), lines }
}

/// What each block that was hit has left, from the `facts` that follow a round's summary.
fn left_standing<'a>(setup: &Setup, facts: impl Iterator<Item = &'a Fact>) -> String {
    let mut left: Vec<Shown> = Vec::new();
    for fact in facts.take_while(|fact| !matches!(fact, Fact::Round { .. })) {
        let Fact::Fired { hit, .. } = fact else { continue };
        for &block in hit {
            left.retain(|earlier| earlier.id != block.id);
            left.extend((block.strength > 0).then_some(block));
        }
    }
    left.sort_by_key(|block| block.id);
    if left.is_empty() {
        String::new()
    } else {
        format!(" That leaves {}.", strengths(setup, left))
    }
}

/// What might head a report, and how it ranks.
fn news(setup: &Setup, fact: &Fact) -> Option<(u8, String)> {
    Some(match fact {
        Fact::Ended { .. } => (0, "the campaign ends".into()),
        Fact::TownChanged { hex, to } if setup[*hex].supply > 0 => (
            if setup.key_towns.contains(hex) { 1 } else { 2 },
            format!("{} falls to the {}", setup[*hex].name, to.people()),
        ),
        Fact::Won { hex, army, .. } => {
            (3, format!("the {} win at {}", army.people(), setup[*hex].name))
        }
        Fact::Battle { hex, .. } | Fact::Fired { hex, .. } => {
            (4, format!("battle at {}", setup[*hex].name))
        }
        Fact::Moved { track, meets: Some(Meeting::Attack) } => {
            (5, format!("the {} attack {}", track.army.people(), setup[*track.path.last()?].name))
        }
        Fact::Disbanded { .. } => (5, "the armies go into quarters".into()),
        Fact::Arrived { army, .. } => (6, format!("{army} reinforcements arrive")),
        Fact::Moved { track, .. } => (7, format!("the {} move", track.army.people())),
        Fact::Steps { army, .. } => (7, format!("the {} refit", army.people())),
        Fact::Idle(army) => (8, format!("the {} stand fast", army.people())),
        Fact::Cards { first, .. } => (9, format!("the {} go first", first.people())),
        Fact::Exchanged(_) => (10, "prisoners are exchanged".into()),
        Fact::Offered(..) | Fact::Declined(_) => (11, "a flag of truce".into()),
        Fact::Dealt => (12, "the campaign opens".into()),
        _ => return None,
    })
}

/// `None` for what only the log needs.
fn weight(fact: &Fact) -> Option<Weight> {
    match fact {
        Fact::Fired { .. } | Fact::Passed { .. } | Fact::Secret(_) => None,
        Fact::Round { .. } | Fact::Withdrew { .. } | Fact::Idle(_) | Fact::Dealt => {
            Some(Weight::Routine)
        }
        Fact::Battle { .. } | Fact::Won { .. } | Fact::TownChanged { .. } | Fact::Fell { .. } => {
            Some(Weight::Vital)
        }
        Fact::Cards { .. } | Fact::Weather { .. } | Fact::Offered(..) => Some(Weight::Vital),
        _ => Some(Weight::Notable),
    }
}

pub fn explain(Event { setup, fact }: &Event) -> Option<String> {
    match fact {
        Fact::Round { .. } | Fact::WinterCame => None,
        _ => sentence(setup, fact),
    }
}

fn moved(
    setup: &Setup,
    Track { army, way, path, count }: &Track,
    meets: Option<Meeting>,
) -> Option<String> {
    let [from, via @ .., to] = path.as_slice() else { return None };
    let (who, from, to) = (blocks(*count, *army), &setup[*from].name, &setup[*to].name);
    let route = match way {
        Way::Sea => " by sea".to_owned(),
        _ if via.is_empty() => String::new(),
        _ => format!(" by way of {}", setup.place_names(via.iter().copied(), "and")),
    };
    let does = |one, many| verb(*count, one, many);
    Some(match (way, meets) {
        (Way::Retreat, _) => format!("{who} {} back to {to}.", does("falls", "fall")),
        (Way::Regroup, _) => format!("{who} {} to {to}.", does("regroups", "regroup")),
        (Way::Home, _) => format!("{who} {} home from {from} to {to}.", does("goes", "go")),
        (_, Some(Meeting::Attack)) => {
            format!("{who} **{} {to}** from {from}{route}.", does("attacks", "attack"))
        }
        (_, Some(_)) => {
            format!("{who} {} {to} from {from}{route}.", does("reinforces", "reinforce"))
        }
        (_, None) => format!("{who} {} from {from} to {to}{route}.", does("moves", "move")),
    })
}

fn steps(n: usize) -> String {
    if n == 0 { "no step".into() } else { count(n, "step", "steps") }
}

fn sentence(setup: &Setup, fact: &Fact) -> Option<String> {
    let of = |army: Army, shown: &[Shown]| {
        strengths(setup, shown.iter().copied().filter(|block| setup[block.id].army == army))
    };
    let at_most = |dice: &[u8], most: u8| dice.iter().filter(|&&die| die <= most).count();
    Some(match fact {
        Fact::Dealt => {
            format!("Each side is dealt {}.", count(setup.turns_a_year, "card", "cards"))
        }
        Fact::Cards { cards, first } => {
            format!(
                "British **{}**, American **{}**. The {} act first.",
                cards.british,
                cards.american,
                first.people()
            )
        }
        Fact::Weather { die, weather: Weather::Fair } => format!("Weather die {die}: fair."),
        Fact::Weather { die, weather } => {
            format!("Weather die {die}: **{}**, so {}.", weather.name(), weather.effect())
        }
        Fact::Idle(army) => format!("The {} make no move.", army.people()),
        Fact::Moved { track, meets } => moved(setup, track, *meets)?,
        Fact::ForcedMarch { army, to, dice } => format!(
            "{army} forced march to {}: rolled {}, losing on 1-{STRAGGLES_ON}. {} lost.",
            setup[*to].name,
            join(dice, ", "),
            capitalise(&steps(at_most(dice, STRAGGLES_ON)))
        ),
        Fact::Steps { army, hex, steps: n } => {
            format!("The {} add {} at {}.", army.people(), steps((*n).into()), setup[*hex].name)
        }
        Fact::Arrived { army, pile, hex, count, meets } => {
            let does = match meets {
                Some(Meeting::Attack) => verb(*count, "attacks", "attack"),
                Some(Meeting::Reinforcement) => verb(*count, "reinforces", "reinforce"),
                None => verb(*count, "arrives at", "arrive at"),
            };
            format!("{} from the {pile} {does} {}.", blocks(*count, *army), setup[*hex].name)
        }
        Fact::NoPlace(army) => {
            format!("{} has nowhere to come in, and goes back.", blocks(1, *army))
        }
        Fact::TownChanged { hex, to } => format!("**{} is now {to}.**", setup[*hex].name),

        Fact::Battle { hex, attacker, shown, reserves } => {
            let waiting = Army::BOTH
                .into_iter()
                .filter(|&army| reserves[army] > 0)
                .map(|army| blocks(reserves[army], army));
            let waiting = Some(list(waiting, "and"))
                .filter(|text| !text.is_empty())
                .map(|text| format!(", with {text} in reserve"));
            let (attack, defence) = (of(*attacker, shown), of(attacker.enemy(), shown));
            format!(
                "**Battle at {}.** {attack} against {defence}{}.",
                setup[*hex].name,
                waiting.unwrap_or_default()
            )
        }
        Fact::Reserves { hex, shown } => {
            format!(
                "Reserves join at {}: {}.",
                setup[*hex].name,
                strengths(setup, shown.iter().copied())
            )
        }
        Fact::Swapped { hex, attacker } => {
            format!(
                "No defender is left at {} but reserves, so the {} are now the attackers.",
                setup[*hex].name,
                attacker.people()
            )
        }
        Fact::Fired { hex, round, block, rating, dice, hit } => {
            let falls = |block: &Shown| format!("{} to {}", setup[block.id].name, block.strength);
            let hits = count(rating.hits(dice), "hit", "hits");
            let result = if hit.is_empty() {
                "no hit".into()
            } else {
                format!("{hits}, {}", join(hit.iter().map(falls), ", "))
            };
            let who = strengths(setup, [*block]);
            format!(
                "{}, round {round}. {who} ({rating}) rolls {}: {result}.",
                setup[*hex].name,
                join(dice, ", ")
            )
        }
        Fact::Passed { block, round } => {
            format!("{} holds fire in round {round}.", setup[*block].name)
        }
        Fact::Withdrew { block, round } => {
            format!("{} retreats in round {round}.", setup[*block].name)
        }
        Fact::Round { round, hits } => match (hits.american, hits.british) {
            (0, 0) => format!("Round {round}: no hits."),
            (lost, 0) => format!("Round {round}: the British lose {}.", steps(lost)),
            (0, lost) => format!("Round {round}: the Americans lose {}.", steps(lost)),
            (british, american) => {
                format!(
                    "Round {round}: the British lose {}, the Americans {american}.",
                    steps(british)
                )
            }
        },
        Fact::Repulsed { army, rounds } => {
            format!(
                "After {} the {} must retreat.",
                count(*rounds, "round", "rounds"),
                army.people()
            )
        }
        Fact::Fell { block, trapped } => {
            let fate = if setup[*block].kind == Kind::Indian {
                "scatters to the pool"
            } else {
                "is taken prisoner"
            };
            format!(
                "{} {}{fate}.",
                setup[*block].name,
                if *trapped { "cannot retreat and " } else { "" }
            )
        }
        Fact::PutToSea(n) => {
            format!(
                "With no friendly port, {} {} to the pool.",
                blocks(*n, Army::British),
                verb(*n, "sails", "sail")
            )
        }
        Fact::Won { hex, army, shown } if shown.is_empty() => {
            format!("The {} hold {}.", army.people(), setup[*hex].name)
        }
        Fact::Won { hex, army, shown } => {
            format!("The {} hold {} with {}.", army.people(), setup[*hex].name, of(*army, shown))
        }

        Fact::Sympathizers { hex, dice } => {
            let joined = match at_most(dice, VOLUNTEERS_ON) {
                0 => "Nobody joins".into(),
                n => format!("Volunteers join {}", count(n, "block", "blocks")),
            };
            format!(
                "Canadian sympathizers at {}: rolled {}, needing {VOLUNTEERS_ON}. {joined}.",
                setup[*hex].name,
                join(dice, ", ")
            )
        }
        Fact::Ordnance { die, army: None, .. } => format!("Ordnance ships, die {die}: no effect."),
        Fact::Ordnance { die, army: Some(army), landed: true } => {
            format!("Ordnance ships, die {die}: the {} gain a step in a port.", army.people())
        }
        Fact::Ordnance { die, army: Some(army), .. } => {
            format!(
                "Ordnance ships, die {die}: the {} have no block in a port, so their step is \
                 lost.",
                army.people()
            )
        }
        Fact::WinterCame => {
            "**Winter comes.** A town quarters as many blocks as its supply, and a leader more; \
             the rest disband. **My view** shows who will."
                .into()
        }
        Fact::Disbanded { army, from } if from.is_empty() => {
            format!("The {} disband nothing.", army.people())
        }
        Fact::Disbanded { army, from } => {
            let from = from
                .iter()
                .map(|&(hex, n)| format!("{} at {}", count(n, "block", "blocks"), setup[hex].name));
            format!("The {} disband {}.", army.people(), list(from, "and"))
        }
        Fact::Gambled { army, hex, die, taken } => {
            let fate = taken
                .map_or("It survives".into(), |id| format!("{} is taken prisoner", setup[id].name));
            format!(
                "{} winters at {}: rolled {die}, lost on 1-{PERISHES_ON}. {fate}.",
                blocks(1, *army),
                setup[*hex].name
            )
        }
        Fact::Offered(army, offer) => {
            format!("The {} offer to exchange {}.", army.people(), terms(setup, offer))
        }
        Fact::Declined(army) => format!("The {} decline the exchange.", army.people()),
        Fact::Exchanged(agreed) => {
            format!("Exchanged: {}. They go to their pools.", terms(setup, agreed))
        }
        Fact::Ended { resigned: Some(army) } => {
            format!("The {} give up the campaign.", army.people())
        }
        Fact::Ended { resigned: None } => return None,
        Fact::Secret(secret) => confided(setup, secret),
    })
}

fn confided(setup: &Setup, secret: &Secret) -> String {
    match secret {
        Secret::Hand(hand) => format!("Your hand: {}.", join(hand, ", ")),
        Secret::Went { blocks, to } => {
            format!(
                "{} {} now at {}.",
                setup.names(blocks.iter().copied()),
                verb(blocks.len(), "is", "are"),
                setup[*to].name
            )
        }
        Secret::Straggled(block) => {
            format!(
                "{} is down to {} after the forced march.",
                setup[block.id].name, block.strength
            )
        }
        Secret::Gained(block) => format!("{} is up to {}.", setup[block.id].name, block.strength),
        Secret::Drew(block, pile) => {
            format!(
                "You draw {} ({}) from the {pile}.",
                strengths(setup, [*block]),
                setup[block.id].rating
            )
        }
        Secret::Pooled(blocks) => format!("To your pool: {}.", setup.names(blocks.iter().copied())),
        Secret::CannotRetreat(id) => {
            format!("{} has no way to retreat, and stays.", setup[*id].name)
        }
        Secret::CannotRegroup(id, to) => {
            format!("{} cannot regroup to {}, and stays.", setup[*id].name, setup[*to].name)
        }
    }
}
