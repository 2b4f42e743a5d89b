//! The dice of one game. `docs/players/dice-stream.md` specifies the way from seed to die; it
//! must never change.

use std::collections::VecDeque;
use std::fmt::{self, Display};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::SeedableRng;
use sha2::{Digest, Sha256};

/// The secret from which a game's dice are drawn. Its hash is posted at the start and the seed
/// itself at the end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed([u8; 32]);

impl Seed {
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// The seed of the `nth` game of a repeatable run, such as `--seed 7`.
    pub fn numbered(run: u64, nth: u64) -> Self {
        Self(
            Sha256::new()
                .chain_update(run.to_le_bytes())
                .chain_update(nth.to_le_bytes())
                .finalize()
                .into(),
        )
    }

    /// Another seed for this purpose, from which nothing can be learnt of this one or its dice.
    pub fn derived(&self, purpose: &str) -> Self {
        Self(Sha256::new().chain_update(self.0).chain_update(purpose).finalize().into())
    }

    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// Reads what [`Self::reveal`] wrote.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits: Vec<u32> = text.chars().map(|c| c.to_digit(16)).collect::<Option<_>>()?;
        let (pairs, []) = digits.as_chunks() else { return None };
        let bytes: Vec<u8> = pairs.iter().map(|[high, low]| (high * 16 + low) as u8).collect();
        bytes.try_into().ok().map(Self)
    }

    pub fn bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// The secret itself, in hex.
    pub fn reveal(&self) -> String {
        hex(&self.0)
    }

    /// SHA-256 of the seed's 32 bytes, in hex.
    pub fn hash(&self) -> String {
        hex(&Sha256::digest(self.0))
    }

    /// Draw number `index` of this seed, from 0 to `sides - 1`.
    pub fn draw(&self, index: u64, sides: u32) -> u32 {
        let sides = u64::from(sides.max(1));
        // Words past the last whole multiple of `sides` would favour the low faces.
        let fair = (1 << 32) / sides * sides;
        let mut words = ChaCha20Rng::from_seed(self.0);
        words.set_stream(index);
        loop {
            let word = u64::from(words.next_u32());
            if word < fair {
                return (word % sides) as u32;
            }
        }
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(secret)")
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// One draw, as the log keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draw {
    pub index: u64,
    pub sides: u32,
    /// From 0 to `sides - 1`, whatever the die's faces read.
    pub result: u32,
    pub purpose: String,
    /// Only of a die that is rolled in the open, since luck is shown to all during play.
    pub stake: Option<Stake>,
}

/// The side whose luck a die counts toward, and the result that it wants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stake {
    /// A side's id.
    pub side: String,
    pub hope: Hope,
}

/// The way that a side wants a die to fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hope {
    High,
    Low,
}

/// A stream of dice from a seed. It remembers each draw until the caller has stored it.
#[derive(Debug)]
pub struct Dice {
    seed: Seed,
    next: u64,
    loaded: VecDeque<u32>,
    draws: Vec<Draw>,
    stake: Option<Stake>,
    /// Takes the stream's place in dice that are only thought with.
    scratch: Option<Xoshiro256PlusPlus>,
}

impl Dice {
    /// `next` is the number of draws that the game has already made.
    pub fn new(seed: Seed, next: u64) -> Self {
        Self { seed, next, loaded: VecDeque::new(), draws: Vec::new(), stake: None, scratch: None }
    }

    /// Quick dice for a bot or a forecast to play forward with. They remember nothing.
    pub fn scratch(seed: u64) -> Self {
        let scratch = Some(Xoshiro256PlusPlus::seed_from_u64(seed));
        Self { scratch, ..Self::new(Seed([0; 32]), 0) }
    }

    /// Whether they are only thought with, so that nobody will read what they bring.
    pub fn is_scratch(&self) -> bool {
        self.scratch.is_some()
    }

    /// Dice that give these results first, each counted from 0.
    #[cfg(test)]
    pub fn loaded(results: impl IntoIterator<Item = u32>) -> Self {
        Self { loaded: results.into_iter().collect(), ..Self::new(Seed::numbered(0, 0), 0) }
    }

    /// From 0 to `sides - 1`.
    pub fn draw(&mut self, sides: u32, purpose: impl Display) -> u32 {
        if let Some(scratch) = &mut self.scratch {
            return scratch.random_range(0..sides.max(1));
        }
        let index = self.next;
        let result = self.loaded.pop_front().unwrap_or_else(|| self.seed.draw(index, sides));
        self.next += 1;
        self.draws.push(Draw {
            index,
            sides,
            result,
            purpose: purpose.to_string(),
            stake: self.stake.take(),
        });
        result
    }

    /// Counts the next draw, which all will see, towards a side's luck:
    /// `dice.of("red", Hope::Low).d10("rally")`.
    pub fn of(&mut self, side: impl Display, hope: Hope) -> &mut Self {
        self.stake = (!self.is_scratch()).then(|| Stake { side: side.to_string(), hope });
        self
    }

    /// A ten-sided die read 0-9.
    pub fn d10(&mut self, purpose: impl Display) -> u8 {
        self.draw(10, purpose) as u8
    }

    /// How many draws [`Self::take_draws`] would give.
    pub fn drawn(&self) -> usize {
        self.draws.len()
    }

    /// The draws made since the last call.
    pub fn take_draws(&mut self) -> Vec<Draw> {
        std::mem::take(&mut self.draws)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// RFC 8439, A.1: with a zero key the keystream opens `76 b8 e0 ad`.
    #[test]
    fn a_draw_is_the_first_keystream_word_modulo_the_sides() {
        assert_eq!(Seed([0; 32]).draw(0, 1000), 0xade0_b876_u32 % 1000);
    }

    /// RFC 8439, A.1, vector 5: a nonce that ends in the byte 2 opens `c2 c6 4d 37`.
    #[test]
    fn the_index_is_the_nonce() {
        assert_eq!(Seed([0; 32]).draw(2 << 56, 1000), 0x374d_c6c2_u32 % 1000);
    }

    #[test]
    fn the_hash_is_sha_256_of_the_bytes() {
        assert_eq!(
            Seed([0; 32]).hash(),
            "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
        );
    }

    #[test]
    fn dice_resume_where_they_stopped() {
        let seed = Seed::numbered(1, 1);
        let mut whole = Dice::new(seed, 0);
        let mut resumed = Dice::new(seed, 3);
        for _ in 0..8 {
            whole.d10("test");
        }
        for _ in 3..8 {
            resumed.d10("test");
        }
        assert_eq!(whole.take_draws()[3..], resumed.take_draws());
    }
}
