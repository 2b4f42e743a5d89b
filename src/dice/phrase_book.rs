//! The instructions that people give dice in words, and the notation for each.
//!
//! A pattern is words with spaces between. `a|b` is either, `a?` may be left out, and a name in
//! capitals is one of [`CLASSES`]. `W` is any word. `^` and `$` are the start and end of a clause.
//! These capture:
//!
//! | | |
//! |---|---|
//! | `N` | A number |
//! | `S` | A number in the plural: "ones", "6s" |
//! | `C` | A comparison: "5+", "5 or more", "under 3" |
//! | `X` | Dice |
//! | `R` | A range: "5-6", "ones and twos". A meaning has it as a comparison |
//!
//! In a meaning, `#` and `%` are the first and second capture, and `E` is the whole expression. One
//! that opens with a letter below is a modifier:
//!
//! | | |
//! |---|---|
//! | `D` | Of the expression's only dice |
//! | `P` | Of dice that are the whole expression |
//! | `A` | Of its first lone d20 |

use super::error::Sense;

/// What a phrase is about. One that tells of what the notation already does is only a label.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Keep,
    Reroll,
    Explode,
    Target,
    Cancel,
    Rounding,
    EachDie,
    Other,
}

/// How surely a phrase is an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Force {
    /// Its first meaning is obeyed, if the label holds nothing but such phrases.
    Clear,
    /// It is always questioned.
    Unclear,
    /// It is questioned if it has a meaning for these dice.
    Faint,
    /// It is an instruction only beside another.
    Rider,
}

/// Each sense of a phrase, and its notation.
pub type Meanings = &'static [(Sense, &'static str)];

/// One instruction, and the ways to say it.
pub struct Entry {
    pub topic: Topic,
    pub force: Force,
    /// With `;` between them.
    pub patterns: &'static str,
    pub meanings: Meanings,
}

const fn entry(topic: Topic, force: Force, patterns: &'static str, meanings: Meanings) -> Entry {
    Entry { topic, force, patterns, meanings }
}

use Force::{Clear, Faint, Rider, Unclear};
use Topic::{Cancel, EachDie, Explode, Keep, Other, Reroll, Rounding, Target};

pub const CLASSES: [(&str, &str); 12] = [
    ("KEEP", "keep keeps keeping take takes taking use using pick picking choose count"),
    (
        "DROP",
        "drop drops dropping discard discarding remove removing ignore ignoring minus less without \
         lose away",
    ),
    ("HIGH", "highest best higher better high top largest larger bigger biggest greater greatest"),
    ("LOW", "lowest worst lower worse low bottom smallest smaller"),
    ("DICE", "die dice roll rolls result results"),
    ("REROLL", "reroll rerolls rerolling rerolled rr"),
    ("EXPLODE", "explode explodes exploding openended acing aces"),
    (
        "HIT",
        "hit hits hitting success successes succeed succeeds succeeding pass passes count counting \
         wound wounds wounding save saves saving kill kills killing",
    ),
    ("NEED", "need needs needing needed target tn beat"),
    ("AGAINST", "vs versus against dc ac difficulty diff"),
    ("ADV", "advantage adv"),
    ("DIS", "disadvantage disadv disad dis"),
];

/// Words that change nothing.
pub const FILLERS: &str = "the a an of any all only please";
/// Words and marks at which a clause may start or end.
pub const JOINTS: &str = ", and then with but for to on plus minus + -";

/// A clause that fits no phrase is still questioned if it has one of these words, and no others
/// but numbers, [`JOINTS`] and [`DICE_TALK`]: "sum of the top 2", but not "take the top road".
pub const OPERATIONS: &str = "KEEP DROP HIGH LOW REROLL EXPLODE again twice double doubles \
     doubling triple triples halve halving half multiply divide middle except matching subtract \
     percentile percent digits";
/// The same for a handful of dice, in a clause with a number: "misses on a 1", but not "to hit".
pub const THRESHOLDS: &str = "HIT NEED miss misses missing fail fails failing min minimum max \
     maximum score scores scoring";
