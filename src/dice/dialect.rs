//! What modifiers mean, here and in other dice bots.
//!
//! A spelling of our own keeps its meaning. Beside a spelling that is another bot's, it may be that
//! bot's too, so the dice are then read in each dialect and the readings must agree.

use super::error::{Fault, Sense};
use super::modifier::{Modifier, TARGET};
use super::most;
use super::pool::Comparison::{AtLeast, AtMost, Equal};
use super::pool::{Explode, Faces, Keep, Pool, Reroll, Sort};

/// Whose notation a roll is read as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    Avrae,
    DiceMaiden,
    Foundry,
    Roll20,
    /// The shorthand of miniatures games: `3+ rr1`.
    Miniatures,
    Ours,
}

use Dialect::{Avrae, DiceMaiden, Foundry, Miniatures, Ours, Roll20};

impl Dialect {
    pub fn sense(self) -> Sense {
        match self {
            Avrae => "as in Avrae",
            DiceMaiden => "as in Dice Maiden",
            Foundry => "as in Foundry",
            Roll20 => "as in Roll20",
            Miniatures => "to reroll once",
            Ours => "as Adjutant reads it",
        }
    }
}

fn has(modifiers: &[Modifier], codes: &[&str]) -> bool {
    modifiers.iter().any(|modifier| codes.contains(&modifier.code))
}

/// Roll20 marks criticals with `cs>19` and `cf<2`, and counts nothing. That is done to one die.
fn marks_criticals(modifier: Modifier, pool: &Pool) -> bool {
    pool.kept() == 1 && !matches!(modifier.comparison, Some(AtLeast | AtMost))
}

/// The other bots whose spellings these are.
pub fn hinted_at(plain: &Pool, modifiers: &[Modifier]) -> Vec<Dialect> {
    let (mut bots, mut pool) = (Vec::new(), plain.clone());
    for (nth, &modifier) in modifiers.iter().enumerate() {
        let plain_number = modifier.number.filter(|_| modifier.comparison.is_none());
        // Its faults are for `read` to find.
        keep(&mut pool, modifier).ok();
        bots.extend_from_slice(match modifier.code {
            "ie" | "ir" | "rg" | "irg" | "t" | "tl" | "km" | "adv" | "dis" => &[DiceMaiden],
            "d" if modifier.spaced => &[DiceMaiden],
            "e" if modifier.comparison.is_some() => &[Avrae],
            "e" => &[Avrae, DiceMaiden],
            "cs" | "cf" if marks_criticals(modifier, &pool) => &[Foundry, Roll20],
            "x" | "xo" | "cs" | "cf" | "df" => &[Foundry],
            "r" if modifier.number.is_none() => &[Foundry, Roll20],
            "r" if modifier.spaced && has(&modifiers[..nth], &[TARGET]) => &[Miniatures],
            "rr" if modifier.spaced && has(modifiers, &[TARGET]) => &[Miniatures],
            "f" if has(modifiers, &["t", "tl"]) => &[DiceMaiden],
            "f" if plain_number.is_some_and(|n| n > pool.die.face(0)) => &[DiceMaiden, Roll20],
            "f" | "s" | "sa" | "sd" => &[Roll20],
            "!" | "!!" if has(&modifiers[..nth], &[TARGET]) => &[Roll20],
            _ => &[],
        });
    }
    bots
}

/// The place of a modifier in the order in which ours are applied.
fn step(modifier: &Modifier) -> Option<u8> {
    match modifier.code {
        "r" | "rr" | "ro" => Some(0),
        "!" | "!!" | "e" | "x" | "xo" => Some(1),
        "mi" | "ma" | "min" | "max" | "k" | "kh" | "kl" | "d" | "dh" | "dl" | "ph" | "pl" => {
            Some(2)
        }
        _ => None,
    }
}

/// Whether they are typed in another order than ours are applied in.
pub fn is_out_of_order(modifiers: &[Modifier]) -> bool {
    !modifiers.iter().filter_map(step).is_sorted()
}

