//! The hex grid: flat-topped hexes on stacked sheets, with odd columns half a hex lower.
//!
//! The bot spends most of its time in these sums, so they are inlined in every kind of build.

use std::array;
use std::fmt::{self, Display};
use std::ops::{Add, RangeInclusive, Sub};
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// A distance.
pub type Hexes = u16;

pub const COLUMNS: RangeInclusive<i16> = 10..=70;
pub const ROWS_PER_SHEET: i16 = 34;
pub const SHEET_LETTERS: &str = "ABCD";

/// One of the six ways out of a hex. Players number them from 1 (up), clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Direction(u8);

impl Direction {
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];
    pub const UP: Self = Self(0);

    pub fn number(self) -> u8 {
        self.0 + 1
    }

    /// Turned this many hexsides clockwise.
    #[inline]
    pub fn turned(self, hexsides: i8) -> Self {
        Self((i16::from(self.0) + i16::from(hexsides)).rem_euclid(6) as u8)
    }

    pub fn opposite(self) -> Self {
        self.turned(3)
    }

    /// Hexsides clockwise from `other` to this, 0 to 5.
    #[inline]
    pub fn past(self, other: Self) -> u8 {
        (self.0 + 6 - other.0) % 6
    }

    /// Hexsides between the two by the shorter way, 0 to 3.
    #[inline]
    pub fn apart(self, other: Self) -> u8 {
        self.past(other).min(other.past(self))
    }

    #[inline]
    pub fn step(self) -> Hex {
        const STEPS: [Hex; 6] =
            [Hex(0, -1), Hex(1, -1), Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0)];
        STEPS[usize::from(self.0)]
    }

    pub fn arrow(self) -> char {
        ['↑', '↗', '↘', '↓', '↙', '↖'][usize::from(self.0)]
    }
}

impl TryFrom<u8> for Direction {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        if (1..=6).contains(&number) {
            Ok(Self(number - 1))
        } else {
            Err("a direction is a number from 1 to 6")
        }
    }
}

impl From<Direction> for u8 {
    fn from(direction: Direction) -> Self {
        direction.number()
    }
}

impl Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number())
    }
}

/// A side of a ship, or a turn toward it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hand {
    Starboard,
    Port,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Starboard, Self::Port];

    /// 1 for clockwise, -1 for anticlockwise.
    #[inline]
    pub fn sign(self) -> i8 {
        if self == Self::Starboard { 1 } else { -1 }
    }

    pub fn other(self) -> Self {
        if self == Self::Starboard { Self::Port } else { Self::Starboard }
    }
}

impl Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Starboard { "starboard" } else { "port" })
    }
}

/// A hex, or the way from one to another, in axial coordinates (q, r).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hex(pub i16, pub i16);

impl Hex {
    pub const ORIGIN: Self = Self(0, 0);

    /// `row` runs on through the sheets: 1 is A01 and 35 is B01.
    pub fn at(column: i16, row: i16) -> Self {
        Self(column, row - column.div_euclid(2))
    }

    #[inline]
    pub fn column(self) -> i16 {
        self.0
    }

    /// The row, counted on through the sheets.
    #[inline]
    pub fn row(self) -> i16 {
        self.1 + self.0.div_euclid(2)
    }

    /// 0 for sheet A.
    pub fn sheet(self) -> i16 {
        (self.row() - 1).div_euclid(ROWS_PER_SHEET)
    }

    /// The row as printed, 1 to 34.
    pub fn row_on_sheet(self) -> i16 {
        (self.row() - 1).rem_euclid(ROWS_PER_SHEET) + 1
    }

    #[inline]
    pub fn toward(self, direction: Direction, hexes: i16) -> Self {
        let step = direction.step();
        Self(self.0 + step.0 * hexes, self.1 + step.1 * hexes)
    }

    #[inline]
    pub fn distance(self, other: Self) -> Hexes {
        let Self(q, r) = self - other;
        q.unsigned_abs().max(r.unsigned_abs()).max((q + r).unsigned_abs())
    }

    /// This way as it looks to someone facing `ahead`, who has direction 1 before them.
    #[inline]
    pub fn seen_facing(self, ahead: Direction) -> Self {
        let (Self(q, r), s) = (self, -self.0 - self.1);
        match ahead.0 {
            0 => self,
            1 => Self(-s, -q),
            2 => Self(r, s),
            3 => Self(-q, -r),
            4 => Self(s, q),
            _ => Self(-r, -s),
        }
    }

