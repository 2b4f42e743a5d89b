//! A melee between two grappled ships, round by round.

use super::{FACES, d10, numbers, or_zero};
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling, chances};
use crate::games::flying_colors::rules::boarding::{melee_losses, melee_roll};
use crate::games::flying_colors::tables::MeleeRule;

const MARINES: [Input; 2] = [
    Input::number("attacker", "The attacker's marines", 1, 30).required(),
    Input::number("defender", "The defender's marines", 1, 30).required(),
];
const ATTACKER_AUDACITY: Input =
    Input::number("attacker_audacity", "The attacker's Audacity", 0, 9);
const DEFENDER_AUDACITY: Input =
    Input::number("defender_audacity", "The defender's Audacity", 0, 9);

pub const MELEE: Procedure = {
    let [attacker, defender] = MARINES;
    Procedure {
        name: "melee",
        description: "One turn's melee between grappled ships",
        inputs: &[attacker, defender, ATTACKER_AUDACITY, DEFENDER_AUDACITY],
        run: melee,
    }
};

#[derive(Clone, Copy)]
struct Melee {
    marines: [u8; 2],
    audacity: [u8; 2],
    rounds_left: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    DefenderTaken,
    AttackerTaken,
    BothSpent,
    Undecided,
}

impl Melee {
    fn outcome(self) -> Option<Outcome> {
        match self.marines {
            [0, 0] => Some(Outcome::BothSpent),
            [_, 0] => Some(Outcome::DefenderTaken),
            [0, _] => Some(Outcome::AttackerTaken),
            _ => (self.rounds_left == 0).then_some(Outcome::Undecided),
        }
    }

    fn rolls(self, dice: [u8; 2]) -> [super::super::rules::Roll; 2] {
        [0, 1].map(|side| melee_roll(self.marines[side], self.audacity[side]).on(dice[side]))
    }

    fn after(self, dice: [u8; 2], rule: &MeleeRule) -> Self {
        let losses = melee_losses(self.rolls(dice).map(|roll| roll.total()), rule);
        let marines = [0, 1].map(|side| self.marines[side].saturating_sub(losses[side]));
        Self { marines, rounds_left: self.rounds_left - 1, ..self }
    }

    /// Every way that it can end, each with its share of `chance`.
    fn endings(self, chance: f64, rule: &MeleeRule) -> Vec<(Outcome, f64)> {
        if let Some(outcome) = self.outcome() {
            return vec![(outcome, chance)];
        }
        // Rounds that leave the same marines go on in the same way.
        let mut next: Vec<Self> =
            FACES.flat_map(|a| FACES.map(move |b| self.after([a, b], rule))).collect();
        next.sort_by_key(|melee| melee.marines);
        let share = |alike: &[Self]| chance * alike.len() as f64 / next.len() as f64;
        let alike = next.chunk_by(|a, b| a.marines == b.marines);
        alike
            .filter_map(|alike| Some(alike.first()?.endings(share(alike), rule)))
            .flatten()
            .collect()
    }
}

impl Outcome {
    fn words(self) -> &'static str {
        match self {
            Self::DefenderTaken => "the defender is captured",
            Self::AttackerTaken => "the attacker is captured",
            Self::BothSpent => "they part with 1 marine each",
            Self::Undecided => "undecided",
        }
    }
}

fn melee(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let tables = numbers()?;
    let rule = &tables.melee;
    let mut melee = Melee {
        marines: MARINES.map(|input| or_zero(inputs, &input)),
        audacity: [ATTACKER_AUDACITY, DEFENDER_AUDACITY]
            .map(|input| tables.audacity.melee.of(or_zero(inputs, &input))),
        rounds_left: rule.rounds,
    };
    let mut endings = melee.endings(1.0, rule);
    endings.sort_by_key(|&(outcome, _)| outcome);
    let mut steps = Vec::new();
    let outcome = loop {
        if let Some(outcome) = melee.outcome() {
            break outcome;
        }
        let dice = [d10(hand)?, d10(hand)?];
        let [attacker, defender] = melee.rolls(dice);
        melee = melee.after(dice, rule);
        let [ours, theirs] = melee.marines;
        steps.push(format!(
            "Round {}: attacker {attacker}; defender {defender}. Marines left: {ours} and \
             {theirs}.",
            steps.len() + 1
        ));
    };
    let cut = (outcome == Outcome::Undecided)
        .then(|| format!(" Either side may now cut free on {} or less.", rule.cut_free_on));
    let margin = rule.rout_margin;
    steps.push(format!(
        "The loser of a round loses 1 marine, or 2 if beaten by {margin}; a tie costs both 1 \
         (our own rule).{}",
        cut.unwrap_or_default()
    ));
    let odds =
        chances(endings.into_iter().map(|(outcome, chance)| (outcome.words().to_owned(), chance)));
    Ok(Ruling::new(outcome.words(), steps, vec![odds]))
}
