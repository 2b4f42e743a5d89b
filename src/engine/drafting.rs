//! From typed text to a draft and its plan, for every game: splitting orders, refusing a line whole
//! and vetting whatever is suggested.

use std::convert::Infallible;

use super::interpret::Added;
use super::plain::Earlier;
use super::words::{ORDER_ENDS, plain_length, strip_done};
use super::{Draft, Game, OrderError, Refusal, Rejection, Suggestion};
use crate::text::{UserText, join};

/// A reader of orders for the seat that has this view.
pub struct Drafter<'v, G: Game>(pub &'v G::View);

impl<G: Game> Drafter<'_, G> {
    /// The draft with each line of `text` added. One faulty order refuses all of it.
    pub fn check(&self, draft: &Draft, text: &str) -> Result<Draft, Refusal> {
        self.extend(draft, text).map_err(|(_, rejection)| rejection.refusal)
    }

    /// The same, and with a refusal, what `text` may have meant. Each reading is all of it.
    pub fn check_or_offer(&self, draft: &Draft, text: &str) -> Result<Draft, Rejection> {
        self.extend(draft, text).map_err(|(typed, Rejection { refusal, readings })| {
            let (before, rest) = text.split_at(typed.as_ptr().addr() - text.as_ptr().addr());
            let whole = |reading: &String| {
                let longer = self.check(draft, &[before, reading, &rest[typed.len()..]].concat());
                Some(longer.ok()?.lines[draft.lines.len()..].join("\n"))
            };
            Rejection { refusal, readings: readings.iter().filter_map(whole).collect() }
        })
    }

    /// The longer draft, or else the part of `text` that is refused, with readings of that part.
    fn extend<'t>(&self, draft: &Draft, text: &'t str) -> Result<Draft, (&'t str, Rejection)> {
        let all_of_it = |refusal| (text, Rejection { refusal, readings: Vec::new() });
        let lines = check_length(text).and_then(|()| self.lines(text)).map_err(all_of_it)?;
        let several = written(lines.concat()).nth(1).is_some();
        let (mut plan, _) = self.plan(draft);
        let mut longer = draft.clone();
        for line in lines {
            let mut orders = Vec::new();
            for typed in written(line) {
                let earlier = Earlier { lines: &longer.lines, line: &orders };
                let added = self
                    .interpret(&plan, typed, earlier)
                    .and_then(|added| self.check_spelling(added))
                    .map_err(|why| (typed, if several { quoting(typed, why) } else { why }))?;
                if let Some((with, spelt)) = added {
                    plan = with;
                    orders.extend(spelt);
                }
            }
            if !orders.is_empty() {
                longer.lines.push(join(orders, "; "));
            }
        }
        check_length(&longer.text()).map_err(all_of_it)?;
        Ok(longer)
    }

    /// A draft is read again when it is played, so the game must take its own spelling of each
    /// order, which may be longer than what was typed.
    fn check_spelling(&self, added: Option<Added<G>>) -> Result<Option<Added<G>>, Rejection> {
        let mut spelt = added.iter().flat_map(|(_, orders)| orders);
        match spelt.find_map(|order| G::parse(self.0, order).err()) {
            Some(error) => Err(Refusal::new(error.fault.to_string()).into()),
            None => Ok(added),
        }
    }

    /// The draft's plan, and those of its orders that are no longer legal.
    pub fn plan<'d>(&self, draft: &'d Draft) -> (G::Plan, Vec<&'d str>) {
        let mut plan = G::Plan::default();
        let mut lapsed = Vec::new();
        for text in draft.lines.iter().flat_map(|line| self.stored(line)) {
            match self.add(&plan, text) {
                Ok((longer, _)) => plan = longer,
                Err(_) => lapsed.push(text),
            }
        }
        (plan, lapsed)
    }

    /// Legal ways to finish the last order in `typed`. Those before it are kept as understood.
    pub fn complete(&self, draft: &Draft, typed: &str, most: usize) -> Option<Vec<Suggestion>> {
        let last = self.lines(typed).ok()?.concat().pop()?;
        let so_far = self.check(draft, typed.strip_suffix(last).unwrap_or_default()).ok()?;
        let added = so_far.lines.iter().skip(draft.lines.len());
        let kept: String = added.map(|line| format!("{line}; ")).collect();
        let (plan, _) = self.plan(&so_far);
        let whole =
            |offer: Suggestion| Suggestion { order: format!("{kept}{}", offer.order), ..offer };
        Some(self.legal_suggestions(&plan, last.trim_start()).map(whole).take(most).collect())
    }

    /// The text without a closing `done` that sends it, and whether it had one.
    pub fn split_done(text: &str) -> (&str, bool) {
        let (before, sends) = strip_done(text);
        let end = text.strip_prefix(before).unwrap_or_default();
        let stands_alone = before.is_empty() || end.trim_end().contains(ORDER_ENDS);
        if G::PARTS.prose.is_some() && !stands_alone { (text, false) } else { (before, sends) }
    }

    fn order_length(&self, text: &str) -> Result<usize, Refusal> {
        match G::PARTS.prose {
            Some(prose) => (prose.order_length)(self.0, text),
            None => Ok(plain_length(text)),
        }
    }

    fn lines<'t>(&self, text: &'t str) -> Result<Vec<Vec<&'t str>>, Refusal> {
        cut(text, |rest| self.order_length(rest))
    }

    /// The orders of a draft's line. One that an earlier version accepted is cut as it was then.
    fn stored<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let length = |rest: &str| self.order_length(rest).unwrap_or_else(|_| plain_length(rest));
        let Ok(lines) = cut::<Infallible>(line, |rest| Ok(length(rest)));
        written(lines.concat()).collect()
    }

    pub(super) fn add(
        &self,
        plan: &G::Plan,
        text: &str,
    ) -> Result<(G::Plan, G::Order), OrderError<G>> {
        let order = G::parse(self.0, text)?;
        Ok((G::check(self.0, plan, &order)?, order))
    }

    fn legal_suggestions(&self, plan: &G::Plan, typed: &str) -> impl Iterator<Item = Suggestion> {
        G::suggest(self.0, typed)
            .into_iter()
            .filter(move |offer| self.add(plan, &offer.order).is_ok())
    }

    /// The best legal order that follows from all of `typed`, from its first word, or from nothing.
    pub(super) fn nearest_legal(&self, plan: &G::Plan, typed: &str) -> Option<String> {
        let first_word = typed.split([' ', ':']).next().unwrap_or_default();
        let best = |start| Some(self.legal_suggestions(plan, start).next()?.order);
        [typed, first_word, ""].into_iter().find_map(best)
    }
}

