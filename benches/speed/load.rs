//! The real bot, in a process of its own, under a steady stream of commands from the stand-in.
//!
//! Memory and processor time are read from `/proc`, so it needs Linux.

use std::process::Stdio;
use std::time::{Duration, Instant};

use adjutant::internals::games::Catalogue;
use anyhow::{Context, Result, ensure};
use serde_json::json;
use tokio::process::Command;
use tokio::task::JoinSet;

use crate::club::{self, MODELS};
use crate::standin::{Address, Discord, Person, Place, Sent, TOKEN};
use crate::times::{Times, milliseconds_since};

pub const STAND_IN: &str = "ADJUTANT_BENCH_STAND_IN";
const A_MINUTE: usize = 6000;
/// One command in so many plays a phase.
const PHASE_EVERY: usize = 10;

pub async fn be_the_bot(address: &str) -> Result<()> {
    let address: Address = serde_json::from_str(address)?;
    Ok(adjutant::internals::discord::run_over(
        address.client(),
        Default::default(),
        Catalogue::built_in()?,
    )
    .await?)
}

/// The game that the `nth` command goes to, and the command. Games are taken from the front to play
/// one phase each, and from the back for all else, so that every order fits its position.
fn command(nth: usize, players: &[Person], phases: usize) -> (usize, Sent) {
    let plays = nth.is_multiple_of(PHASE_EVERY);
    let game =
        if plays { nth / PHASE_EVERY } else { phases + nth * 7919 % (players.len() - phases) };
    let (player, order) = (&players[game], MODELS[game % MODELS.len()].order);
    let sent = match nth % PHASE_EVERY {
        0 => player.slash("/done", json!({})),
        1 => player.slash("/game status", json!({})),
        2 => player.slash("/game list", json!({})),
        3 => player.slash("/roll", json!({"dice": "4d6kh3"})),
        4 => player.typing("/order", json!({"text": order[..4]}), "text"),
        _ => player.slash("/order", json!({"text": order, "replace": true})),
    };
    (game, sent)
}

/// Milliseconds until a command was acknowledged, and until it was answered.
async fn follow(sent: Sent, start: Instant, wanted: Option<&str>) -> Result<[f64; 2]> {
    let is_suggestions = sent.acknowledged().await["type"] == 8;
    let acknowledged = milliseconds_since(start);
    if !is_suggestions {
        let answer = sent.answer().await.content;
        ensure!(
            wanted.is_none_or(|wanted| answer.contains(wanted)),
            "a command was refused: {answer}"
        );
    }
    Ok([acknowledged, milliseconds_since(start)])
}

pub async fn run(games: usize, minutes: usize) -> Result<()> {
    let (discord, folder) = (Discord::start().await, tempfile::tempdir()?);
    let channels: Vec<u64> = (0..games).map(|_| discord.channel(Place::Text)).collect();
    let players: Vec<Person> =
        channels.iter().map(|&channel| discord.person("Ann", channel)).collect();
    let tables: Vec<_> =
        channels.iter().zip(&players).map(|(&channel, player)| (channel, player.id)).collect();
    let database = folder.path().join("adjutant.db");
    club::fill(&database.display().to_string(), &tables).await?;
    println!("load: {games} games in {} MB", std::fs::metadata(&database)?.len() / 1_000_000);

    let mut bot = Command::new(std::env::current_exe()?)
        .env(STAND_IN, json!(discord.address()).to_string())
        .env("DISCORD_TOKEN", TOKEN)
        .env("DATABASE_URL", &database)
        .current_dir(folder.path())
        .stdout(Stdio::null())
        .kill_on_drop(true)
        .spawn()?;
    let process = bot.id().context("the bot has stopped")?;
    discord.online(true).await;

    for minute in 0..minutes {
        let (mut in_hand, mut played) = (JoinSet::new(), Vec::new());
        let (mut ticks, cpu) =
            (tokio::time::interval(Duration::from_secs(60) / A_MINUTE as u32), cpu_ms(process)?);
        for nth in minute * A_MINUTE..(minute + 1) * A_MINUTE {
            // From when it was due, so that a stall in sending counts against the bot and not for
            // it.
            let start = ticks.tick().await.into_std();
            let (game, sent) = command(nth, &players, minutes * A_MINUTE / PHASE_EVERY);
            let wanted = match nth % PHASE_EVERY {
                0 => Some("Sent"),
                1..=4 => None,
                _ => Some("Not sent yet"),
            };
            played.extend((wanted == Some("Sent")).then_some(channels[game]));
            in_hand.spawn(follow(sent, start, wanted));
        }
        let [mut acknowledged, mut answered] = <[Times; 2]>::default();
        for times in in_hand.join_all().await {
            let [first, last] = times?;
            acknowledged.add(first);
            answered.add(last);
        }
        for &channel in &played {
            discord.post(channel, 0, |_| true).await;
        }
        println!(
            "  minute {}: {} commands, {} phases reported",
            minute + 1,
            answered.len(),
            played.len()
        );
        println!(
            "    acknowledged: {}\n    answered: {}",
            acknowledged.spread(),
            answered.spread()
        );
        let cpu = (cpu_ms(process)? - cpu) / A_MINUTE as f64;
        let [now, peak] = [megabytes(process, "VmRSS:")?, megabytes(process, "VmHWM:")?];
        println!("    {cpu:.1} ms of processor a command; {now} MB resident, {peak} MB at most");
    }
    Ok(bot.kill().await?)
}

fn megabytes(process: u32, field: &str) -> Result<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let line =
        status.lines().find_map(|line| line.strip_prefix(field)).context("no memory figure")?;
    Ok(line.trim_end_matches("kB").trim().parse::<u64>()? * 1024 / 1_000_000)
}

/// User and system time, which Linux counts in hundredths of a second.
fn cpu_ms(process: u32) -> Result<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat"))?;
    let fields = stat.rsplit(')').next().context("no processor time")?.split_whitespace();
    Ok(fields.skip(11).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? * 10.0)
}
