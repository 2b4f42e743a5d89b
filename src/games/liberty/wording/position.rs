//! Where things stand: the prompt, the status, and the card of a block or a place.

use super::{blocks, piles, read_back, strengths, terms};
use crate::games::liberty::board::{Board, Stage, Weather};
use crate::games::liberty::force::{Shown, View};
use crate::games::liberty::rules::movement::{Mover, Pace};
use crate::games::liberty::rules::winter;
use crate::games::liberty::setup::{Army, BlockId, Card, Hex, Kind, Post, Terrain};
use crate::text::{capitalise, count, join, list};

pub fn prompt(board: &Board) -> String {
    let (setup, turn) = (&*board.setup, board.turn);
    match board.stage {
        Stage::Cards => format!("a card for turn {turn}"),
        Stage::Actions(army) => match board.card(army) {
            Some(Card::Supply(steps)) => {
                format!("{} to add in turn {turn}", count(steps, "step", "steps"))
            }
            Some(Card::Action(actions)) => {
                format!("{} for turn {turn}", count(actions, "action", "actions"))
            }
            None => format!("actions for turn {turn}"),
        },
        Stage::Placing(_) => "places for the blocks just drawn".into(),
        Stage::Round(_) => match board.fighting() {
            Some(battle) => {
                format!("fight or retreat in round {} at {}", battle.round, setup[battle.hex].name)
            }
            None => "fight or retreat".into(),
        },
        Stage::Regroup(_, hex) => format!("any regroup from {}", setup[hex].name),
        Stage::Winter(_) => "winter quarters".into(),
        Stage::Over { .. } => "nothing more".into(),
    }
}

/// "1775, turn 2 of 8, storms".
pub fn season(board: &Board) -> String {
    match board.stage {
        Stage::Winter(_) => format!("Winter of {}-{}", board.year(), board.year() + 1),
        Stage::Over { .. } => format!("{}, at the campaign's end", board.year()),
        _ => {
            let weather =
                board.cards.map(|_| format!(", {}", board.weather.name())).unwrap_or_default();
            format!("{}, turn {} of {}{weather}", board.year(), board.turn, board.setup.turns())
        }
    }
}

fn holdings(board: &Board) -> String {
    let (score, keys) = (board.score(), board.setup.key_towns.len());
    format!(
        "The British hold {} and {} of the {keys} key towns",
        count(score.supply, "supply point", "supply points"),
        score.towns
    )
}

pub fn outcome(board: &Board, resigned: Option<Army>) -> String {
    match (resigned, board.setup.winner(board.score())) {
        (Some(army), _) => {
            format!("The {} win: the {} resigned.", army.enemy().people(), army.people())
        }
        (None, Some(Army::British)) => {
            format!("The British win. {}, which is enough.", holdings(board))
        }
        (None, Some(Army::American)) => {
            format!("The Americans win. {}, which is too few for a draw.", holdings(board))
        }
        (None, None) => {
            format!("A draw. {}: too few to win, and too many to lose.", holdings(board))
        }
    }
}

/// "Gates 2 and 1 British block", for those of `army` in `hex`.
fn garrison(view: &View, army: Army, hex: Hex) -> String {
    let faces = view.faces(army, hex);
    let backs = view.backs(army, hex);
    let faces = faces.into_iter().map(|face| strengths(&view.board.setup, [face]));
    list(faces.chain((backs > 0).then(|| blocks(backs, army))), "and")
}

pub fn status(view: &View) -> String {
    let (board, setup) = (&view.board, &*view.board.setup);
    let mut lines = vec![format!("**{}.**", season(board))];
    if let (Some(cards), Stage::Actions(_) | Stage::Placing(_)) = (board.cards, board.stage) {
        let storm = (board.weather != Weather::Fair)
            .then(|| format!(" In this weather, {}.", board.weather.effect()));
        let first = board.first().people();
        lines.push(format!(
            "British {}, American {}; the {first} act first.{}",
            cards.british,
            cards.american,
            storm.unwrap_or_default()
        ));
    }
    for army in Army::BOTH {
        let place = |hex: Hex| match view.faces(army, hex).is_empty() {
            true => format!("{} ×{}", setup[hex].name, board.counts[hex][army]),
            false => format!("{} ({})", setup[hex].name, garrison(view, army, hex)),
        };
        let mut parts: Vec<String> =
            setup.hexes().filter(|&hex| board.holds(army, hex)).map(place).collect();
        parts.extend(piles(board, army));
        lines.push(format!(
            "**{army}:** {}.",
            if parts.is_empty() { "no blocks".into() } else { join(parts, ", ") }
        ));
    }
    if !board.prisoners.is_empty() {
        lines.push(format!("**Prisoners:** {}.", setup.names(board.prisoners.iter().copied())));
    }
    let offer = |army: Army| {
        Some(format!("The {} offer {}.", army.people(), terms(setup, board.offers[army].as_ref()?)))
    };
    lines.extend(Army::BOTH.into_iter().filter_map(offer));
    if let Some(own) = view.own.as_ref().filter(|_| !matches!(board.stage, Stage::Over { .. })) {
        if own.drawn().next().is_some() {
            lines.push(format!("**Drawn:** {}.", strengths(setup, own.drawn().map(Shown::from))));
        }
        lines.extend(read_back::instructions(setup, own, &own.instructions));
        if !own.hand.is_empty() {
            lines.push(format!("**Your hand:** {}.", join(&own.hand, ", ")));
        }
        if matches!(board.stage, Stage::Winter(_)) {
            lines.push(format!("**If you carry on:**\n{}", read_back(view, &Default::default())));
        }
    }
    join(lines, "\n")
}