pub const DICE_TALK: &str = "DICE it them they that those one ones is are be as if or no \
     not than each every both other another extra more most least once sum total add adds \
     together pair pairs number value face faces per natural anything everything below \
     above under over from out by up down at rolled rolling throw counts counted kept dropped \
     of failed first last rest";
pub const UNKNOWN: [Entry; 2] = [entry(Other, Unclear, "", &[]), entry(Other, Faint, "", &[])];

const COUNT: Sense = "to count the dice that pass";
const TOTAL: Sense = "to test the total";
const ONCE: Sense = "to reroll once";
const AGAIN: Sense = "to reroll until none is left";
const ONE_MORE: Sense = "to roll one more die and drop one";
const OF_TOTAL: Sense = "for the total";
const OF_EACH: Sense = "for each die";

const BETTER: Meanings = &[("", "Aadv1"), ("to keep the best die", "Dkh1"), (ONE_MORE, "Dadv1")];
const WORSE: Meanings = &[("", "Adis1"), ("to keep the worst die", "Dkl1"), (ONE_MORE, "Ddis1")];
const COMPARED: Meanings = &[(COUNT, "Pcs#"), (TOTAL, "(E)#")];
const REACHED: Meanings = &[(COUNT, "Pcs>=#"), (TOTAL, "(E)>=#"), ("for low rolls", "Pcs<=#")];

/// What a target means after dice that are already counted.
pub const FURTHER_STAGE: Meanings =
    &[("for a further stage", "E then #"), ("for a further stage", "E then >=#")];

