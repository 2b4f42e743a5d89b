//! Reads one set of dice with its modifiers, `4d6r1!kh3`, and refuses one that makes no sense.

use super::dialect::{self, Dialect};
use super::die::Die;
use super::error::{AS_TOTAL, DiceError, Fault};
use super::fraction::{Division, Fraction};
use super::modifier::{self, Modifier};
use super::most;
use super::notation::Node;
use super::parse::Parser;
use super::pool::{Comparison, Faces, Pool};
use super::scanner::Scanner;
use super::throw::handful;
use crate::text::UserText;

/// Where a pool's number of dice comes from.
#[derive(Clone, Copy)]
pub enum Count<'n> {
    Written,
    Rolled(&'n Node),
    /// The stage before.
    Passes,
}

/// The place after the `d` of dice that come next, or after the `W` of German ones.
pub fn after_d(here: Scanner<'_>) -> Option<Scanner<'_>> {
    let mut ahead = here;
    ahead.skip(|c| c.is_ascii_digit());
    let counted = here.at_digit();
    if let Some(after) = ahead.after("w") {
        // Alone, `W2` is more likely a code.
        let usual = |sides| [3, 4, 6, 8, 10, 12, 20, 100].contains(&sides);
        let sides = { after }.number().ok()??;
        return (counted || usual(sides)).then_some(after);
    }
    let after = ahead.after_spaces().after("d")?;
    let touching = counted && ahead.after("d").is_some();
    let spaced_out = counted && after.after_spaces().at_digit();
    (touching || spaced_out || after.at(|c| c == '(') || ahead.after_spaces().at_dice())
        .then_some(after)
}

impl Parser<'_, '_> {
    /// The dice that come next, if any do.
    pub fn dice(&mut self, bare: bool) -> Result<Option<Node>, DiceError> {
        let Some(after) = after_d(self.here) else { return Ok(None) };
        let count = self.here.number().ok().map(|count| count.unwrap_or(1));
        let count = count.filter(|&count| count <= most::DICE.into()).ok_or(Fault::TooManyDice)?;
        self.here = after;
        let plain = Pool::of(count as u32, self.die(count)?);
        Ok(Some(Node::Pool(self.modified(plain, Count::Written, bare)?)))
    }

    /// `value`, or if a die comes straight after it, that many dice.
    pub fn perhaps_count(&mut self, value: Node, bare: bool) -> Result<Node, DiceError> {
        let Some(after) = after_d(self.here).filter(|_| self.here.at_letter()) else {
            return Ok(value);
        };
        self.here = after;
        let die = self.die(1)?;
        if value.dice().is_some() {
            let pool = self.modified(Pool::of(most::DICE, die), Count::Rolled(&value), bare)?;
            return Ok(Node::Handful(value.into(), pool));
        }
        let count = match worked_out(&value)? {
            ..0 => return Err(Fault::Mismatch("That number of dice is below zero.").into()),
            count => handful(count)?,
        };
        Ok(Node::Pool(self.modified(Pool::of(count, die), Count::Written, bare)?))
    }

    /// What follows a `d`.
    pub fn die(&mut self, count: i64) -> Result<Die, DiceError> {
        let spelled = [
            ("%", Die::Numbered(100)),
            ("00", Die::Numbered(100)),
            ("0-9", Die::FromZero(10)),
            ("09", Die::FromZero(10)),
            ("f", Die::Fudge),
            ("av", Die::Average),
            ("a", Die::Average),
            ("b", Die::BlankCritical),
        ];
        for (spelling, die) in spelled {
            if let Some(after) = self.here.after(spelling).filter(|after| !after.at_digit()) {
                self.here = after;
                return Ok(die);
            }
        }
        let sides = match self.sides() {
            Ok(None) => return Err(Fault::NoFaces.instead(format!("{count}d6"))),
            Ok(Some(..=0)) => return Err(Fault::Faceless.into()),
            Ok(Some(sides)) if sides <= most::SIDES.into() => sides as u32,
            Err(error) if error.fault != Fault::TooLarge => return Err(error),
            _ => return Err(Fault::TooManySides.into()),
        };
        Ok(match sides {
            _ if self.here.eat("z") => Die::FromZero(sides),
            66 => Die::Digits(2),
            666 => Die::Digits(3),
            _ => Die::Numbered(sides),
        })
    }

    fn sides(&mut self) -> Result<Option<i64>, DiceError> {
        if self.here.eat("(") {
            return Ok(Some(worked_out(&self.enclosed(")")?)?));
        }
        self.here = self.here.after_spaces();
        let sides = self.here.number()?;
        // `1d1,000` is one die, but `1d6,100` is not.
        let Some((0, after)) = self.here.thousands() else { return Ok(sides) };
        self.here = after;
        Ok(sides.map(|sides| sides * 1000))
    }

    /// The plain dice with the modifiers that come next.
    pub fn modified(&mut self, plain: Pool, count: Count, bare: bool) -> Result<Pool, DiceError> {
        let start = self.here;
        let modifiers = modifier::read_all(&mut self.here, plain.count, bare)?;
        let typed = || UserText::echo(self.here.since(start));
        let mut bots = dialect::hinted_at(&plain, &modifiers);
        bots.extend(self.inline.then_some(Dialect::Roll20));
        bots.extend((self.inline && self.reader.pasted).then_some(Dialect::Foundry));
        let foreign = !bots.is_empty();
        let read = |dialect| {
            let pool = dialect::read(&plain, &modifiers, dialect)?;
            let pool = if foreign { dialect::plainly(pool) } else { pool };
            check(&pool, count, &modifiers).map(|()| pool)
        };
        let ours = read(Dialect::Ours);
        if ours.is_err() && modifiers.iter().any(|it| it.is_strict() || it.code == "!!") {
            bots.push(Dialect::Roll20);
        }
        bots.sort();
        bots.dedup();
        let mut readings: Vec<_> =
            bots.into_iter().filter_map(|bot| Some((bot.sense(), read(bot).ok()?))).collect();
        // Dice Maiden's `rg` is close enough to a name, and rare enough, to be worth a question.
        let doubtful = modifiers.iter().any(|it| it.namelike || it.code.ends_with("rg"));
        let ours = match ours {
            Ok(ours) => ours,
            Err(_) if doubtful => return Err(Fault::Stray(typed()).into()),
            Err(error) if self.reader.assumed == Some(AS_TOTAL) => return Err(error),
            Err(error) => return self.reader.choose(error, readings),
        };
        let agreed = readings.iter().all(|(_, pool)| *pool == ours);
        let fault = if let Some(fault) = dialect::order_fault(&ours, &modifiers) {
            fault
        } else if !agreed {
            Fault::BotsDiffer(typed())
        } else if doubtful {
            Fault::Instruction(typed())
        } else {
            if matches!(count, Count::Written) && (!foreign || self.reader.pasted) {
                self.point_out_dialects(&ours, &modifiers);
            }
            return Ok(ours);
        };
        if agreed {
            readings.clear();
        }
        readings.push((if agreed { "" } else { Dialect::Ours.sense() }, ours));
        self.reader.choose(fault.into(), readings)
    }

    /// Notes where our own spelling, typed as another bot's users type it, means something else.
    fn point_out_dialects(&mut self, pool: &Pool, modifiers: &[Modifier]) {
        let dice = || format!("{}{}", pool.count, pool.die);
        let rerolls = modifiers.iter().any(|it| ["rr", "ro"].contains(&it.code));
        if rerolls && pool.keep.is_some() && dialect::is_out_of_order(modifiers) {
            let note = "Dice are rerolled before any is dropped, whatever the order typed.";
            self.reader.note(note.to_owned());
        }
        for modifier in modifiers {
            let (code, Some(n)) = (modifier.code, modifier.number) else { continue };
            match (code, modifier.comparison) {
                ("r", None) if modifier.spaced => self.reader.note(format!(
                    "`r{n}` rerolls each {n} until none is left. Dice Maiden's `r{n}` is `ro<={n}` \
                     here."
                )),
                ("!", Some(Comparison::Equal)) => {
                    self.reader.note(format!("`!={n}` explodes on {n}. It is not “not equal”."))
                }
                // Nobody else would write `r<2` for `r1`.
                ("r" | "ro" | "!" | "!!", Some(strict)) if modifier.is_strict() => {
                    let (ours, theirs) = (Faces(strict, n), Faces(strict.or_equal(), n));
                    if pool.die.faces().filter(|&face| ours.include(face)).count() == 1 {
                        let note =
                            format!("`{ours}` leaves out the {n}. Roll20's is `{theirs}` here.");
                        self.reader.note(note);
                    }
                }
                _ => {}
            }
        }
        let Some(mut after) = self.here.after("x").filter(|_| pool.explode.is_none()) else {
            return;
        };
        let negative = after.at(|c| c == '-');
        let times = after.number().ok().flatten().filter(|_| !after.at_letter());
        let is_face = |n| {
            n == pool.die.highest() || n < pool.die.highest() && after.at(|c| "<=>".contains(c))
        };
        if negative || times.is_some_and(is_face) {
            self.reader
                .note(format!("`x` multiplies. For dice that explode, write `{}!`.", dice()));
        }
    }
}

/// The whole number that arithmetic with no dice comes to.
fn worked_out(node: &Node) -> Result<i64, Fault> {
    fn value(node: &Node) -> Result<Fraction, Fault> {
        Ok(match node {
            Node::Number(number) => (*number).into(),
            Node::Bracketed(inner) | Node::Named(inner, _) => value(inner)?,
            Node::Negated(inner) => value(inner)?.negated(),
            Node::Absolute(inner) => value(inner)?.abs(),
            Node::Rounded(way, inner) => value(inner)?.rounded(*way).into(),
            Node::Pair(left, operator, right) => {
                value(left)?.apply(*operator, value(right)?, Division::Exact)?
            }
            _ => {
                return Err(Fault::Mismatch("The number of dice can be rolled, but not of faces."));
            }
        })
    }
    let fraction = "That number of dice or faces is not whole. Put `floor` or `ceil` before its \
         brackets.";
    value(node)?.whole().ok_or(Fault::Mismatch(fraction))
}

fn check(pool: &Pool, count: Count, modifiers: &[Modifier]) -> Result<(), DiceError> {
    check_rerolls_and_explosions(pool)?;
    let rolled = !matches!(count, Count::Written);
    let has = |code| modifiers.iter().any(|modifier| modifier.code == code);
    let both =
        |face| [pool.passes, pool.cancels].iter().all(|on| on.is_some_and(|on| on.include(face)));
    let top = pool.die.highest();
    let mismatch = if rolled && (has("km") || pool.ranks_extra_dice()) {
        "That way of keeping dice needs a fixed number of them."
    } else if pool.reroll.is_some() && pool.ranks_extra_dice() {
        "Dice that are rerolled, explode and are kept take `!`, as in `4d6r1!kh3`, which keeps \
         each extra die with the die that it came from."
    } else if pool.floor.zip(pool.ceiling).is_some_and(|(floor, ceiling)| floor > ceiling) {
        "The floor on each die is above its ceiling."
    } else if !pool.compounds()
        && (has("min") && pool.floor > Some(top) || has("max") && pool.ceiling > Some(top))
    {
        "That limits each die, and is above its top face. For the total, write it like \
         `max(7, 2d6)` or `min(7, 2d6)`."
    } else if pool.cancels.is_some() && pool.passes.is_none() {
        "`f` cancels passes, so the dice need a target, as in `5d10>=7f1`. If it is a label, put \
         `#` before it."
    } else if pool.cancels.is_some() && pool.die.faces().any(both) {
        "A face cannot both pass and cancel a pass."
    } else {
        return check_count(pool, count);
    };
    Err(Fault::Mismatch(mismatch).into())
}

fn check_rerolls_and_explosions(pool: &Pool) -> Result<(), Fault> {
    let no_such =
        |on: Faces, verb| Fault::NoSuchFace { die: pool.die.to_string(), faces: on.short(), verb };
    let is_face = |on: &Faces| pool.die.faces().any(|face| on.include(face));
    if let Some(reroll) = &pool.reroll {
        pool.resting().next().ok_or(Fault::AlwaysRerolls)?;
        if let Some(on) = reroll.on.iter().find(|on| !is_face(on)) {
            return Err(no_such(*on, "be rerolled"));
        }
    }
    if let Some(on) = pool.cancels.filter(|on| !is_face(on) && !pool.compounds()) {
        return Err(no_such(on, "cancel a pass"));
    }
    let Some(explode) = pool.explode else { return Ok(()) };
    let last_plain = pool.resting().filter(|&face| !explode.on.include(face)).last();
    if last_plain.is_none() && !explode.once {
        return Err(Fault::AlwaysExplodes);
    }
    let first = pool.resting().find(|&face| explode.on.include(face));
    let first = first.ok_or_else(|| no_such(explode.on, "explode"))?;
    if pool.ranks_extra_dice() && last_plain.is_none_or(|plain| plain > first) {
        return Err(Fault::Mismatch(
            "Extra dice are kept on their own only where the top faces explode. With `!!` each is \
             kept with the die that it came from.",
        ));
    }
    Ok(())
}

/// Refuses a count whose target shows that the total was meant.
pub fn check_count(pool: &Pool, count: Count) -> Result<(), DiceError> {
    let Some(target) = pool.passes else { return Ok(()) };
    let single = pool.kept() <= 1 && pool.explode.is_none();
    if single || pool.compounds() || pool.die == Die::BlankCritical {
        return Ok(());
    }
    let passes = |face| target.include(pool.worth(face));
    let none = !pool.resting().any(passes);
    let total = Pool { passes: None, cancels: None, ..pool.clone() };
    let total = match count {
        Count::Written => Node::Pool(total),
        Count::Rolled(count) => Node::Handful(count.clone().into(), total),
        // A stage may well be one that every die passes, such as a save that cannot be made.
        Count::Passes if !none => return Ok(()),
        Count::Passes => {
            let (die, faces) = (pool.die.to_string(), target.to_string());
            return Err(Fault::NoSuchFace { die, faces, verb: "pass" }.into());
        }
    };
    let why = if none {
        format!("no single {} can", pool.die)
    } else if target.1 >= pool.worth(pool.die.highest()) && pool.die.faces().all(passes) {
        format!("every {} would", pool.die)
    } else {
        return Ok(());
    };
    Err(Fault::PointlessCount(why).instead(format!("({total:#}){target}")))
}
