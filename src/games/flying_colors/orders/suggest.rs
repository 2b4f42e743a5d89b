//! Orders to offer: for autocomplete, for `/help` and on the buttons.

use super::parse::split;
use super::who::Muster;
use super::{Act, DIVISIONS, Item, Signal, Who, parse};
use crate::engine::{Shortcut, Suggestion, words};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::helm::{Helm, Step};
use crate::games::flying_colors::hex::{Direction, Hand};
use crate::games::flying_colors::names::fold;
use crate::games::flying_colors::ship::{FleetId, Ship};
use crate::games::flying_colors::team::Officer;
use crate::games::flying_colors::turn::round::Round;

/// Signals for the whole fleet, most useful first: the words, and what they mean.
const SIGNALS: &[(&str, &str)] = &[
    ("engage 3", "Close to range 3 and fight"),
    ("full sail until contact", "Make haste, and shorten sail for battle"),
    ("starboard together", "Each turns right now"),
    ("port together", "Each turns left now"),
    ("tack together", "Each turns through the wind now"),
    ("line", "Follow the ship ahead"),
    ("attack their rear at 2", "Fall on that third, and keep clear of the rest"),
    ("break the line", "Pass through, raking, and fight from the far side"),
    ("parallel 3", "Form line abreast of theirs, at range 3"),
    ("fire hull within 4", "Aim low, to make her strike"),
    ("fire rigging within 6", "Aim high, to slow her"),
    ("engage 1, grapple at will", "Lay alongside and board"),
    ("keep away 6", "Stay that far off"),
    ("withdraw", "Break off"),
    ("starboard in succession", "Each turns right where the leader did"),
    ("port in succession", "Each turns left where the leader did"),
    ("tack in succession", "Each tacks where the leader did"),
    ("full sail", "Faster, but weaker in a fight"),
    ("plain sail", "Fighting sail"),
    ("hold fire", "Do not fire unless told to"),
    ("fire at will", "Fire with the usual aim"),
    ("move second", "If the initiative is won"),
    ("move first", "If the initiative is won"),
];
const MORE_SIGNALS: &[(&str, &str)] = &[
    ("until contact", "Let turns run on, if the enemy agrees"),
    ("engage 5", "Fight at long range"),
    ("attack their van at 2", "Fall on that third, and keep clear of the rest"),
    ("attack their centre at 2", "Fall on that third, and keep clear of the rest"),
    ("rake", "Cross the stern or bow of any enemy"),
    ("weather gauge", "Work to windward of the enemy, and hold there"),
    ("short sail", "Slow, but harder to hit aloft"),
    ("grapple at will", "Board a weaker ship alongside"),
    ("no grappling", "Never board unless told to"),
    ("target any", "Take the best shot"),
    ("belay", "Forget this turn's ship order"),
    ("concede", "Give up this battle of the campaign"),
    ("next", "Move this command next"),
    ("one ship", "Move one ship, and ask again"),
    ("ask", "Stop for her orders when she is out of command"),
    ("no asking", "Let her follow her signals when out of command"),
];

const ENTRY: &str = "Choose the hex that the column comes on by";
const AS_TYPED: &str = "As typed";