/// Where several fit, the first is taken.
pub const PHRASES: &[Entry] = &[
    entry(Keep, Clear, "with|at ADV; ^ ADV $", BETTER),
    entry(Keep, Clear, "with|at DIS; ^ DIS $", WORSE),
    entry(Keep, Faint, "^ ea $; elven accuracy", &[("", "Aadv2")]),
    entry(Keep, Faint, "ADV", &[("", "Aadv1")]),
    entry(Keep, Faint, "DIS", &[("", "Adis1")]),
    entry(Keep, Unclear, "DICE? twice ,? and? KEEP HIGH DICE?", &[("", "{E, E}kh1")]),
    entry(Keep, Unclear, "DICE? twice ,? and? KEEP LOW DICE?", &[("", "{E, E}kl1")]),
    entry(Keep, Unclear, "KEEP? HIGH of N $", &[("", "Dkh1")]),
    entry(Keep, Unclear, "KEEP? LOW of N $", &[("", "Dkl1")]),
    entry(Keep, Clear, "DROP HIGH N DICE?; DROP N HIGH DICE?", &[("", "Ddh#")]),
    entry(Keep, Clear, "DROP LOW N DICE?; DROP N LOW DICE?", &[("", "Ddl#")]),
    entry(Keep, Unclear, "kh N", &[("", "Dkh#")]),
    entry(Keep, Unclear, "kl N", &[("", "Dkl#")]),
    entry(Keep, Unclear, "dh N", &[("", "Ddh#")]),
    entry(Keep, Unclear, "dl N", &[("", "Ddl#")]),
    entry(Keep, Unclear, "but|except HIGH DICE? $", &[("", "Ddh1")]),
    entry(Keep, Unclear, "but|except LOW DICE? $", &[("", "Ddl1")]),
    entry(Keep, Clear, "DROP HIGH and LOW; DROP LOW and HIGH", &[("", "Ddl1dh1")]),
    entry(Keep, Clear, "DROP HIGH DICE? $; DROP highest", &[("", "Ddh1")]),
    entry(Keep, Clear, "DROP LOW DICE? $; DROP lowest", &[("", "Ddl1")]),
    entry(
        Keep,
        Clear,
        "KEEP HIGH N DICE?; KEEP N HIGH DICE?; ^ HIGH N DICE? $; ^ N HIGH DICE? $; \
         ^ best|highest N; best|highest N DICE? $",
        &[("", "Dkh#")],
    ),
    entry(
        Keep,
        Clear,
        "KEEP LOW N DICE?; KEEP N LOW DICE?; ^ LOW N DICE? $; ^ N LOW DICE? $; \
         ^ worst|lowest N; worst|lowest N DICE? $",
        &[("", "Dkl#")],
    ),
    entry(Keep, Clear, "KEEP HIGH DICE? $; KEEP highest; whichever is? HIGH", &[("", "Dkh1")]),
    entry(Keep, Clear, "KEEP LOW DICE? $; KEEP lowest; whichever is? LOW", &[("", "Dkl1")]),
    entry(Keep, Clear, "KEEP middle N DICE?; ^ middle N DICE? $", &[("", "Dkm#")]),
    entry(
        Keep,
        Faint,
        "KEEP middle|median DICE? $; ^ middle|median DICE $; ^ median $",
        &[("", "Dkm1")],
    ),
    entry(
        Keep,
        Faint,
        "^ highest|best|higher DICE? counts|wins|count? $; HIGH die",
        &[("", "Dkh1")],
    ),
    entry(Keep, Faint, "^ lowest|worst|lower DICE? counts|wins|count? $; LOW die", &[("", "Dkl1")]),
    entry(Other, Unclear, "drop|discard|ignore|ignoring|dropping|discarding S|R", &[]),
    entry(
        Keep,
        Unclear,
        "^ keep N; keep|keeping N DICE? $",
        &[("", "Dkh#"), ("for the lowest", "Dkl#")],
    ),
    entry(
        Keep,
        Unclear,
        "^ drop N; drop|dropping|discard N DICE? $",
        &[("", "Ddl#"), ("for the highest", "Ddh#")],
    ),
    entry(Keep, Faint, "^ take|pick|choose N DICE? $", &[("", "Dkh#")]),
    entry(Reroll, Clear, "REROLL on? N and|or N once", &[("", "Dro#ro%")]),
    entry(Reroll, Clear, "REROLL on? N|C|R once", &[("", "Dro#")]),
    entry(Reroll, Unclear, "REROLL on? N and|or|,|& N", &[(ONCE, "Dro#ro%"), (AGAIN, "Drr#rr%")]),
    entry(
        Reroll,
        Unclear,
        "REROLL on? S|C|R; REROLL on? N $; ^ reroll N; S|R are? REROLL",
        &[(ONCE, "Dro#"), (AGAIN, "Drr#")],
    ),
    entry(Reroll, Unclear, "REROLL misses|failures|fails|doubles; REROLL HIGH|LOW DICE? $", &[]),
    entry(Reroll, Unclear, "REROLL failed hits|wounds|saves|rolls|dice? $", &[]),
    entry(Explode, Unclear, "EXPLODE on? N and|or N", &[]),
    entry(Explode, Clear, "EXPLODE on? N|C|R once; S EXPLODE once", &[("", "D!o#")]),
    entry(Explode, Clear, "^ EXPLODE once", &[("", "D!o")]),
    entry(
        Explode,
        Clear,
        "EXPLODE on? S|C|R; ^ EXPLODE on? N $; S|C|R EXPLODE; ^ N explodes $",
        &[("", "D!#")],
    ),
    entry(Explode, Clear, "^ EXPLODE DICE? $; ^ open ended $; exploding DICE", &[("", "D!")]),
    entry(Explode, Unclear, "^ N again $", &[("", "D!>=#")]),
    entry(Explode, Faint, "^ compounding|compound DICE? $", &[("", "D!!")]),
    entry(Explode, Unclear, "^ imploding|implode DICE? $; penetrating DICE", &[]),
    entry(Cancel, Clear, "S cancel|cancels|subtract|botch HIT?; minus|subtract S", &[("", "Df=#")]),
    entry(Cancel, Faint, "botch|botches|botching on N $", &[("", "Df<=#")]),
    entry(Other, Unclear, "S count|counts? double|twice; double|doubling S", &[]),
    entry(Other, Unclear, "treat|treating|count? S count|counts|are? as N; as S and", &[]),
    entry(Target, Unclear, "count|counting S and S; S and S HIT; HIT on N and|or N", &[]),
    entry(Target, Clear, "count|counting S $; ^ S HIT $", &[("", "Pcs=#")]),
    entry(Target, Unclear, "how many S; number S; ^ equal|equals to? N $", &[("", "Pcs=#")]),
    entry(Target, Clear, "to? HIT on|at|are? C; C to? HIT; to? HIT on R; ^ count R $", COMPARED),
    entry(Target, Unclear, "NEED|AGAINST? number? C", COMPARED),
    entry(Target, Unclear, "NEED R $; each|every? R to|is|are? HIT", COMPARED),
    entry(Target, Unclear, "to? HIT on N; NEED number? N $; NEED S; S to|are? HIT", REACHED),
    entry(Target, Unclear, "each|every N is|scores|causes? HIT; N is HIT", REACHED),
    entry(
        Target,
        Faint,
        "AGAINST AGAINST? N $; ^ difficulty|diff|dc N; ^ on N $; to hit N $; \
         looking? for S $; ^ S $",
        REACHED,
    ),
    entry(Target, Faint, "^ count|counting HIT $", &[]),
    entry(Other, Unclear, "^ then $", &[]),
    entry(Other, Unclear, "^ then X", &[("", "E then #")]),
    entry(Other, Clear, "^ plus|add|adding N|X; plus N $", &[("", "E + #")]),
    entry(
        Other,
        Clear,
        "^ minus|subtract|subtracting N|X; minus N $; ^ less N $",
        &[("", "E - #")],
    ),
    entry(Other, Clear, "^ drm|mod|modifier|net ,? + N $", &[("", "E + #")]),
    entry(Other, Clear, "^ drm|mod|modifier|net ,? - N $", &[("", "E - #")]),
    entry(Other, Unclear, "^ modifier|bonus|drm N $", &[("", "E + #")]),
    entry(Other, Unclear, "^ and X $", &[("", "E + #")]),
    entry(Other, Unclear, "^ times N", &[("to multiply", "(E) * #"), ("to repeat", "#x E")]),
    entry(Other, Clear, "multiplied|multiply by N", &[("", "(E) * #")]),
    entry(
        Other,
        Clear,
        "divided|divide by N ,? and? round|rounded|rounding up",
        &[("", "ceil((E) / #)")],
    ),
    entry(Other, Clear, "divided|divide by N", &[("", "(E) / #")]),
    entry(Other, Unclear, "^ N times $; ^ repeat|repeated N times? $", &[("", "#x E")]),
    entry(Other, Unclear, "^ twice $", &[("", "2x E")]),
    entry(Other, Unclear, "^ per W ,|for N; ^ each for N", &[("", "#x E")]),
    entry(Other, Unclear, "^ doubled|double $", &[("", "(E) * 2")]),
    entry(
        Other,
        Unclear,
        "^ halved|halve|half it? $",
        &[("", "(E) / 2"), ("to round up", "ceil((E) / 2)")],
    ),
    entry(Rounding, Clear, "round|rounded|rounding up|upwards", &[("", "ceil(E)")]),
    entry(Rounding, Clear, "round|rounded|rounding to? nearest|off", &[("", "round(E)")]),
    entry(Other, Unclear, "min|minimum N on? per|each die", &[("", "Dmi#")]),
    entry(Other, Unclear, "max|maximum N on? per|each die", &[("", "Dma#")]),
    entry(Other, Unclear, "^ min|minimum N $", &[(OF_TOTAL, "max(#, E)"), (OF_EACH, "Dmi#")]),
    entry(
        Other,
        Unclear,
        "^ max|maximum N $; capped at N",
        &[(OF_TOTAL, "min(#, E)"), (OF_EACH, "Dma#")],
    ),
    entry(EachDie, Unclear, "^ each|apiece $; per|each|every die", &[]),
    // These tell of something done with the faces, which no other phrase has explained.
    entry(Keep, Faint, "highest $", &[("to keep it", "Dkh1"), ("to drop it", "Ddh1")]),
    entry(Keep, Faint, "lowest $", &[("to keep it", "Dkl1"), ("to drop it", "Ddl1")]),
    entry(Reroll, Faint, "full REROLL; rerolls|rerolling", &[]),
    entry(Other, Faint, "S; sustained hits; ^ difference|product|average|averaged $", &[]),
    entry(Other, Rider, "+ N|X", &[("", "E + #")]),
    entry(Other, Rider, "- N|X", &[("", "E - #")]),
];
