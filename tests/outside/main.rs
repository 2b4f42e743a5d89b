//! The built program, used from outside as a script would use it.

mod cli;
mod damage;
mod forget_user;
mod manual;
mod old_games;
mod shell;
mod transcripts;
