//! What a person keeps from one game to the next: earnings, kit and a place on a leaderboard.

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Refusal;

/// A career, or one seat's result, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CareerData(pub String);

impl CareerData {
    pub fn of(value: &impl Serialize) -> Self {
        Self(serde_json::json!(value).to_string())
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        let damaged = |_| {
            Refusal::new(
                "That career's record is damaged, and is left as it is. Tell the bot's host.",
            )
        };
        serde_json::from_str(&self.0).map_err(damaged)
    }
}

/// One person's record in one server. It is kept for years, so give each new field a default.
pub trait Career: Serialize + DeserializeOwned + 'static {
    /// What one game brought one seat. It is added to the career as it is by then, which another
    /// game or a purchase may have changed since this one began.
    type Slip: DeserializeOwned;

    /// The title of the leaderboard.
    const BOARD: &'static str;

    fn begin() -> Self;

    /// Adds a result, and gives the account of it.
    fn settle(&mut self, slip: Self::Slip) -> Result<String, Refusal>;

    /// The whole career, in a few lines.
    fn sheet(&self) -> String;

    fn merit(&self) -> Ranking;

    /// What is for sale, or with an `item` that was refused, the ways to make it exact. At most 25.
    fn wares(&self, item: &str) -> Vec<ShopItem>;

    /// Says what was bought and what it came to, in words that also serve as a quotation.
    fn buy(&mut self, item: &str) -> Result<String, Refusal>;
}

/// A place on the leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    /// The highest comes first.
    pub score: i64,
    pub line: String,
}

/// Something that a career can buy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShopItem {
    /// As typed, in at most 40 characters.
    pub item: String,
    /// With its price.
    pub label: String,
}

/// A career after a change, and the account of that.
pub struct Amended {
    pub data: CareerData,
    pub score: i64,
    pub account: String,
}

/// A game's [`Career`], with its types erased.
pub trait Careers: Send + Sync {
    fn board(&self) -> &'static str;
    fn begin(&self) -> CareerData;
    fn settle(&self, career: &CareerData, slip: &CareerData) -> Result<Amended, Refusal>;
    fn sheet(&self, career: &CareerData) -> Result<String, Refusal>;
    fn merit(&self, career: &CareerData) -> Result<Ranking, Refusal>;
    fn wares(&self, career: &CareerData, item: &str) -> Result<Vec<ShopItem>, Refusal>;
    fn buy(&self, career: &CareerData, item: &str) -> Result<Amended, Refusal>;
}

/// The [`Careers`] of career type `C`.
pub struct CareersOf<C>(PhantomData<fn() -> C>);

impl<C: Career> CareersOf<C> {
    pub const ERASED: &'static dyn Careers = &Self(PhantomData);

    fn amend(
        data: &CareerData,
        change: impl FnOnce(&mut C) -> Result<String, Refusal>,
    ) -> Result<Amended, Refusal> {
        let mut career: C = data.read()?;
        let account = change(&mut career)?;
        Ok(Amended { data: CareerData::of(&career), score: career.merit().score, account })
    }
}

impl<C: Career> Careers for CareersOf<C> {
    fn board(&self) -> &'static str {
        C::BOARD
    }

    fn begin(&self) -> CareerData {
        CareerData::of(&C::begin())
    }

    fn settle(&self, career: &CareerData, slip: &CareerData) -> Result<Amended, Refusal> {
        Self::amend(career, |career| career.settle(slip.read()?))
    }

    fn sheet(&self, career: &CareerData) -> Result<String, Refusal> {
        Ok(career.read::<C>()?.sheet())
    }

    fn merit(&self, career: &CareerData) -> Result<Ranking, Refusal> {
        Ok(career.read::<C>()?.merit())
    }

    fn wares(&self, career: &CareerData, item: &str) -> Result<Vec<ShopItem>, Refusal> {
        Ok(career.read::<C>()?.wares(item))
    }

    fn buy(&self, career: &CareerData, item: &str) -> Result<Amended, Refusal> {
        Self::amend(career, |career| career.buy(item))
    }
}