type Phrase = (String, &'static str);

impl Helm {
    /// What she could open her move with.
    pub fn choices(self) -> Vec<Act> {
        let wears = Hand::BOTH
            .into_iter()
            .filter(|&hand| self.after(Step::Wear(hand)).is_ok())
            .map(Act::Wear);
        let straight = self.follow(&[]).steps.len() as u8;
        let ahead = (straight > 0).then_some(Act::Ahead(straight));
        let back = self.after(Step::Back).is_ok().then_some(Act::Back(1));
        ahead
            .into_iter()
            .chain(wears)
            .chain(self.tack_hand().map(|_| Act::Tack))
            .chain(back)
            .collect()
    }
}

pub fn suggest(board: &Board, officer: &Officer, typed: &str) -> Vec<Suggestion> {
    let mut offers = completions(board, officer, typed);
    if board.fighting(officer.fleet).any(|ship| ship.anchored) {
        offers.iter_mut().for_each(|offer| weigh_first(board, officer.fleet, offer));
    }
    offers
}

/// Ships at anchor take no course until they weigh.
fn weigh_first(board: &Board, fleet: FleetId, offer: &mut Suggestion) {
    let Ok(order) = parse(board, fleet, &offer.order) else { return };
    let is_course = matches!(order.items.first(), Some(Item::Signal(Signal::Course(_))));
    let lie = order.who.ships.iter().all(|&ship| board[ship].anchored);
    if is_course && lie && offer.meaning != AS_TYPED {
        offer.order = offer.order.replacen(": ", ": weigh, ", 1);
        offer.meaning = format!("Weigh anchor. {}", offer.meaning);
    }
}

fn completions(board: &Board, officer: &Officer, typed: &str) -> Vec<Suggestion> {
    let fleet = officer.fleet;
    let words = words::split(typed);
    let muster = Muster { board, fleet };
    let (names, rest) = split(muster, &words);
    // With no colon yet, the last word may be the start of an order rather than the end of a name.
    let (who, rest) = match (muster.who(names), names.split_last()) {
        _ if words.is_empty() => return tour(board, officer),
        (Ok(who), _) => (who, rest),
        (Err(_), Some((_, first))) if rest.is_empty() => match muster.who(first) {
            Ok(who) if !first.is_empty() => (who, &words[first.len()..names.len()]),
            _ => return by_name(board, fleet, typed, names),
        },
        (Err(_), _) => return by_name(board, fleet, typed, names),
    };
    let (done, partial) = words::around_last_comma(rest);
    let whole = parse(board, fleet, typed).ok().map(|it| Suggestion::new(it, AS_TYPED));
    let lead = format!("{}: {done}", who.label);
    let fitting =
        phrases(board, fleet, &who).into_iter().filter(|(phrase, _)| fits(phrase, &partial));
    let mut offers: Vec<Suggestion> =
        fitting.map(|phrase| offer(lead.trim_end(), phrase)).collect();
    if let Some(whole) = whole {
        let known = offers.iter().position(|offer| offer.order == whole.order);
        let first = known.map_or(whole, |place| offers.remove(place));
        offers.insert(0, first);
    }
    offers
}

fn fits(phrase: &str, partial: &str) -> bool {
    let phrase = phrase.to_lowercase();
    phrase.starts_with(partial) || phrase.replace("their ", "").starts_with(partial)
}

fn offer(lead: &str, (phrase, meaning): Phrase) -> Suggestion {
    Suggestion { order: format!("{lead} {phrase}"), meaning: meaning.to_owned() }
}

/// With nothing typed: the main signals, with a few ship orders to show how they are spelt.
fn tour(board: &Board, &Officer { fleet, seat, .. }: &Officer) -> Vec<Suggestion> {
    let signal =
        |&(phrase, meaning): &(&str, &'static str)| offer("all:", (phrase.to_owned(), meaning));
    let own = board.fighting(fleet).filter(|ship| !ship.moved && board.is_under(ship.id, seat));
    let nearest = own.min_by_key(|ship| board.enemy_distance(fleet, ship.berth));
    let for_one = nearest.into_iter().flat_map(|ship| {
        let lead = format!("{}:", fold(&ship.name));
        let attacks = attacks(board, ship);
        let boarding = attacks.iter().find(|(phrase, _)| phrase.starts_with("grapple")).cloned();
        let examples = attacks
            .into_iter()
            .take(1)
            .chain(boarding)
            .chain(moves(board, ship).into_iter().skip(1).take(2));
        examples.map(move |phrase| offer(&lead, phrase))
    });
    let division =
        offer("rear:", ("engage 5".to_owned(), "The van, centre and rear are thirds of the line"));
    let (main, rest) =
        SIGNALS.split_at(if board.gap() > board.tables.plotted.contact { 4 } else { 1 });
    let entry = board.entry_to_choose(fleet);
    let entry = entry.map(|it| offer("all:", (format!("enter {}", it.through), ENTRY)));
    entry
        .into_iter()
        .chain(main.iter().map(signal))
        .chain(for_one)
        .chain([division])
        .chain(rest.iter().map(signal))
        .collect()
}

/// The start of a name, or of an order for all.
fn by_name(board: &Board, fleet: FleetId, typed: &str, names: &[String]) -> Vec<Suggestion> {
    let last = names
        .iter()
        .rposition(|word| ["+", "and", "to"].contains(&word.as_str()))
        .map_or(0, |joint| joint + 1);
    let (before, partial) = (names[..last].join(" "), names[last..].join(" "));
    let admirals = board.by_seniority(fleet).into_iter().map(|admiral| fold(&admiral.name));
    let everyone = ["all"].into_iter().chain(DIVISIONS).map(str::to_owned).chain(admirals);
    let labels = everyone
        .chain(board.manned(fleet).map(|ship| fold(&ship.name)))
        .filter(|it| it.starts_with(&partial));
    let leads: Vec<String> =
        labels.map(|label| format!("{before} {label}:").trim_start().to_owned()).collect();
    let for_all = phrases(board, fleet, &Who::all(board, fleet))
        .into_iter()
        .filter(|(it, _)| fits(it, &fold(typed)));
    let named = SIGNALS.iter().flat_map(|&(it, meaning)| {
        leads.iter().map(move |lead| offer(lead, (it.to_owned(), meaning)))
    });
    for_all.map(|phrase| offer("all:", phrase)).chain(named).collect()
}

fn phrases(board: &Board, fleet: FleetId, who: &Who) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    let Some(first) = who.ships.first().map(|&ship| &board[ship]) else { return phrases };
    if who.single {
        phrases.extend(attacks(board, first));
        phrases.extend(moves(board, first));
    }
    let for_several = |phrase: &str| {
        phrase.contains("together") || phrase.contains("succession") || phrase.starts_with("move")
    };
    let signals = SIGNALS
        .iter()
        .chain(MORE_SIGNALS)
        .filter(|(phrase, _)| !(who.single && for_several(phrase)));
    phrases.extend(signals.map(|&(phrase, meaning)| (phrase.to_owned(), meaning)));
    phrases.extend(Direction::ALL.map(|heading| (format!("heading {heading}"), "Steer that way")));
    let team = board.officers_of(fleet).filter(|officer| !board.is_under(first.id, officer.seat));
    phrases.extend(
        team.map(|officer| {
            (format!("give to {}", fold(&officer.post)), "Hand over to a team-mate")
        }),
    );
    if let Some(admiral) = who.admiral.map(|admiral| &board[admiral]) {
        phrases.push(("group".to_owned(), "Lead the ships within his Range"));
        phrases.push(("formation".to_owned(), "Lead the ships on his heading"));
        let flagship = board[admiral.aboard].berth;
        let near = board
            .fighting(fleet)
            .filter(|ship| ship.berth.distance(flagship) <= board.tables.command.shift_flag_within);
        phrases
            .extend(near.map(|ship| (format!("shift to {}", fold(&ship.name)), "Move the flag")));
    }
    phrases.extend(
        by_distance(board, first)
            .map(|it| (format!("target {}", fold(&it.name)), "Prefer her when she bears")),
    );
    let entries = board.entry_to_choose(fleet).into_iter().flat_map(|it| it.usable(board));
    phrases.extend(entries.map(|hex| (format!("enter {hex}"), ENTRY)));
    phrases.extend(tactics(board, who, first));
    if who.single {
        let ends = Helm::of(board, first).moves().into_iter().map(|it| it.end.bow);
        let mut ends: Vec<_> = ends.filter(|&hex| board.terms.sheets.contains(hex)).collect();
        ends.sort();
        ends.dedup();
        phrases
            .extend(ends.into_iter().map(|hex| (format!("to {hex}"), "The captain finds the way")));
        phrases.extend(
            [
                ("cut free", "Leave the melee"),
                ("anchor", "After her move"),
                ("weigh", "Get under way"),
            ]
            .map(|(a, b)| (a.to_owned(), b)),
        );
    }
    phrases
}

/// The tactics that name a ship, each for those nearest to `ship` first.
fn tactics(board: &Board, who: &Who, ship: &Ship) -> Vec<Phrase> {
    let enemies =
        Vec::from_iter(by_distance(board, ship).filter(|it| it.is_fighting() && !it.is_battery()));
    let mut friends = Vec::from_iter(board.manned(ship.holder()).filter(|it| who.ships != [it.id]));
    friends.sort_by_key(|it| (!it.is_crippled(), it.berth.distance(ship.berth)));
    let mut phrases = Vec::new();
    for (words, ships, meaning) in [
        ("rake", &enemies, "Cross her stern or bow"),
        ("double", &enemies, "Put a ship on each side of her"),
        ("break the line at", &enemies, "Pass through astern of her"),
        ("cover", &friends, "Stand between her and the enemy"),
    ] {
        phrases.extend(ships.iter().map(|it| (format!("{words} {}", fold(&it.name)), meaning)));
    }
    phrases
}

pub fn by_distance<'a>(board: &'a Board, ship: &Ship) -> impl Iterator<Item = &'a Ship> {
    let mut enemies: Vec<&Ship> =
        board.on_map().filter(|enemy| enemy.holder() != ship.holder()).collect();
    enemies.sort_by_key(|enemy| enemy.berth.distance(ship.berth));
    enemies.into_iter()
}

