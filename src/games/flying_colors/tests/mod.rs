//! The rules and the orders, played. Each test gives its dice in the order in which they are rolled.

mod boarding;
mod damage;
mod ending;
mod examples;
mod fire;
mod mending;
mod probe;
mod random_play;
mod sadras;
mod sailing;
mod sequence;
mod sight;
mod sketch;