/// Why another bot, whose spelling this is and which applies each modifier in turn to the dice
/// that are there, would get another result.
pub fn order_fault(pool: &Pool, modifiers: &[Modifier]) -> Option<Fault> {
    let explodes = has(modifiers, &["e", "x", "xo"]);
    let limits = has(modifiers, &["mi", "ma", "min", "max", "ph", "pl"]);
    if (explodes || limits) && is_out_of_order(modifiers) {
        return Some(Fault::OutOfOrder);
    }
    let rerolls_extras = pool.reroll.is_some() && (explodes || has(modifiers, &["ie"]));
    rerolls_extras.then_some(Fault::Mismatch(
        "Adjutant rerolls the extra dice of an explosion too, and the bot with that spelling does \
         not.",
    ))
}

/// The plain dice with their modifiers, as a dialect means them.
pub fn read(plain: &Pool, modifiers: &[Modifier], dialect: Dialect) -> Result<Pool, Fault> {
    let mut pool = plain.clone();
    for &(mut modifier) in modifiers {
        if dialect == Roll20 && !["cs", "cf", "df", "x", "xo", "e"].contains(&modifier.code) {
            modifier.comparison = modifier.comparison.map(|it| it.or_equal());
        }
        let Modifier { code, number, .. } = modifier;
        let (lowest, highest) = (Faces(Equal, pool.die.face(0)), Faces(Equal, pool.die.highest()));
        let needed = |usual| modifier.faces(usual).ok_or(Fault::NoTarget(code));
        let or = |default| modifier.faces(Equal).unwrap_or(default);
        let limit = || match number {
            Some(limit) if limit > most::SIDES.into() => Err(Fault::TooManySides),
            _ => number.ok_or(Fault::NoTarget(code)),
        };
        match code {
            "r" | "rr" | "ro" | "ir" | "rg" | "irg" => reroll(&mut pool, modifier, dialect)?,
            "!" | "!!" | "!o" | "!!o" | "e" | "ie" | "x" | "xo" => {
                explode(&mut pool, modifier, dialect)?;
            }
            "mi" | "min" => set(&mut pool.floor, limit()?, "floor")?,
            "ma" | "max" => set(&mut pool.ceiling, limit()?, "ceiling")?,
            "s" | "sa" => set(&mut pool.sort, Sort::Rising, "order")?,
            "sd" => set(&mut pool.sort, Sort::Falling, "order")?,
            "cs" | "cf" if dialect == Roll20 && marks_criticals(modifier, &pool) => {}
            "cs" => set(&mut pool.passes, or(highest), ONE_TARGET)?,
            "cf" => set(&mut pool.passes, or(lowest), ONE_TARGET)?,
            TARGET | "t" => set(&mut pool.passes, needed(AtLeast)?, ONE_TARGET)?,
            "tl" => set(&mut pool.passes, needed(AtMost)?, ONE_TARGET)?,
            "f" if dialect == DiceMaiden || has(modifiers, &["t", "tl"]) => {
                set(&mut pool.cancels, needed(AtMost)?, "`f`")?;
            }
            "f" | "df" => set(&mut pool.cancels, needed(Equal)?, "`f`")?,
            _ => keep(&mut pool, modifier)?,
        }
    }
    if let Some(explode) = &mut pool.explode {
        if has(modifiers, &["adv", "dis"]) {
            return Err(Fault::Mismatch(
                "Dice Maiden's `adv` and `dis` drop dice before they explode, which Adjutant does \
                 not do. `3d6!kh2` explodes them first.",
            ));
        }
        let is_ours = has(modifiers, &["!", "!o"]) && dialect != Roll20;
        explode.compounds |= is_ours && pool.keep.is_some();
    }
    Ok(pool)
}

const ONE_TARGET: &str = "target; `then` adds a stage";

fn set<T>(slot: &mut Option<T>, value: T, what: &'static str) -> Result<(), Fault> {
    slot.replace(value).map_or(Ok(()), |_| Err(Fault::Twice(what)))
}

fn reroll(pool: &mut Pool, modifier: Modifier, dialect: Dialect) -> Result<(), Fault> {
    let (usual, once) = match (modifier.code, dialect) {
        ("r", DiceMaiden) => (AtMost, true),
        ("r", Foundry) | ("r" | "rr", Miniatures) | ("ro", _) => (Equal, true),
        ("ir", _) => (AtMost, false),
        ("rg", _) => (AtLeast, true),
        ("irg", _) => (AtLeast, false),
        _ => (Equal, false),
    };
    let lowest = (usual != AtLeast).then_some(Faces(Equal, pool.die.face(0)));
    let faces = modifier.faces(usual).or(lowest).ok_or(Fault::NoTarget(modifier.code))?;
    let reroll = pool.reroll.get_or_insert(Reroll { on: Vec::new(), once });
    reroll.on.push(faces);
    if reroll.once == once { Ok(()) } else { Err(Fault::Twice("kind of reroll, `r` or `ro`")) }
}

