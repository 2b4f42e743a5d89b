//! What one typed order comes to. The game's own parser has first go, and the plain-words reader
//! takes the rest. Whatever is accepted or offered has passed the game's own check.

use super::drafting::Drafter;
use super::names::fold;
use super::plain::{self, Earlier, Heard, Sentence};
use super::{Game, OrderError, Refusal, Rejection, words};
use crate::text::{UserText, join, list};

const MOST_READINGS: usize = 3;
/// A text this short is an order gone wrong, and the game's own parser knows best how.
const FEW_WORDS: usize = 3;

/// What the game's own parser and check made of an order that they did not take.
struct Failure {
    fault: String,
    /// It was understood, but is not legal.
    parsed: bool,
    /// A legal order that follows from what was typed.
    instead: Option<String>,
    /// Failing that, any legal order. It might be the opposite of what was meant.
    example: Option<String>,
}

/// A longer plan, and the orders that it has gained, in the game's own spelling.
pub(super) type Added<G> = (<G as Game>::Plan, Vec<String>);

impl<G: Game> Drafter<'_, G> {
    /// What `typed` adds to the plan. `None` is nothing, as when it says to carry on.
    pub(super) fn interpret(
        &self,
        plan: &G::Plan,
        typed: &str,
        earlier: Earlier<'_>,
    ) -> Result<Option<Added<G>>, Rejection> {
        let (error, parsed) = match G::parse(self.0, typed) {
            Ok(order) => match G::check(self.0, plan, &order) {
                Ok(longer) => return Ok(Some((longer, vec![order.to_string()]))),
                Err(error) => (error, Some(order.to_string())),
            },
            Err(error) => (error, None),
        };
        let failure = || self.failure(plan, typed, error, parsed.is_some());
        let is_own_spelling = parsed.as_ref().is_some_and(|it| words::same(it, typed));
        let glossary = G::PARTS.glossary.filter(|_| !is_own_spelling);
        let Some(glossary) = glossary.and_then(|glossary| glossary(self.0, plan)) else {
            return Err(failure().refusal().into());
        };
        let heard = plain::hear(&*glossary, typed);
        let (mut legal, barred) = self.legal_readings(plan, &heard, earlier);
        if legal.len() == 1 && !heard.doubtful {
            return Ok(legal.pop().flatten());
        }
        let offers = legal.iter().filter_map(spelt::<G>).collect();
        Err(reject(typed, failure(), &heard, offers, barred))
    }

    fn failure(&self, plan: &G::Plan, typed: &str, error: OrderError<G>, parsed: bool) -> Failure {
        let meant = error.instead.map(|order| order.to_string());
        let is_example = |order: &str| !fold(order).starts_with(&fold(typed));
        let (instead, example) = match meant.filter(|order| self.add(plan, order).is_ok()) {
            Some(order) => (Some(order), None),
            None if G::PARTS.prose.is_some() => (None, None),
            None => match self.nearest_legal(plan, typed) {
                Some(order) if is_example(&order) => (None, Some(order)),
                completed => (completed, None),
            },
        };
        Failure { fault: error.fault.to_string(), parsed, instead, example }
    }

    /// What each distinct legal reading would add, and why the first illegal one is refused. Where
    /// the words are not in doubt, only readings of the best rank count.
    fn legal_readings(
        &self,
        plan: &G::Plan,
        heard: &Heard,
        earlier: Earlier<'_>,
    ) -> (Vec<Option<Added<G>>>, Option<Refusal>) {
        let mut legal: Vec<Option<Added<G>>> = Vec::new();
        let (mut best, mut barred) = (None::<usize>, None);
        for reading in &heard.readings {
            if !heard.doubtful && best.is_some_and(|best| best != reading.rank) {
                continue;
            }
            match self.add_all(plan, &reading.sentence, earlier) {
                Ok(added) if legal.iter().any(|it| spelt::<G>(it) == spelt::<G>(&added)) => {}
                Ok(added) => {
                    best = best.or(Some(reading.rank));
                    legal.push(added);
                }
                Err(refusal) => barred = barred.or(Some(refusal)),
            }
        }
        (legal, barred)
    }

    /// Adds a reading's orders. The refusal says how the words were read.
    fn add_all(
        &self,
        plan: &G::Plan,
        sentence: &Sentence,
        earlier: Earlier<'_>,
    ) -> Result<Option<Added<G>>, Refusal> {
        let (mut longer, mut spelt) = (None, Vec::new());
        for part in sentence.parts() {
            let so_far = longer.as_ref().unwrap_or(plan);
            let orders = match G::PARTS.glossary.and_then(|glossary| glossary(self.0, so_far)) {
                Some(glossary) => sentence.orders(part, &*glossary, earlier),
                None => Ok(Vec::new()),
            };
            let orders = orders.map_err(Refusal::new)?;
            let is_alone = sentence.parts().len() == 1 && orders.len() == 1;
            for text in orders {
                let so_far = longer.as_ref().unwrap_or(plan);
                let (with, order) = self.add(so_far, &text).map_err(|error| {
                    let read = join(spelt.iter().chain([&text]), "; ");
                    let mended = error.instead.map(|order| order.to_string());
                    Refusal {
                        why: format!("I read that as `{read}`. {}", error.fault),
                        instead: mended.filter(|it| is_alone && self.add(plan, it).is_ok()),
                    }
                })?;
                longer = Some(with);
                spelt.push(order.to_string());
            }
        }
        Ok(longer.map(|plan| (plan, spelt)))
    }
}