pub fn block_card(view: &View, id: BlockId) -> String {
    let (board, setup) = (&view.board, &*view.board.setup);
    let label = &setup[id];
    let moves = if label.kind == Kind::Warship {
        "moves by sea".into()
    } else {
        format!("move {}", label.moves)
    };
    let mut lines = vec![format!(
        "**{}**: {} {}, {}, full strength {}, {moves}.",
        label.name, label.army, label.kind, label.rating, label.max
    )];
    let own = view.own.as_ref().and_then(|own| own.block(id));
    let shown = view.shown.iter().find(|shown| shown.id == id).zip(board.fighting());
    let laid_open = view.laid_open.iter().find(|(_, face)| face.id == id);
    let known = own.map(|block| (block.post, block.strength));
    let known = known.or(laid_open.map(|&(hex, face)| (Post::Map(hex), face.strength)));
    lines.push(match (known, shown) {
        _ if board.prisoners.contains(&id) => "A prisoner.".into(),
        (Some((Post::Map(hex), strength)), _) => {
            format!("At {}, strength {strength}.", setup[hex].name)
        }
        (Some((Post::Pile(pile), _)), _) => format!("In the {pile}."),
        (Some(_), _) => "Drawn, and waiting to be placed.".into(),
        (None, Some((shown, battle))) => {
            format!("In battle at {}, strength {}.", setup[battle.hex].name, shown.strength)
        }
        (None, None) if matches!(board.stage, Stage::Over { .. }) => "Not on the map.".into(),
        (None, None) => "Its place and strength are hidden from you.".into(),
    });
    if let Some((block, from)) = own.and_then(|block| Some((block, block.hex()?))) {
        let ways = Mover { board, block, from, others: &[] }.reach();
        for (pace, how) in
            [(Pace::March, "Can reach"), (Pace::Forced, "By forced march"), (Pace::Sea, "By sea")]
        {
            let places = setup
                .place_names(ways.iter().filter(|way| way.pace == pace).map(|way| way.to), "or");
            lines.extend((!places.is_empty()).then(|| format!("{how}: {places}.")));
        }
    }
    join(lines, "\n")
}

pub fn place_card(view: &View, hex: Hex) -> String {
    let (board, setup) = (&view.board, &*view.board.setup);
    let place = &setup[hex];
    let traits = [
        board.control(hex).map(|army| {
            format!("{army} {}, supply {}", if place.port { "port" } else { "town" }, place.supply)
        }),
        setup.key_towns.contains(&hex).then(|| "a key town".into()),
        Some(if place.wild { "wilderness" } else { "settled country" }.into()),
    ];
    let code = place.also.first().map_or("", String::as_str);
    let mut lines =
        vec![format!("**{}** ({code}): {}.", place.name, join(traits.into_iter().flatten(), ", "))];
    let present = Army::BOTH.into_iter().filter(|&army| board.holds(army, hex));
    lines.extend(present.map(|army| format!("Here: {}.", garrison(view, army, hex))));
    for (terrain, how) in [
        (Terrain::Water, "by water"),
        (Terrain::Clear, "by road"),
        (Terrain::Forest, "through forest"),
    ] {
        let next: Vec<Hex> = place
            .sides
            .iter()
            .filter(|(_, side)| *side == terrain)
            .map(|&(next, _)| next)
            .collect();
        if let Some(&first) = next.first() {
            let (how, limit) = (capitalise(how), count(setup.limit(hex, first), "block", "blocks"));
            lines.push(format!("{how}, {limit} a side: {}.", setup.place_names(next, "and")));
        }
    }
    let gamble =
        if setup.gamble.contains(&hex) { " A block of strength 1 may gamble here." } else { "" };
    lines.push(match (winter::room(setup, hex, 0), winter::room(setup, hex, 1)) {
        (_, 0) => "Nobody can winter here.".into(),
        (room, led) => format!("Winter quarters for {room}, or {led} with a leader.{gamble}"),
    });
    join(lines, "\n")
}
