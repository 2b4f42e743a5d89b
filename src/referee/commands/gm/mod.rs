//! `/gm`: the powers of a game's GM. Each use is announced in the channel and entered in the log.

pub mod channel;
pub mod clock;
pub mod position;
pub mod rulings;
pub mod seats;