/// The refusal of one order among several says which.
fn quoting(typed: &str, mut rejection: Rejection) -> Rejection {
    rejection.refusal.why.insert_str(0, &format!("In “{}”: ", UserText::echo(typed)));
    rejection
}

fn check_length(text: &str) -> Result<(), Refusal> {
    let most = Draft::MOST_CHARACTERS;
    if text.chars().count() <= most {
        return Ok(());
    }
    let advice = "Undo some lines, or name several pieces in one order.";
    Err(Refusal::new(format!("A draft holds {most} characters at most. {advice}")))
}

/// Cuts text into lines of orders, of which some may be blank. `length` measures each order.
fn cut<E>(mut text: &str, length: impl Fn(&str) -> Result<usize, E>) -> Result<Vec<Vec<&str>>, E> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    loop {
        let (order, rest) = text.split_at_checked(length(text)?).unwrap_or((text, ""));
        line.push(order);
        let mut rest = rest.chars();
        match rest.next() {
            Some(';') => {}
            Some(_) => lines.push(std::mem::take(&mut line)),
            None => return Ok(lines.into_iter().chain([line]).collect()),
        }
        text = rest.as_str();
    }
}

fn written<'t>(orders: impl IntoIterator<Item = &'t str>) -> impl Iterator<Item = &'t str> {
    orders.into_iter().map(str::trim).filter(|order| !order.is_empty())
}