    /// The scalar product of two ways, in half hexes.
    #[inline]
    pub fn dot(self, other: Self) -> i32 {
        let (q, r) = (i32::from(self.0), i32::from(self.1));
        let (s, t) = (i32::from(other.0), i32::from(other.1));
        2 * q * s + 2 * r * t + q * t + r * s
    }

    /// Positive if `other` points clockwise of this way.
    #[inline]
    pub fn cross(self, other: Self) -> i32 {
        i32::from(self.0) * i32::from(other.1) - i32::from(self.1) * i32::from(other.0)
    }
}

impl Add for Hex {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Hex {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter =
            usize::try_from(self.sheet()).ok().and_then(|sheet| SHEET_LETTERS.chars().nth(sheet));
        match letter.filter(|_| COLUMNS.contains(&self.column())) {
            Some(letter) => write!(f, "{letter}{}{:02}", self.column(), self.row_on_sheet()),
            None => f.write_str("off the map"),
        }
    }
}

/// The error for text that names no printed hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a hex is a sheet (A-D), a column (10-70) and a row (01-34), such as B2611")]
pub struct NotAHex;

impl FromStr for Hex {
    type Err = NotAHex;

    fn from_str(text: &str) -> Result<Self, NotAHex> {
        let &[letter, a, b, c, d] = text.as_bytes() else { return Err(NotAHex) };
        let sheet =
            SHEET_LETTERS.find(char::from(letter.to_ascii_uppercase())).ok_or(NotAHex)? as i16;
        if ![a, b, c, d].iter().all(u8::is_ascii_digit) {
            return Err(NotAHex);
        }
        let number = |tens: u8, units: u8| i16::from(tens - b'0') * 10 + i16::from(units - b'0');
        let (column, row) = (number(a, b), number(c, d));
        if !COLUMNS.contains(&column) || !(1..=ROWS_PER_SHEET).contains(&row) {
            return Err(NotAHex);
        }
        Ok(Self::at(column, sheet * ROWS_PER_SHEET + row))
    }
}

/// The sheets that a battle is fought on, such as A to B.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sheets {
    pub first: i16,
    pub last: i16,
}

impl Sheets {
    pub const ALL: Self = Self { first: 0, last: SHEET_LETTERS.len() as i16 - 1 };

    /// Counted on through the sheets, as [`Hex::row`] is.
    #[inline]
    pub fn rows(self) -> RangeInclusive<i16> {
        self.first * ROWS_PER_SHEET + 1..=(self.last + 1) * ROWS_PER_SHEET
    }

    /// How many hexes of the map lie this way from one that is on it.
    pub fn room(self, hex: Hex, way: Direction) -> i16 {
        let (step, column, rows) = (way.step(), hex.column(), self.rows());
        let (up, down) = (hex.row() - rows.start(), rows.end() - hex.row());
        let across = if step.0 > 0 { COLUMNS.end() - column } else { column - COLUMNS.start() };
        // A slanting way crosses a row in two columns, and odd columns lie lower.
        match way.0 {
            0 => up,
            3 => down,
            1 | 5 => across.min(2 * up + column % 2),
            _ => across.min(2 * down + 1 - column % 2),
        }
    }

    /// A hex typed with no letter is on the sheet where it is least `remote`.
    pub fn hex(self, typed: &str, remote: impl Fn(Hex) -> Hexes) -> Result<Hex, NotAHex> {
        let letters = SHEET_LETTERS.chars().take(self.last as usize + 1).skip(self.first as usize);
        let lettered = letters.filter_map(|letter| format!("{letter}{typed}").parse().ok());
        lettered.min_by_key(|&hex| remote(hex)).map_or_else(|| typed.parse(), Ok)
    }

    #[inline]
    pub fn contains(self, hex: Hex) -> bool {
        COLUMNS.contains(&hex.column()) && self.rows().contains(&hex.row())
    }
}

impl FromStr for Sheets {
    type Err = &'static str;

    fn from_str(letters: &str) -> Result<Self, Self::Err> {
        let first =
            SHEET_LETTERS.find(&letters.to_ascii_uppercase()).filter(|_| !letters.is_empty());
        let first = first.ok_or("sheets are a run of the letters ABCD, such as \"AB\"")? as i16;
        Ok(Self { first, last: first + letters.len() as i16 - 1 })
    }
}

/// Where a ship lies and which way she heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Berth {
    pub bow: Hex,
    pub heading: Direction,
    /// She takes two hexes.
    pub long: bool,
}

/// Distances between berths whose bows are this near are looked up.
const NEAR: i16 = 15;
const NEAR_WIDTH: usize = 2 * NEAR as usize + 1;

/// A distance for each heading of two ships, where 6 is a ship of one hex.
type ByLie = [[u8; 7]; 7];