fn explode(pool: &mut Pool, modifier: Modifier, dialect: Dialect) -> Result<(), Fault> {
    let (usual, once) = match (modifier.code, dialect) {
        ("e", DiceMaiden) => (AtLeast, true),
        ("ie", _) => (AtLeast, false),
        (code, _) => (Equal, code.ends_with('o')),
    };
    let (top, compounds) = (Faces(Equal, pool.die.highest()), modifier.code.starts_with("!!"));
    let mut on = modifier.faces(usual).unwrap_or(top);
    // Roll20's manual has `5d6!!>8` for a target that only a compounded die can reach.
    if dialect == Roll20 && compounds && on.0 == AtLeast && on.1 > top.1 {
        set(&mut pool.passes, std::mem::replace(&mut on, top), ONE_TARGET)?;
    }
    set(&mut pool.explode, Explode { on, once, compounds }, "`!`")
}

/// Adds a modifier that keeps or drops. Any other is passed over.
pub fn keep(pool: &mut Pool, Modifier { code, number, .. }: Modifier) -> Result<(), Fault> {
    let (asked, rolled) = (number.unwrap_or(1), pool.count);
    let too_many = || Fault::KeepsTooMany { asked, rolled };
    let n = || u32::try_from(asked).ok().filter(|&n| n <= rolled).ok_or_else(too_many);
    let keep = match code {
        "d" if number.is_none() => return Err(Fault::NoTarget(code)),
        "k" | "kh" => Keep::Highest(n()?),
        "kl" => Keep::Lowest(n()?),
        "d" | "dl" | "pl" | "-l" => Keep::DropLowest(n()?),
        "dh" | "ph" | "-h" => Keep::DropHighest(n()?),
        "km" => match rolled - n()? {
            rest if rest % 2 == 0 => Keep::DropBoth { lowest: rest / 2, highest: rest / 2 },
            _ => {
                return Err(Fault::Mismatch(
                    "Those dice have no such middle. Say how many to drop at each end, as in \
                     `5d6dl2dh1`.",
                ));
            }
        },
        "adv" | "dis" if asked + i64::from(rolled) > most::DICE.into() => {
            return Err(Fault::TooManyDice);
        }
        "adv" | "dis" => {
            pool.count += asked as u32;
            if code == "adv" { Keep::Highest(rolled) } else { Keep::Lowest(rolled) }
        }
        _ => return Ok(()),
    };
    pool.keep = Some(match (pool.keep, keep) {
        (None, _) => keep,
        (Some(Keep::DropLowest(lowest)), Keep::DropHighest(highest))
        | (Some(Keep::DropHighest(highest)), Keep::DropLowest(lowest)) => {
            if lowest + highest > rolled {
                return Err(Fault::KeepsTooMany { asked: (lowest + highest).into(), rolled });
            }
            Keep::DropBoth { lowest, highest }
        }
        _ => return Err(Fault::Twice("keep or drop")),
    });
    Ok(())
}

/// The same dice, spelled so that every dialect reads them alike and equal readings compare equal.
pub fn plainly(mut pool: Pool) -> Pool {
    let (lowest, highest) = (pool.die.face(0), pool.die.highest());
    let low_end = |on: Faces| match on.inclusive() {
        Faces(AtMost, face) if face == lowest => Faces(Equal, face),
        on => on,
    };
    let either_end = |on: &mut Faces| {
        *on = match low_end(*on) {
            Faces(AtLeast, face) if face == highest => Faces(Equal, face),
            on => on,
        }
    };
    pool.reroll.iter_mut().flat_map(|reroll| &mut reroll.on).for_each(either_end);
    pool.explode.iter_mut().map(|explode| &mut explode.on).for_each(either_end);
    pool.passes = pool.passes.map(Faces::inclusive);
    // A low ceiling, or faces below zero that compound, can take a die under its lowest face.
    let may_be_less = lowest < 0 || pool.ceiling.is_some_and(|ceiling| ceiling < lowest);
    pool.cancels = pool.cancels.map(|on| if may_be_less { on.inclusive() } else { low_end(on) });
    pool
}