fn attacks(board: &Board, ship: &Ship) -> Vec<Phrase> {
    let within = |range| {
        by_distance(board, ship)
            .filter(move |it| it.berth.distance(ship.berth) <= range)
            .map(|it| fold(&it.name))
    };
    let fire = |name: String| {
        [
            (format!("fire {name} hull"), "At her best moment"),
            (format!("fire {name} rigging"), "At her best moment"),
        ]
    };
    let grapples =
        within(4).take(2).map(|name| (format!("grapple {name}"), "Lay alongside and board"));
    within(board.tables.plotted.contact).take(3).flat_map(fire).chain(grapples).collect()
}

fn moves(board: &Board, ship: &Ship) -> Vec<Phrase> {
    let phrase = |act: Act| match act {
        Act::Wear(_) => (act.to_string(), "Turn now; spare MP go ahead"),
        Act::Tack => (act.to_string(), "Turn through the wind, on a roll"),
        Act::Back(_) => (act.to_string(), "Spend 1 MP standing still"),
        _ => (act.to_string(), "Hold her course this turn"),
    };
    let later = Hand::BOTH.map(|hand| (format!("ahead 1, {hand}"), "Steps are taken in order"));
    let oars =
        ["row, ahead 1", "row, starboard", "row, port"].into_iter().filter(|_| ship.has_oars());
    let oars = oars.map(|steps| (steps.to_owned(), "Under oars, whatever the wind"));
    Helm::of(board, ship).choices().into_iter().map(phrase).chain(later).chain(oars).collect()
}