/// By the way from one bow to the other.
static NEAR_DISTANCES: LazyLock<Box<[[ByLie; NEAR_WIDTH]; NEAR_WIDTH]>> = LazyLock::new(|| {
    let lying = |bow, lie: usize| Berth { bow, heading: Direction(lie as u8 % 6), long: lie < 6 };
    let between = |a: Berth, b: Berth| b.distance_to(a.bow).min(b.distance_to(a.stern())) as u8;
    let from =
        |bow| array::from_fn(|a| array::from_fn(|b| between(lying(bow, a), lying(Hex::ORIGIN, b))));
    Box::new(array::from_fn(|q| array::from_fn(|r| from(Hex(q as i16 - NEAR, r as i16 - NEAR)))))
});

impl Berth {
    /// The same as the bow for a one-hex ship.
    #[inline]
    pub fn stern(self) -> Hex {
        self.bow.toward(self.heading, -i16::from(self.long))
    }

    #[inline]
    pub fn hexes(self) -> impl Iterator<Item = Hex> + Clone {
        (0..1 + i16::from(self.long)).map(move |aft| self.bow.toward(self.heading, -aft))
    }

    #[inline]
    pub fn covers(self, hex: Hex) -> bool {
        self.bow == hex || self.stern() == hex
    }

    /// The least distance between any of their hexes; 0 if they share one.
    #[inline(always)]
    pub fn distance(self, other: Self) -> Hexes {
        let Hex(q, r) = self.bow - other.bow;
        let lie = |it: Self| if it.long { usize::from(it.heading.0) } else { 6 };
        let along = |n: i16| usize::from(n.wrapping_add(NEAR) as u16);
        match NEAR_DISTANCES.get(along(q)).and_then(|column| column.get(along(r))) {
            Some(by_lie) => by_lie[lie(self)][lie(other)].into(),
            None => self.distance_afar(other),
        }
    }

    /// It is kept apart so that [`Self::distance`] is small enough to inline.
    #[inline(never)]
    fn distance_afar(self, other: Self) -> Hexes {
        other.distance_to(self.bow).min(other.distance_to(self.stern()))
    }

    /// Whether they are no further apart than this. It is quicker than [`Self::distance`].
    #[inline]
    pub fn is_within(self, hexes: Hexes, other: Self) -> bool {
        // Two ships are at most two hexes nearer than their bows.
        match self.bow.distance(other.bow) {
            bows if bows <= hexes => true,
            bows => bows - hexes <= 2 && self.distance(other) <= hexes,
        }
    }

    #[inline]
    pub fn distance_to(self, hex: Hex) -> Hexes {
        self.bow.distance(hex).min(self.stern().distance(hex))
    }

    #[inline]
    pub fn ahead(self, hexes: i16) -> Self {
        self.shifted(self.heading, hexes)
    }

    #[inline]
    pub fn shifted(self, direction: Direction, hexes: i16) -> Self {
        Self { bow: self.bow.toward(direction, hexes), ..self }
    }

    /// The bow stays and the stern swings.
    #[inline]
    pub fn turned(self, hexsides: i8) -> Self {
        Self { heading: self.heading.turned(hexsides), ..self }
    }
}

impl FromStr for Berth {
    type Err = String;

    /// `A5219-5319` is bow and stern; `A3810/2` is a one-hex ship and her heading.
    fn from_str(text: &str) -> Result<Self, String> {
        let hex = |text: &str| text.trim().parse::<Hex>().map_err(|error| error.to_string());
        if let Some((bow, heading)) = text.split_once('/') {
            let heading = Direction::try_from(heading.trim().parse::<u8>().unwrap_or(0))?;
            return Ok(Self { bow: hex(bow)?, heading, long: false });
        }
        let (bow, stern) =
            text.split_once(['-', '–']).ok_or("a ship lies at bow-stern, such as A5219-5319")?;
        let (bow, stern) = (hex(bow)?, stern.trim());
        // A stern with no letter is on whichever sheet puts it next to the bow.
        let sterns: Vec<Hex> = match hex(stern) {
            Ok(lettered) => vec![lettered],
            Err(_) => SHEET_LETTERS
                .chars()
                .map(|letter| hex(&format!("{letter}{stern}")))
                .collect::<Result<_, _>>()?,
        };
        Direction::ALL
            .into_iter()
            .map(|heading| Self { bow, heading, long: true })
            .find(|berth| sterns.contains(&berth.stern()))
            .ok_or_else(|| format!("the stern must be next to the bow at {bow}"))
    }
}

/// "B2611 heading 4".
impl Display for Berth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} heading {}", self.bow, self.heading)
    }
}
