//! A printed manoeuvre such as `T1 L`, and the choices with which a pilot flies it.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::games::black_flag::space::{LONG, Pose, SHORT, Spot};
use crate::text::join;

/// One symbol of a manoeuvre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leg {
    /// Up to so many steps either way.
    Turn(i8),
    Ahead(f64),
    /// Sideways by so many steps, with no change of heading.
    Slide {
        length: f64,
        steps: i8,
        or_ahead: bool,
    },
    About,
    Evade,
    Attack,
}

const NOTATION: [(&str, Leg); 10] = [
    ("T1", Leg::Turn(1)),
    ("T2", Leg::Turn(2)),
    ("S", Leg::Ahead(SHORT)),
    ("L", Leg::Ahead(LONG)),
    ("S45", Leg::Slide { length: SHORT, steps: 1, or_ahead: false }),
    ("S90", Leg::Slide { length: SHORT, steps: 2, or_ahead: false }),
    ("L45?", Leg::Slide { length: LONG, steps: 1, or_ahead: true }),
    ("U", Leg::About),
    ("E", Leg::Evade),
    ("A", Leg::Attack),
];

impl Leg {
    /// What a pilot may choose here, straight first. Left is negative.
    fn choices(self) -> Vec<i8> {
        match self {
            Self::Turn(most) => {
                [0].into_iter().chain((1..=most).flat_map(|steps| [-steps, steps])).collect()
            }
            Self::Slide { or_ahead: true, .. } => vec![0, -1, 1],
            Self::Slide { .. } => vec![-1, 1],
            _ => Vec::new(),
        }
    }

    fn length(self) -> f64 {
        match self {
            Self::Ahead(length) | Self::Slide { length, .. } => length,
            _ => 0.0,
        }
    }
}

/// In plain words.
impl Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Turn(most) => write!(f, "turn up to {}°", 45 * i32::from(most)),
            Self::Ahead(length) => write!(f, "fly {length} cm"),
            Self::Slide { length, or_ahead: true, .. } => {
                write!(f, "fly {length} cm ahead or 45° off")
            }
            Self::Slide { length, steps: 1, .. } => write!(f, "slide {length} cm at 45°"),
            Self::Slide { length, .. } => write!(f, "slide {length} cm sideways"),
            Self::About => f.write_str("may turn about"),
            Self::Evade => f.write_str("+1 Evasion"),
            Self::Attack => f.write_str("attack or steal"),
        }
    }
}

/// A printed manoeuvre: its legs in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Manoeuvre(pub Vec<Leg>);

impl TryFrom<String> for Manoeuvre {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let leg = |word| NOTATION.iter().find(|(sign, _)| *sign == word).map(|&(_, leg)| leg);
        let legs = text
            .split_whitespace()
            .map(|word| leg(word).ok_or_else(|| format!("{word} is no manoeuvre")));
        legs.collect::<Result<_, _>>().map(Self)
    }
}

impl From<Manoeuvre> for String {
    fn from(Manoeuvre(legs): Manoeuvre) -> Self {
        let sign =
            |leg: &Leg| NOTATION.iter().find(|(_, known)| known == leg).map(|&(sign, _)| sign);
        join(legs.iter().filter_map(sign), " ")
    }
}

impl Display for Manoeuvre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(&self.0, ", "))
    }
}

/// A pilot's choices for one manoeuvre.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Helm {
    /// One for each leg that has a choice. Left is negative, and those left out are straight.
    turns: Vec<i8>,
    pub about: bool,
    /// The Scout's trait: its first move is twice as long.
    pub double: bool,
}

impl Helm {
    pub fn turning(mut turns: Vec<i8>) -> Self {
        while turns.last() == Some(&0) {
            turns.pop();
        }
        Self { turns, about: false, double: false }
    }

