//! `/umpire`: each game's procedures as commands.

use std::sync::LazyLock;

use super::cup::Cast;
use super::specs::PRIVATE;
use super::tables::picture;
use super::{Errand, Stop};
use crate::engine::{Hand, Input, InputKind, Inputs, Procedure};
use crate::games::GAMES;
use crate::referee::Message;
use crate::referee::spec::{Kind, OptionSpec, Spec, anywhere, option};
use crate::text::{join, shorten};

const GROUP: (&str, &str) = ("umpire", "Work out one rule for a game on a real table");
const DICE: OptionSpec = option("dice", "Your own dice, in order", Kind::Text(100));

/// Discord's limits on one command with all its subcommands.
const MOST_SUBCOMMANDS: usize = 25;
const MOST_CHARACTERS: usize = 8000;

pub struct Offer {
    pub spec: Spec,
    /// The first word of its path, and that word's description.
    pub group: (&'static str, &'static str),
    procedure: &'static Procedure,
}

pub fn offers() -> &'static [Offer] {
    static OFFERS: LazyLock<Vec<Offer>> =
        LazyLock::new(|| arrange(GAMES.iter().map(|game| (game.id(), game.title(), game.procedures()))));
    &OFFERS
}

/// A game's procedures go under `/umpire` while it has room and their names are free, and otherwise
/// under a command of the game's own. It runs once, so what it leaks is the table of commands.
fn arrange(games: impl Iterator<Item = (&'static str, &'static str, &'static [Procedure])>) -> Vec<Offer> {
    let mut offers: Vec<Offer> = Vec::new();
    for (id, title, procedures) in games {
        let under = |group| procedures.iter().map(move |procedure| offer(group, title, procedure)).collect::<Vec<_>>();
        let mut new = under(GROUP);
        let shared: Vec<&Offer> = offers.iter().filter(|offer| offer.group == GROUP).chain(&new).collect();
        let clash = offers.iter().any(|old| new.iter().any(|new| new.spec.path == old.spec.path));
        let size = GROUP.0.len() + GROUP.1.len() + shared.iter().map(|offer| characters(&offer.spec)).sum::<usize>();
        if clash || shared.len() > MOST_SUBCOMMANDS || size > MOST_CHARACTERS {
            let name: String = format!("umpire-{id}").chars().take(32).collect();
            new = under((name.leak(), shorten(&format!("Work out one rule of {title}"), 100).leak()));
        }
        offers.extend(new);
    }
    offers
}

fn offer(group: (&'static str, &'static str), game: &str, procedure: &'static Procedure) -> Offer {
    let as_option = |input: &Input| {
        let kind = match input.kind {
            InputKind::Number { least, most } => Kind::Integer { least: least.into(), most: most.into() },
            InputKind::Flag => Kind::Boolean,
            InputKind::Word(words) => Kind::Choice(words),
            InputKind::Text => Kind::Text(100),
        };
        OptionSpec { required: input.required, ..option(input.name, input.description, kind) }
    };
    let options: Vec<OptionSpec> = procedure.inputs.iter().map(as_option).chain([DICE, PRIVATE]).collect();
    let description = shorten(&format!("{game}: {}", procedure.description), 100);
    Offer { spec: anywhere(vec![group.0, procedure.name].leak(), description.leak(), options.leak()), group, procedure }
}

/// As Discord counts them: each name and description, and a choice's name and value.
fn characters(spec: &Spec) -> usize {
    let of_option = |option: &OptionSpec| {
        let choices =
            if let Kind::Choice(words) = option.kind { words.iter().map(|word| 2 * word.len()).sum() } else { 0 };
        option.name.len() + option.description.len() + choices
    };
    spec.path.last().map_or(0, |name| name.len())
        + spec.description.len()
        + spec.options.iter().map(of_option).sum::<usize>()
}

pub async fn run(errand: &Errand) -> Result<Message, Stop> {
    let aid = &errand.aid;
    let procedure =
        offers().iter().find(|offer| offer.spec.path == aid.path).ok_or("There is no such procedure.")?.procedure;
    let inputs = Inputs(
        procedure.inputs.iter().filter_map(|input| Some((input.name, aid.given.written(input.name)?))).collect(),
    );
    let typed = aid.text("dice");
    let cast = errand.cast(move |dice, purpose| {
        let mut hand = Hand::new(&typed, dice, purpose)?;
        let ruling = (procedure.run)(&inputs, &mut hand)?;
        let verdict = format!("{}: **{}**", procedure.name, ruling.verdict);
        Ok(Cast {
            text: join([verdict].into_iter().chain(ruling.steps).chain(hand.account()), "\n"),
            rest: (ruling.odds, ruling.table),
        })
    });
    let Cast { text, rest: (odds, table) } = cast.await?;
    let odds = if odds.is_empty() { String::new() } else { format!("\nOdds: {}.", odds.join(". ")) };
    let picture = match table {
        Some((table, place)) => picture(table, place).await,
        None => None,
    };
    let again = aid.clone().button("Reroll").filter(|_| !aid.given.has("dice"));
    Ok(Message::new(text + &odds).with_files(picture).with_buttons(again))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Refusal;

    /// Procedures named `prefix` and a number, each with so many wordy inputs.
    fn game(
        id: &'static str,
        prefix: &str,
        procedures: usize,
        inputs: usize,
    ) -> (&'static str, &'static str, &'static [Procedure]) {
        let procedure = |nth| Procedure {
            name: format!("{prefix}{nth}").leak(),
            description: "A rule",
            inputs: (0..inputs).map(|_| Input::flag("input", "x".repeat(95).leak())).collect::<Vec<_>>().leak(),
            run: |_, _| Err(Refusal::new("unused")),
        };
        (id, id, (0..procedures).map(procedure).collect::<Vec<_>>().leak())
    }

    #[test]
    fn a_game_that_would_break_discords_limits_gets_a_command_of_its_own() {
        let games = [
            game("first", "a", 5, 5),
            game("clashes", "a", 1, 0),
            game("many", "b", 21, 0),
            game("wordy", "c", 3, 20),
            game("fits", "d", 6, 5),
        ];
        let mut groups: Vec<_> = arrange(games.into_iter()).iter().map(|offer| offer.group.0).collect();
        groups.dedup();
        assert_eq!(groups, ["umpire", "umpire-clashes", "umpire-many", "umpire-wordy", "umpire"]);
    }
}
