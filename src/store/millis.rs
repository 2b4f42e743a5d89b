//! Moments and lengths of time as they are stored: whole milliseconds, in JSON and in columns.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A time, or a collection of them.
pub trait Millis: Sized {
    type Stored: Serialize + DeserializeOwned;
    fn millis(&self) -> Self::Stored;
    fn from_millis(stored: Self::Stored) -> Option<Self>;
}

impl Millis for Timestamp {
    type Stored = i64;

    fn millis(&self) -> i64 {
        self.as_millisecond()
    }

    fn from_millis(stored: i64) -> Option<Self> {
        Self::from_millisecond(stored).ok()
    }
}

impl Millis for SignedDuration {
    type Stored = i64;

    fn millis(&self) -> i64 {
        self.as_millis().try_into().unwrap_or(i64::MAX)
    }

    fn from_millis(stored: i64) -> Option<Self> {
        Some(Self::from_millis(stored))
    }
}

impl<T: Millis> Millis for Option<T> {
    type Stored = Option<T::Stored>;

    fn millis(&self) -> Self::Stored {
        self.as_ref().map(T::millis)
    }

    fn from_millis(stored: Self::Stored) -> Option<Self> {
        stored.map_or(Some(None), |time| T::from_millis(time).map(Some))
    }
}

impl<K: Clone + Ord + Serialize + DeserializeOwned, T: Millis> Millis for BTreeMap<K, T> {
    type Stored = BTreeMap<K, T::Stored>;

    fn millis(&self) -> Self::Stored {
        self.iter().map(|(key, time)| (key.clone(), time.millis())).collect()
    }

    fn from_millis(stored: Self::Stored) -> Option<Self> {
        stored.into_iter().map(|(key, time)| Some((key, T::from_millis(time)?))).collect()
    }
}

pub fn serialize<T: Millis, S: Serializer>(time: &T, to: S) -> Result<S::Ok, S::Error> {
    time.millis().serialize(to)
}

pub fn deserialize<'de, T: Millis, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::from_millis(T::Stored::deserialize(from)?).ok_or_else(|| D::Error::custom("no such time"))
}

/// The present moment, as exactly as it can be stored.
pub fn now() -> Timestamp {
    let now = Timestamp::now();
    Timestamp::from_millis(now.millis()).unwrap_or(now)
}
