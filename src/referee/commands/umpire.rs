//! `/umpire`: each game's procedures as commands. Their options are data, so they are declared
//! without `command!`.

use std::sync::LazyLock;

use super::table::render::picture;
use crate::engine::{Hand, Input, InputKind, Inputs, Procedure};
use crate::games::GAMES;
use crate::referee::command::{CommandError, OptionSpec, Options, Scope, Spec};
use crate::referee::definition::{Definition, Run, anyone, bind};
use crate::referee::play::rolls::{RollOutput, Shown, throw};
use crate::referee::prelude::*;

const GROUP: (&str, &str) = ("umpire", "Work out one rule for a game on a real table");
/// Discord's limits on one command with all its subcommands.
const MOST_SUBCOMMANDS: usize = 25;
const MOST_CHARACTERS: usize = 8000;

/// A procedure as a command.
pub struct Offer {
    pub definition: Definition,
    /// The first word of its path, and that word's description.
    pub group: (&'static str, &'static str),
    procedure: &'static Procedure,
}

/// A game's id, its title and its procedures.
type Procedures = (&'static str, &'static str, &'static [Procedure]);

pub fn offers() -> &'static [Offer] {
    static OFFERS: LazyLock<Vec<Offer>> =
        LazyLock::new(|| arrange(GAMES.iter().map(|it| (it.id(), it.title(), it.procedures()))));
    &OFFERS
}

/// A game's procedures go under `/umpire` while it has room and their names are free, and otherwise
/// under a command of the game's own. It runs once, so what it leaks is the table of commands.
fn arrange(games: impl Iterator<Item = Procedures>) -> Vec<Offer> {
    let mut offers: Vec<Offer> = Vec::new();
    for (id, title, procedures) in games {
        let under = |group| procedures.iter().map(|it| offer(group, title, it)).collect::<Vec<_>>();
        let mut new = under(GROUP);
        if !fit_one_command(offers.iter().filter(|offer| offer.group == GROUP).chain(&new)) {
            let name: String = format!("umpire-{id}").chars().take(32).collect();
            new =
                under((name.leak(), shorten(&format!("Work out one rule of {title}"), 100).leak()));
        }
        offers.extend(new);
    }
    offers
}

fn fit_one_command<'o>(offers: impl Iterator<Item = &'o Offer>) -> bool {
    let specs: Vec<&Spec> = offers.map(|offer| offer.definition.spec).collect();
    let clash = (0..specs.len()).any(|n| specs[..n].iter().any(|it| it.path == specs[n].path));
    let size = GROUP.0.len() + GROUP.1.len() + specs.iter().map(|it| characters(it)).sum::<usize>();
    !clash && specs.len() <= MOST_SUBCOMMANDS && size <= MOST_CHARACTERS
}

/// As Discord counts them: each name and description, and a choice's name and value.
fn characters(spec: &Spec) -> usize {
    let mut size = spec.path.last().map_or(0, |name| name.len()) + spec.description.len();
    for option in spec.options {
        size += option.name.len() + option.description.len();
        if let Kind::Choice(words) = option.kind {
            size += 2 * words.concat().len();
        }
    }
    size
}

fn offer(group: (&'static str, &'static str), game: &str, procedure: &'static Procedure) -> Offer {
    let common = [Input::text("dice", "Your own dice, in order"), Input::flag("private", PRIVATE)];
    let spec = Spec {
        path: vec![group.0, procedure.name].leak(),
        description: shorten(&format!("{game}: {}", procedure.description), 100).leak(),
        options: Vec::leak(procedure.inputs.iter().chain(&common).map(option).collect()),
        scope: Scope::Standalone,
    };
    let definition =
        Definition { spec: Box::leak(spec.into()), bind: bind::<Call>, completers: &[] };
    Offer { definition, group, procedure }
}

fn option(&Input { name, description, kind, required }: &Input) -> OptionSpec {
    let kind = match kind {
        InputKind::Number { least, most } => number(least.into(), most.into()),
        InputKind::Flag => FLAG,
        InputKind::Word(words) => Kind::Choice(words),
        InputKind::Text => NAME,
    };
    OptionSpec { name, description, kind, required, autocomplete: false }
}

/// The options of any procedure.
#[derive(Clone)]
struct Call(Options);

impl Handler for Call {
    type Data = ();
    const ACCESS: fn(&Context, &()) -> Result<()> = anyone;
    const PRIVATE: fn(&Self) -> bool =
        |call| call.0.written("private").is_some_and(|it| it == "true");
    const RUN: Run<Self> =
        Run::WritesIf(|cx, call| Shown::unless(Self::PRIVATE(call)).is_recorded(cx), run);

    fn read(options: &Options) -> Result<Self, CommandError> {
        Ok(Self(options.clone()))
    }

    fn write(&self) -> Options {
        self.0.clone()
    }
}

fn run(cx: &mut Context, call: &Call, (): ()) -> Answer {
    let Call(options) = call;
    let offer = offers().iter().find(|offer| offer.definition.spec.path == options.spec.path);
    let procedure = offer.ok_or(Error::Bug)?.procedure;
    let inputs =
        procedure.inputs.iter().filter_map(|it| Some((it.name, options.written(it.name)?)));
    let (inputs, typed) = (Inputs(inputs.collect()), options.written("dice"));
    throw(cx, &options.spec.name(), Shown::unless(Call::PRIVATE(call)), |dice, purpose| {
        let mut hand = Hand::new(typed.as_deref().unwrap_or_default(), dice, purpose)?;
        let ruling = (procedure.run)(&inputs, &mut hand)?;
        let verdict = format!("{}: **{}**", procedure.name, ruling.verdict);
        let logged = join([verdict].into_iter().chain(ruling.steps).chain(hand.account()), "\n");
        let odds =
            (!ruling.odds.is_empty()).then(|| format!("\nOdds: {}.", ruling.odds.join(". ")));
        let rest = Message::new(odds.unwrap_or_default())
            .with_files(ruling.table.and_then(|(table, place)| picture(&table, place)))
            .with_buttons(call.button("Reroll").filter(|_| typed.is_none()));
        Ok(RollOutput { logged, rest })
    })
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
            inputs: (0..inputs)
                .map(|_| Input::flag("input", "x".repeat(95).leak()))
                .collect::<Vec<_>>()
                .leak(),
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
        let mut groups: Vec<_> =
            arrange(games.into_iter()).iter().map(|offer| offer.group.0).collect();
        groups.dedup();
        assert_eq!(groups, ["umpire", "umpire-clashes", "umpire-many", "umpire-wordy", "umpire"]);
    }
}
