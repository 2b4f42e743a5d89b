//! What is said and shown of a league. All of it is public.

use super::knockout::Bracket;
use super::table::{self, Line};
use crate::figures::{Standings, StandingsRow, draw_standings};
use crate::referee::isolation::contained;
use crate::referee::message::{Button, Message};
use crate::referee::play::clock;
use crate::referee::play::standings::{self, Placed};
use crate::referee::posts::mentions;
use crate::store::{Fixture, Format, League, Season, UserId, Verdict};
use crate::text::{UserText, capitalise, count, join, list, shorten};

pub fn title(league: &League) -> String {
    format!("**{}**", UserText::new(&league.title))
}

pub fn format_name(format: Format) -> &'static str {
    match format {
        Format::RoundRobin => "round robin",
        Format::Knockout => "knockout",
        Format::Ladder => "ladder",
    }
}

pub fn join_button() -> Button {
    Button::new("Join the league", "/league join").primary()
}

/// The ways to follow a league, or before its start to enter it.
pub fn buttons(league: &League) -> Vec<Button> {
    let follow = [Button::new("Table", "/league table"), Button::new("My games", "/league games")];
    let challenge = Button::new("Challenge", "/league challenge").primary();
    match (league.season, league.format) {
        (Season::Entries, _) => vec![join_button(), Button::new("Start it", "/league start")],
        (Season::Playing, Format::Ladder) => [challenge].into_iter().chain(follow).collect(),
        _ => follow.into(),
    }
}

/// What those who enter should know.
pub fn terms(league: &League) -> String {
    let scenarios = league.scenarios.iter().map(|it| match it.options.as_str() {
        "" => UserText::new(&it.title),
        options => UserText::new(format!("{} ({})", it.title, options.replace(',', ", "))),
    });
    let pace = league.clock.as_ref().map_or("There are no deadlines".into(), clock::pace);
    let (title, format, by) =
        (title(league), format_name(league.format), league.organiser.mention());
    format!("{title}: a {format} of {}, run by {by}. {pace}.", list(scenarios, "and"))
}

fn who(league: &League, entrant: usize) -> String {
    league.entrants[entrant].user.mention()
}

/// "round 2", "semi-final" or "challenge".
pub fn round_name(league: &League, round: usize) -> String {
    match league.format {
        Format::Ladder => "challenge".into(),
        Format::Knockout => match Bracket::of(league).rounds.saturating_sub(round) {
            1 => "final".into(),
            2 => "semi-final".into(),
            3 => "quarter-final".into(),
            _ => format!("round {}", round + 1),
        },
        Format::RoundRobin => format!("round {}", round + 1),
    }
}

/// "@ann (British) v @ben (French) at Sadras".
pub fn pairing(league: &League, fixture: &Fixture) -> String {
    let scenario = &league.scenarios[fixture.scenario];
    let [a, b] = [0, 1].map(|side| {
        format!("{} ({})", who(league, fixture.players[side]), UserText::new(&scenario.sides[side]))
    });
    format!("{a} v {b}, {}", UserText::new(&scenario.title))
}

/// "@ann beats @ben."
pub fn verdict(league: &League, fixture: &Fixture, verdict: Verdict) -> String {
    let first = verdict.winner().unwrap_or(0);
    let [a, b] = [first, 1 - first].map(|side| who(league, fixture.players[side]));
    match verdict {
        Verdict::Win(_) => format!("{a} beats {b}."),
        Verdict::Draw => format!("{a} and {b} draw."),
        Verdict::Forfeit([true, true]) => format!("{a} and {b} both forfeit."),
        Verdict::Forfeit(_) => format!("{a} beats {b} by forfeit."),
        Verdict::NoResult => format!("{a} v {b} is struck out."),
    }
}

/// One game, and how it stands.
pub fn fixture_line(league: &League, nth: usize) -> String {
    let fixture = &league.fixtures[nth];
    let thread = fixture.game.as_ref().map(|(_, thread)| thread.mention());
    let state = match (fixture.verdict, thread) {
        (Some(result), _) => verdict(league, fixture, result),
        (None, Some(thread)) => format!("{}, in {thread}", pairing(league, fixture)),
        (None, None) if fixture.is_called => format!("{}, being opened", pairing(league, fixture)),
        (None, None) => format!("{}, to come", pairing(league, fixture)),
    };
    format!("Game {}, {}: {state}", nth + 1, round_name(league, fixture.round))
}

/// Asks for what keeps a game's thread from being opened to be mended.
pub fn held_up(league: &League, nth: usize, remedy: &str) -> Option<Message> {
    let players = league.fixtures.get(nth)?.players.map(|it| league.entrants[it].user.clone());
    let mut told = Vec::from(players);
    told.retain(|user| *user != league.organiser);
    told.insert(0, league.organiser.clone());
    let (who, title) = (mentions(&told), title(league));
    let text = format!("⚠ {who}: {title} is held up at game {}. {remedy}", nth + 1);
    Some(Message::new(text).pinging(told).with_buttons([Button::new("Try again", "/game retry")]))
}

