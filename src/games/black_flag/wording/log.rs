//! The log: every die, and each modifier by name.

use crate::games::black_flag::event::{Attack, Event, Pick};
use crate::games::black_flag::orders::Order;
use crate::games::black_flag::rules::combat::{Steal, Volley};
use crate::games::black_flag::rules::pay::Credits;
use crate::text::{count, join};

pub fn volley_sums(volley: &Volley) -> String {
    let Volley { shot, first, rerolled } = volley;
    let again = if rerolled.is_empty() {
        String::new()
    } else {
        format!(", rerolls {}", join(rerolled, " "))
    };
    let bonuses =
        [("Criticals", volley.criticals() * shot.critical), ("rear", u8::from(shot.from_rear))];
    let bonuses =
        bonuses.iter().filter(|(_, more)| *more > 0).map(|(why, more)| format!(", {why} +{more}"));
    let outcome = match volley.hits() {
        0 => "no hit".to_owned(),
        hits => {
            format!(
                "{} × {}{} = {} damage",
                count(hits, "hit", "hits"),
                shot.damage,
                join(bonuses, ""),
                volley.damage()
            )
        }
    };
    format!("Needs Hit {}. Dice {}{again}: {outcome}.", shot.needs, join(first, " "))
}

pub fn steal_sums(steal: Steal) -> String {
    let (pirate, freighter) = steal.scores();
    format!(
        "Pirate, counting evens: {} = {pirate}. Freighter, counting odds: {} = {freighter}.",
        join(steal.pirate, " "),
        join(steal.freighter, " ")
    )
}

pub fn explain(event: &Event) -> Option<String> {
    Some(match event {
        Event::Sighted { wave, pirate, face, kind, resolve } => {
            let resolve = resolve
                .map(|(face, level)| format!(" Resolve die {face}: {level}."))
                .unwrap_or_default();
            format!("Wave {wave}, {pirate}. Die {face}: {kind}.{resolve}")
        }
        Event::Flew { pilot, flight, by_autopilot, end, evasion, clamped } => format!(
            "{pilot}{} flies `{}` to {end}. Evasion {evasion}{}.",
            if *by_autopilot { ", on autopilot," } else { "" },
            Order::from(flight),
            if *clamped { ", after -1 for the edge" } else { "" }
        ),
        Event::Attacked(Attack { by, weapon, target, range, volley, hull, suppressed }) => format!(
            "{by}'s {weapon} at {target}{}. {} Hull {} of {}.{}",
            range.map(|range| format!(", Range {range}")).unwrap_or_default(),
            volley_sums(volley),
            hull.0,
            hull.1,
            suppressed
                .map(|evasion| format!(" Its Evasion falls to {evasion}."))
                .unwrap_or_default()
        ),
        Event::Disabled { pilot, part, pick, heat } => {
            let how = match pick {
                Pick::Talent => "A Fighter with no part disabled chooses".to_owned(),
                Pick::Numbered(face) => format!("Die {face} names the part"),
                Pick::Attacker => "Die Critical, so the attacker chooses".to_owned(),
                Pick::Owner(face) => {
                    format!("Die {face} names no working part, so the pilot chooses")
                }
            };
            let heat =
                if *heat > 0 { format!(" Its heat does {heat} damage.") } else { String::new() };
            format!("Critical on {pilot}. {how}: it loses the {part}.{heat}")
        }
        Event::Repaired { pilot, part, cost } => format!("{pilot} repairs the {part} for {cost}."),
        Event::Deployed { pirate, face, at } => format!("{pirate} deploys. Die {face}: at {at}."),
        Event::Played { pirate, card, among, target } => {
            format!(
                "{pirate} targets {target}, and draws from {}: {card}.",
                count(*among, "card", "cards")
            )
        }
        Event::Boarded { pirate, freighter, steal } => {
            let outcome = if steal.captures() { "Captured" } else { "Repelled" };
            format!("{pirate} tries to steal {freighter}. {} {outcome}.", steal_sums(*steal))
        }
        Event::Broke { pirate, resolve, hull, full } => {
            format!(
                "{pirate} flees: Hull {hull} of {full} is below {}% ({resolve}).",
                resolve.percent()
            )
        }
        Event::Killed { pirate, by, bounty } => {
            format!("{by} destroys {pirate}, for {}.", Credits(*bounty))
        }
        Event::ConvoyMoved(moves) => {
            let each = |(id, escorts, cm): &(_, usize, f64)| {
                format!("{id} {cm} cm ({})", count(*escorts, "escort", "escorts"))
            };
            format!("The convoy moves: {}.", join(moves.iter().map(each), ", "))
        }
        Event::Launched | Event::Contact(_) | Event::Secured | Event::Ended(_) => return None,
        _ => return super::report::plainly(event),
    })
}