    /// As typed: `left then right 2, about`. With no turn it is `straight`, or nothing if that is
    /// `understood`.
    pub fn words(&self, understood: bool) -> String {
        let turn = |&steps: &i8| match steps {
            0 => "straight".to_owned(),
            -1 => "left".to_owned(),
            1 => "right".to_owned(),
            ..0 => format!("left {}", steps.unsigned_abs()),
            _ => format!("right {steps}"),
        };
        let turns = if self.turns.is_empty() && !understood { &[0][..] } else { &self.turns };
        let double = if self.double { " double" } else { "" };
        let about = if self.about { ", about" } else { "" };
        format!("{}{double}{about}", join(turns.iter().map(turn), " then ")).trim_start().to_owned()
    }
}

/// Why a helm does not fit a manoeuvre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("has no turn to make")]
    NoTurn,
    #[error("cannot turn that often")]
    TooManyTurns,
    #[error("cannot turn that sharply")]
    TooSharp,
    #[error("must go left or right")]
    NeedsSide,
    #[error("has no about-turn")]
    NoAbout,
    #[error("has no move to double")]
    NothingToDouble,
}

/// A manoeuvre as flown.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// The end of each move.
    pub path: Vec<Spot>,
    pub end: Pose,
    pub evades: u8,
    /// The edge of the area stopped it.
    pub clamped: bool,
}

impl Manoeuvre {
    pub fn length(&self) -> f64 {
        self.0.iter().map(|leg| leg.length()).sum()
    }

    /// Every way to fly it, the plainest first.
    pub fn helms(&self, may_double: bool) -> Vec<Helm> {
        let mut all = vec![Vec::new()];
        for choices in self.0.iter().map(|leg| leg.choices()).filter(|choices| !choices.is_empty())
        {
            all = all
                .iter()
                .flat_map(|before| choices.iter().map(move |&it| [&before[..], &[it]].concat()))
                .collect();
        }
        let mut helms: Vec<Helm> = all.into_iter().map(Helm::turning).collect();
        if self.0.contains(&Leg::About) {
            helms.extend(helms.clone().into_iter().map(|helm| Helm { about: true, ..helm }));
        }
        if may_double && self.length() > 0.0 {
            helms.extend(helms.clone().into_iter().map(|helm| Helm { double: true, ..helm }));
        }
        helms
    }

    pub fn fly(&self, from: Pose, helm: &Helm) -> Result<Course, Misfit> {
        if helm.about && !self.0.contains(&Leg::About) {
            return Err(Misfit::NoAbout);
        }
        if helm.double && self.length() == 0.0 {
            return Err(Misfit::NothingToDouble);
        }
        let mut course = Course { path: Vec::new(), end: from, evades: 0, clamped: false };
        let mut turns = helm.turns.iter().copied();
        for &leg in &self.0 {
            let pose = &mut course.end;
            let mut off = 0;
            match leg {
                Leg::Turn(most) => match turns.next().unwrap_or(0) {
                    steps if steps.abs() > most => return Err(Misfit::TooSharp),
                    steps => pose.heading = pose.heading.turned(steps),
                },
                Leg::Slide { steps, or_ahead, .. } => match turns.next().unwrap_or(0) {
                    0 if !or_ahead => return Err(Misfit::NeedsSide),
                    side @ -1..=1 => off = side * steps,
                    _ => return Err(Misfit::TooSharp),
                },
                Leg::About if helm.about => pose.heading = pose.heading.turned(4),
                Leg::Evade => course.evades += 1,
                Leg::Ahead(_) | Leg::About | Leg::Attack => {}
            }
            if leg.length() > 0.0 {
                let times = if helm.double && course.path.is_empty() { 2.0 } else { 1.0 };
                let free = pose.at.moved(pose.heading.turned(off), leg.length() * times);
                pose.at = free.clamped();
                course.clamped |= pose.at != free;
                course.path.push(pose.at);
            }
        }
        match turns.len() {
            0 => Ok(course),
            left if left == helm.turns.len() => Err(Misfit::NoTurn),
            _ => Err(Misfit::TooManyTurns),
        }
    }
}