/// As Discord allows one.
pub fn thread_name(league: &League, nth: usize) -> String {
    let [a, b] = league.fixtures[nth].players.map(|it| shorten(&league.entrants[it].name, 20));
    let name = format!("{a} v {b} · {}, game {}", shorten(&league.title, 40), nth + 1);
    name.replace(char::is_control, " ")
}

/// "12 of 28 games played".
fn progress(league: &League) -> String {
    let counting = || league.fixtures.iter().filter(|fixture| fixture.counts());
    let played = counting().filter(|fixture| fixture.verdict.is_some()).count();
    match (league.season, league.format) {
        (Season::Entries, _) => "taking entries".into(),
        (Season::Playing, Format::RoundRobin) => {
            format!("{played} of {} decided", count(counting().count(), "game", "games"))
        }
        (Season::Playing, _) => format!("{} decided", count(played, "game", "games")),
        _ => format!("final table, after {}", count(played, "game", "games")),
    }
}

/// The standings in a line, and the table as a picture.
pub fn table(league: &League) -> Message {
    let (lines, by_points) = (table::of(league), league.format == Format::RoundRobin);
    let placed = |(place, line): &(usize, Line)| Placed {
        place: *place,
        who: who(league, line.entrant),
        points: by_points.then(|| line.record.points()),
    };
    let placed: Vec<_> = lines.iter().map(placed).collect();
    let standings = standings::line(&placed, league.is_over());
    let text = format!("{}, {}.\n{standings}", title(league), progress(league));
    let picture = contained(|| draw_standings(&figure(league, &lines)).ok()).flatten();
    Message::new(text).with_files(picture)
}

fn figure(league: &League, lines: &[(usize, Line)]) -> Standings {
    let (columns, notes) = match league.format {
        Format::RoundRobin => (
            vec!["P", "W", "D", "L", "Pts", "TB"],
            vec![
                "Win 2, draw 1. Ties: head to head, then TB,",
                "which weighs each result by the opponent's points.",
            ],
        ),
        Format::Knockout => (vec!["P", "W", "D", "L"], vec!["In order of how far each has come."]),
        Format::Ladder => {
            (vec!["P", "W", "D", "L"], vec!["Beat somebody above you to take their rung."])
        }
    };
    let row = |(place, line): &(usize, Line)| {
        let it = line.record;
        let figures = [it.played(), it.won, it.drawn, it.lost, it.points(), line.tie_break];
        StandingsRow {
            place: *place,
            name: league.entrants[line.entrant].name.clone(),
            figures: figures.into_iter().take(columns.len()).collect(),
            is_winner: league.is_over() && *place == 1,
            is_out: line.is_out,
        }
    };
    Standings {
        title: league.title.clone(),
        subtitle: format!("{} · {}", capitalise(format_name(league.format)), progress(league)),
        deciding: columns.iter().position(|column| *column == "Pts"),
        rows: lines.iter().map(row).collect(),
        columns,
        notes,
    }
}

/// Who sits out a knockout's first round, to follow a sentence.
pub fn byes(league: &League) -> String {
    let reached = (league.format == Format::Knockout).then(|| Bracket::of(league).reached);
    let through = reached.into_iter().flatten().enumerate().filter(|(_, rounds)| *rounds > 0);
    match list(through.map(|(entrant, _)| who(league, entrant)), "and") {
        nobody if nobody.is_empty() => nobody,
        seeds => format!(" A bye goes to {seeds}."),
    }
}

/// For somebody who looks for a game in the league's own channel.
pub fn signpost(league: &League, user: &UserId) -> Message {
    let own = league.place_of(user);
    let is_theirs =
        |it: &&Fixture| it.is_in_play() && own.is_some_and(|own| it.players.contains(&own));
    let game = league.fixtures.iter().find(is_theirs).and_then(|fixture| fixture.game.as_ref());
    let way = match (game, own) {
        (Some((_, thread)), _) => format!("Yours is in {}.", thread.mention()),
        (None, Some(_)) => "You will be pinged when your next one opens.".into(),
        (None, None) => "`/league join` enters you.".into(),
    };
    let text = format!("{} is run from here, and each game has a thread. {way}", title(league));
    Message::new(text).with_buttons(buttons(league))
}

/// Who has entered so far.
pub fn entrants(league: &League) -> String {
    match join(league.entrants.iter().map(|entrant| entrant.user.mention()), " ") {
        nobody if nobody.is_empty() => "Nobody has joined yet.".into(),
        all => format!("{}: {all}", count(league.entrants.len(), "player", "players")),
    }
}