fn spelt<G: Game>(added: &Option<Added<G>>) -> Option<String> {
    added.as_ref().map(|(_, orders)| orders.join("; "))
}

impl Failure {
    fn refusal(self) -> Refusal {
        let shown = self.example.map(|order| format!("`{order}`"));
        match shown.filter(|example| !self.fault.contains(example)) {
            Some(example) => Refusal::new(format!("{} An order looks like {example}.", self.fault)),
            None => Refusal { why: self.fault, instead: self.instead },
        }
    }
}

/// Chooses whose account of a refused order is the more help: the game's own, or that of the
/// plain-words reader, with its legal `offers` and the refusal of a reading that is `barred`.
fn reject(
    typed: &str,
    own: Failure,
    heard: &Heard,
    offers: Vec<String>,
    barred: Option<Refusal>,
) -> Rejection {
    let is_mended = own.instead.is_some() && !heard.wary;
    match (&heard.note, barred) {
        (Some(note), _) => offering(note.clone(), offers),
        _ if is_mended && (offers.is_empty() || offers.first() == own.instead.as_ref()) => {
            own.refusal().into()
        }
        _ if !offers.is_empty() => offering(puzzle(heard, typed), offers),
        (_, Some(barred)) if !own.parsed && !heard.doubtful => barred.into(),
        _ => without_reading(typed, own, heard).into(),
    }
}

fn offering(why: String, mut readings: Vec<String>) -> Rejection {
    readings.truncate(MOST_READINGS);
    let refusal = match &readings[..] {
        [] | [_] => Refusal { why, instead: readings.first().cloned() },
        _ => {
            let spelt = list(readings.iter().map(|it| format!("`{it}`")), "or");
            Refusal::new(format!("{why} Did you mean {spelt}?"))
        }
    };
    Rejection { refusal, readings }
}

/// The refusal of words that have no legal reading. Wary ones are shown no order that is a guess.
fn without_reading(typed: &str, mut own: Failure, heard: &Heard) -> Refusal {
    let is_terse = match heard.unknown[..] {
        [] => heard.words <= FEW_WORDS && !blames_first_word(&own.fault, typed),
        _ => heard.words == 1,
    };
    let knows_best = own.parsed || is_terse && !heard.wary || typed.contains(':');
    if !knows_best {
        own.fault = puzzle(heard, typed);
    }
    if !heard.wary || own.parsed && own.instead.is_some() {
        return own.refusal();
    }
    Refusal::new(format!("{} `/panel` lists your choices.", own.fault))
}

/// As when a parser takes the ordinary word that opens a sentence for a name.
fn blames_first_word(fault: &str, typed: &str) -> bool {
    words::split(typed).first().is_some_and(|word| fault.contains(&format!("“{word}")))
}

/// Why the words have no sure reading.
fn puzzle(heard: &Heard, typed: &str) -> String {
    let quoted = |text: &str| format!("“{}”", UserText::echo(text));
    match (&heard.unknown[..], &heard.readings[..]) {
        ([], []) => format!("I cannot make an order of {}.", quoted(typed)),
        ([], _) => format!("I am not sure what {} asks for.", quoted(typed)),
        (unknown, _) => {
            format!("I do not know {}.", list(unknown.iter().take(3).map(|it| quoted(it)), "or"))
        }
    }
}
