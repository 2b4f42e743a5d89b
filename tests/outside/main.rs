//! The built program, used from outside as a script would use it.

mod cli;
mod damage;
mod old_games;
mod shell;
