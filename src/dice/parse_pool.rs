//! Reads one set of dice with its modifiers, `4d6r1!kh3`, and refuses one that makes no sense.

use super::die::Die;
use super::error::{DiceError, Fault};
use super::most;
use super::notation::{Comparison, Explode, Faces, Keep, Pool, Reroll};
use super::scanner::Scanner;

/// The dice that come next, if any do.
pub fn read(here: &mut Scanner<'_>) -> Result<Option<Pool>, DiceError> {
    let mut ahead = *here;
    ahead.skip(|c| c.is_ascii_digit());
    let counted = here.at_digit();
    let Some(after_d) = ahead.after_spaces().after("d") else { return Ok(None) };
    let touching = counted && ahead.after("d").is_some();
    let spaced_out = counted && after_d.after_spaces().at_digit();
    if !(touching || spaced_out || ahead.after_spaces().at_dice()) {
        return Ok(None);
    }
    let count = here
        .number()
        .ok()
        .map(|count| count.unwrap_or(1))
        .filter(|&count| count <= most::DICE.into());
    let count = count.ok_or(Fault::TooManyDice)? as u32;
    *here = after_d;
    let mut pool = Pool::of(count, die(here, count)?);
    while modifier(here, &mut pool)? {}
    if let (Some(explode), Some(_)) = (&mut pool.explode, pool.keep) {
        explode.compounds = true;
    }
    check(&pool)?;
    Ok(Some(pool))
}

fn die(here: &mut Scanner<'_>, count: u32) -> Result<Die, DiceError> {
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
        if let Some(after) = here.after(spelling).filter(|after| !after.at_digit()) {
            *here = after;
            return Ok(die);
        }
    }
    *here = here.after_spaces();
    let sides = match here.number() {
        Ok(None) => return Err(Fault::NoFaces.instead(format!("{count}d6"))),
        Ok(Some(0)) => return Err(Fault::Faceless.into()),
        Ok(Some(sides)) if sides <= most::SIDES.into() => sides as u32,
        Err(Fault::Decimal) => return Err(Fault::Decimal.into()),
        _ => return Err(Fault::TooManySides.into()),
    };
    Ok(match sides {
        _ if here.eat("z") => Die::FromZero(sides),
        66 => Die::Digits(2),
        666 => Die::Digits(3),
        _ => Die::Numbered(sides),
    })
}

/// Adds the next modifier to the pool, and says whether there was one.
fn modifier(here: &mut Scanner<'_>, pool: &mut Pool) -> Result<bool, Fault> {
    let spaced = here.at(|c| c == ' ');
    let mut ahead = here.after_spaces();
    let word = ["kh", "kl", "k", "dh", "dl", "d", "ro", "rr", "r", "!!", "!"]
        .into_iter()
        .find(|word| ahead.eat(word));
    let Some(word) = word.filter(|word| !spaced || stands_alone(word, ahead)) else {
        return Ok(false);
    };
    let (what, repeated) = match word {
        "!" | "!!" => {
            let on =
                faces(&mut ahead, word)?.unwrap_or(Faces(Comparison::Equal, pool.die.highest()));
            ("`!`", pool.explode.replace(Explode { on, compounds: word == "!!" }).is_some())
        }
        // The start of a word run into the dice, which the label's reader will refuse.
        _ if ahead.at_letter() => return Ok(false),
        "r" | "rr" | "ro" => {
            let on = faces(&mut ahead, word)?.ok_or(Fault::NoTarget(word))?;
            (
                "reroll; `r<=2` covers several faces",
                pool.reroll.replace(Reroll { on, once: word == "ro" }).is_some(),
            )
        }
        _ => {
            let asked =
                ahead.number()?.or((word.len() == 2).then_some(1)).ok_or(Fault::NoTarget(word))?;
            let n = u32::try_from(asked).ok().filter(|&n| n <= pool.count);
            let n = n.ok_or(Fault::KeepsTooMany { asked, rolled: pool.count })?;
            let keep = match word {
                "kh" | "k" => Keep::Highest(n),
                "kl" => Keep::Lowest(n),
                "dh" => Keep::DropHighest(n),
                _ => Keep::DropLowest(n),
            };
            ("keep or drop", pool.keep.replace(keep).is_some())
        }
    };
    *here = ahead;
    if repeated { Err(Fault::Twice(what)) } else { Ok(true) }
}

/// Whether a modifier's letters after a space are a whole modifier, and not the start of a label.
fn stands_alone(word: &str, mut after: Scanner<'_>) -> bool {
    match word {
        // In `2d6 d6` a sign is missing; nothing is being dropped.
        "d" => false,
        "!" | "!!" => {
            let next = after.after_spaces();
            !next.at_mention() && next.peek().is_none_or(|c| "+-*×/<=>≤≥)".contains(c))
        }
        "kh" | "kl" | "dh" | "dl" => !after.at_letter(),
        _ => after.at_digit() || word != "k" && after.comparison().is_some(),
    }
}

/// `1`, or `<=2`.
fn faces(here: &mut Scanner<'_>, word: &'static str) -> Result<Option<Faces>, Fault> {
    let Some(comparison) = here.comparison() else {
        return Ok(here.number()?.map(|face| Faces(Comparison::Equal, face)));
    };
    let sign = if here.eat_spaced("-") { -1 } else { 1 };
    *here = here.after_spaces();
    Ok(Some(Faces(comparison, sign * here.number()?.ok_or(Fault::NoTarget(word))?)))
}

/// The faces that a die can come to rest on.
fn resting(pool: &Pool) -> impl Iterator<Item = i64> {
    pool.die
        .faces()
        .filter(|&face| !pool.reroll.is_some_and(|reroll| !reroll.once && reroll.on.include(face)))
}

fn check(pool: &Pool) -> Result<(), Fault> {
    let no_such =
        |on: Faces, verb| Fault::NoSuchFace { die: pool.die.to_string(), faces: on.short(), verb };
    if let Some(Reroll { on, .. }) = pool.reroll {
        resting(pool).next().ok_or(Fault::AlwaysRerolls)?;
        pool.die
            .faces()
            .find(|&face| on.include(face))
            .ok_or_else(|| no_such(on, "be rerolled"))?;
    }
    if let Some(Explode { on, .. }) = pool.explode {
        resting(pool).find(|&face| !on.include(face)).ok_or(Fault::AlwaysExplodes)?;
        resting(pool).find(|&face| on.include(face)).ok_or_else(|| no_such(on, "explode"))?;
    }
    Ok(())
}

/// The pool with its dice counted against a target, unless the target shows that the total was
/// meant.
pub fn counting(pool: Pool, target: Faces) -> Result<Pool, DiceError> {
    let counted = Pool { passes: Some(target), ..pool };
    let single = pool.kept() <= 1 && pool.explode.is_none();
    if single || pool.compounds() || pool.die == Die::BlankCritical {
        return Ok(counted);
    }
    let why = if !pool.die.faces().any(|face| target.include(face)) {
        format!("no single {} can", pool.die)
    } else if target.1 >= pool.die.highest() && pool.die.faces().all(|face| target.include(face)) {
        format!("every {} would", pool.die)
    } else {
        return Ok(counted);
    };
    Err(Fault::PointlessCount(why).instead(format!("({pool}){target}")))
}