/// For an `officer`, only the signals that he can make.
pub fn shortcuts(board: &Board, officer: Option<&Officer>) -> Vec<Shortcut> {
    if board.ending.is_some() {
        return Vec::new();
    }
    let can_make = |officer: &Officer, orders: &str| {
        let order = parse(board, officer.fleet, orders)
            .ok()
            .and_then(|it| it.within_charge(board, officer.seat).ok());
        order.is_some_and(|order| super::check(board, &super::Plan::default(), &order).is_ok())
    };
    let officers = || board.officers.iter().filter(|&it| officer.is_none_or(|own| own == it));
    let is_usable = |shortcut: &Shortcut| {
        officers().any(|it| can_make(it, words::strip_done(&shortcut.orders).0))
    };
    let run_on =
        Shortcut { main: true, ..Shortcut::new("Run on until contact", "until contact done") };
    let send_one = Shortcut::new("Send one", "one ship done");
    let is_due = |round: &Round| {
        round.due.ships.len() > 1 && officers().any(|it| it.fleet == round.due.fleet)
    };
    let buttons = [
        (board.gap() > board.tables.plotted.contact, run_on),
        (board.round.as_ref().is_some_and(is_due), send_one),
    ];
    let offered = buttons.into_iter().filter_map(|(offered, button)| offered.then_some(button));
    offered.filter(is_usable).collect()
}
