//! What a draft will do, and what it leaves undone.

use super::odds::Prospect;
use super::{blocks, strengths, terms, verb};
use crate::games::liberty::board::{Battle, Board, Stage, Weather};
use crate::games::liberty::force::{Block, Conduct, Force, Instructions, Shown, Stance, View};
use crate::games::liberty::orders::{Parley, Plan};
use crate::games::liberty::rules::movement::Pace;
use crate::games::liberty::rules::winter::{self, Fate};
use crate::games::liberty::rules::{PERISHES_ON, STRAGGLES_ON, combat, supply};
use crate::games::liberty::setup::{Army, BlockId, Card, Post, Setup};
use crate::text::{count, join, list};

const END_THE_ASKING: &str = "You are asked because of `ask`. `all: fight on` ends that for these \
                              blocks, or between battles for all.";

pub fn read_back(view: &View, plan: &Plan) -> String {
    let (board, setup) = (&view.board, &*view.board.setup);
    let Some(force) = &view.own else { return "You have no seat in this game.".into() };
    let mut lines = match board.stage {
        _ if !board.asks(force.army) => Vec::new(),
        Stage::Cards => card(force, plan),
        Stage::Actions(_) => actions(board, force, plan),
        Stage::Placing(_) => placing(board, force, plan),
        Stage::Round(_) => round(view, force, plan),
        Stage::Regroup(_, hex) => {
            vec![format!("Blocks that are not told to regroup stay at {}.", setup[hex].name)]
        }
        Stage::Winter(_) => quarters(board, force, plan),
        Stage::Over { .. } => Vec::new(),
    };
    if let Some(changed) = &plan.instructions {
        lines.push(
            instructions(setup, force, changed)
                .unwrap_or_else(|| "**In battle:** every block fights.".into()),
        );
    }
    match (&plan.parley, &board.offers[force.army.enemy()]) {
        (Some(Parley::Terms(own)), Some(theirs)) if own == theirs => {
            lines.push(format!("You accept {}.", terms(setup, own)))
        }
        (Some(Parley::Terms(own)), _) => lines.push(format!("You offer {}.", terms(setup, own))),
        (Some(Parley::Decline), _) => lines.push("You decline the exchange.".into()),
        (None, Some(theirs)) => {
            lines.push(format!("You are offered {}: `accept` or `decline`.", terms(setup, theirs)))
        }
        (None, None) => {}
    }
    if lines.is_empty() { "Your standing orders are unchanged.".into() } else { join(lines, "\n") }
}

/// Gathers the blocks of which the same thing is said, in the order that it is first said.
fn gathered<T: PartialEq>(said: impl IntoIterator<Item = (BlockId, T)>) -> Vec<(Vec<BlockId>, T)> {
    let mut groups: Vec<(Vec<BlockId>, T)> = Vec::new();
    for (id, what) in said {
        match groups.iter_mut().find(|(_, known)| *known == what) {
            Some((ids, _)) => ids.push(id),
            None => groups.push((vec![id], what)),
        }
    }
    groups
}

fn instructions_under<'a>(force: &'a Force, plan: &'a Plan) -> &'a Instructions {
    plan.instructions.as_ref().unwrap_or(&force.instructions)
}

fn card(force: &Force, plan: &Plan) -> Vec<String> {
    let playing = match (plan.card, force.hand.first()) {
        (Some(card), _) => format!("You play **{card}**."),
        (None, Some(lowest)) => format!("With no card chosen you play your lowest, **{lowest}**."),
        (None, None) => return Vec::new(),
    };
    vec![format!("{playing} Your hand: {}.", join(&force.hand, ", "))]
}

fn steps(board: &Board, force: &Force, plan: &Plan) -> Vec<String> {
    let steps = supply::share_out(board, force, &plan.steps);
    let line = |(&id, &steps): (&BlockId, &u8)| {
        let unasked =
            if plan.steps.get(&id) == Some(&steps) { "" } else { " (unless you `add` elsewhere)" };
        Some(format!(
            "{} goes up {steps} to strength {}{unasked}.",
            board.setup[id].name,
            force.block(id)?.strength + steps
        ))
    };
    let lost = supply::steps_to_give(board, force.army).saturating_sub(steps.values().sum());
    let lost = (lost > 0)
        .then(|| format!("⚠ That leaves {} that no block can take.", count(lost, "step", "steps")));
    steps.iter().filter_map(line).chain(lost).collect()
}

fn actions(board: &Board, force: &Force, plan: &Plan) -> Vec<String> {
    let Some(Card::Action(has)) = board.card(force.army) else { return steps(board, force, plan) };
    let (after, moved) = plan.after(board, force);
    let (spent, actions) = (plan.actions(), count(has, "action", "actions"));
    let used = match usize::from(has).saturating_sub(spent) {
        0 => format!("{spent} of {actions} used."),
        left => format!("{spent} of {actions} used: **{left} unspent**."),
    };
    [
        moves(&after, force.army, plan),
        reserves(&after, &moved, plan),
        draws(&after, force.army, plan),
        warnings(board, &after, &moved, plan),
        vec![used],
        attacks(&after, &moved, plan, |_| true),
    ]
    .concat()
}

/// A line for each group that goes the same way, on the board `after` they have gone.
fn moves(after: &Board, army: Army, plan: &Plan) -> Vec<String> {
    let setup = &*after.setup;
    let ways = plan.moves.iter().map(|it| (it.block, (it.from, &it.via, it.to, it.pace)));
    let mut lines = Vec::new();
    for (ids, (from, via, to, pace)) in gathered(ways) {
        let via = match via.is_empty() {
            true => String::new(),
            false => format!(" via {}", setup.place_names(via.iter().copied(), "and")),
        };
        let pace = match pace {
            Pace::March => String::new(),
            Pace::Sea => " by sea".into(),
            Pace::Forced => format!(", forced (a step lost on 1-{STRAGGLES_ON})"),
        };
        let enemies = blocks(after.counts[to][army.enemy()].into(), army.enemy());
        let meets = match after.battle(to) {
            Some(battle) if battle.attacker == army => format!(", **attacking** {enemies}"),
            Some(_) => ", in reserve until round 2".into(),
            None => String::new(),
        };
        let (who, from, to) = (setup.names(ids), &setup[from].name, &setup[to].name);
        lines.push(format!("{who}: {from} to {to}{via}{pace}{meets}."));
    }
    lines
}

/// For each attack, the blocks that are not in its main body.
fn reserves(after: &Board, moved: &Force, plan: &Plan) -> Vec<String> {
    let setup = &*after.setup;
    let line = |battle: &Battle| {
        let main = instructions_under(moved, plan).main(battle);
        let late = moved.at(battle.hex).filter(|block| block.approach != main);
        let late: Vec<BlockId> = late.map(|block| block.id).collect();
        let (waits, place) = (verb(late.len(), "is", "are"), &setup[battle.hex].name);
        (!late.is_empty())
            .then(|| format!("{} {waits} in reserve at {place} until round 2.", setup.names(late)))
    };
    after.battles.iter().filter(|battle| battle.attacker == moved.army).filter_map(line).collect()
}

fn draws(after: &Board, army: Army, plan: &Plan) -> Vec<String> {
    let mut lines = Vec::new();
    for same in plan.draws.chunk_by(|a, b| a == b) {
        let (pile, at) = same[0];
        let at = match at.or_else(|| supply::only_place(after, army, pile)) {
            Some(hex) => format!("for {}", after.setup[hex].name),
            None => "to place once seen".into(),
        };
        lines.push(format!("Draw {} from the {pile}, {at}.", count(same.len(), "block", "blocks")));
    }
    lines
}

/// What is risked or given up between the `board` as it is and as it will be `after` the plan.
fn warnings(board: &Board, after: &Board, moved: &Force, plan: &Plan) -> Vec<String> {
    let (setup, army) = (&*board.setup, moved.army);
    let mut lines = Vec::new();
    let given_up =
        setup.hexes().filter(|&hex| board.supplies(army, hex) && after.control(hex) != Some(army));
    lines.extend(given_up.map(|hex| {
        format!("⚠ Left empty, {} goes back to the {}.", setup[hex].name, army.enemy().people())
    }));
    if board.weather == Weather::Storms && !after.battles.is_empty() {
        lines.push("⚠ In storms a battle lasts one round.".into());
    }
    if board.turn == setup.turns_a_year {
        let fates = winter::fates(after, moved, &plan.wishes, &plan.steps);
        let cold = fates.iter().filter(|(.., fate)| *fate == Fate::Disbands);
        let cold = setup.names(cold.map(|(block, ..)| block.id));
        if !cold.is_empty() {
            lines.push(format!("⚠ Winter follows this turn, with no quarters for {cold}."));
        }
    }
    let ahead = |board: &Board| setup.ahead(board.score());
    let standing = |board: &Board| ahead(board).map_or(0, |it| if it == army { 1 } else { -1 });
    if standing(after) < standing(board) {
        let result =
            ahead(after).map_or("a draw".into(), |it| format!("a win for the {}", it.people()));
        lines.push(format!("⚠ Unless you win something back, that makes the game {result}."));
    }
    lines
}

/// The odds of the force's `wanted` attacks on a board where its plan has been carried out.
fn attacks(
    board: &Board,
    force: &Force,
    plan: &Plan,
    wanted: impl Fn(&Battle) -> bool,
) -> Vec<String> {
    let instructions = instructions_under(force, plan);
    let forced = plan.moves.iter().filter(|step| step.pace == Pace::Forced).map(|step| step.block);
    let lines = |battle| {
        let (faces, forced) = (Vec::new(), forced.clone().collect());
        Prospect { board, force, instructions, battle, faces, forced }.lines()
    };
    let own =
        board.battles.iter().filter(|&battle| battle.attacker == force.army && wanted(battle));
    own.flat_map(lines).collect()
}

/// The odds of the attacks that drawn blocks will make or join.
fn landings(board: &Board, force: &Force, plan: &Plan) -> Vec<String> {
    let (mut after, mut landed) = (board.clone(), force.clone());
    let mut hexes = Vec::new();
    for block in landed.blocks.iter_mut().filter(|block| matches!(block.post, Post::Drawn(_))) {
        let usual = supply::places(board, force, block).first().copied();
        let Some(hex) = plan.places.get(&block.id).copied().or(usual) else { continue };
        block.approach = supply::arrival(board, block);
        block.approach.into_iter().for_each(|approach| after.enter(force.army, hex, approach));
        block.post = Post::Map(hex);
        hexes.push(hex);
    }
    attacks(&after, &landed, plan, |battle| hexes.contains(&battle.hex))
}

fn placing(board: &Board, force: &Force, plan: &Plan) -> Vec<String> {
    let setup = &*board.setup;
    let line = |block: &Block| {
        let who =
            format!("{} ({})", strengths(setup, [Shown::from(block)]), setup[block.id].rating);
        match (plan.places.get(&block.id), supply::places(board, force, block).first()) {
            (Some(&hex), _) => format!("{who} comes in at {}.", setup[hex].name),
            (None, Some(&hex)) => {
                format!("{who} comes in at {} unless you name another place.", setup[hex].name)
            }
            (None, None) => format!("{who} has nowhere to come in, and goes back."),
        }
    };
    force.drawn().map(line).chain(landings(board, force, plan)).collect()
}

fn round(view: &View, force: &Force, plan: &Plan) -> Vec<String> {
    let (setup, enemy) = (&*view.board.setup, force.army.enemy());
    let Some(battle) = view.board.fighting() else { return Vec::new() };
    let instructions = instructions_under(force, plan);
    let active = force.at(battle.hex).filter(|block| !block.reserve);
    let choice = |block: &Block| {
        let trapped = combat::retreats(&view.board, battle, block, &[]).is_empty();
        (
            block.id,
            (!trapped).then(|| instructions.of(block.id).retreats(block.strength, battle.round)),
        )
    };
    let line = |(ids, leaves): (Vec<BlockId>, Option<bool>)| {
        let does = match leaves {
            Some(true) => verb(ids.len(), "retreats", "retreat"),
            Some(false) => verb(ids.len(), "stays in", "stay in"),
            None => "cannot retreat",
        };
        format!(
            "{} {does}.",
            strengths(setup, ids.iter().filter_map(|&id| force.block(id)).map(Shown::from))
        )
    };
    let (board, faces) = (&view.board, view.faces(enemy, battle.hex));
    let facing = format!("Round {} against {}.", battle.round, strengths(setup, faces.clone()));
    let odds = Prospect { board, force, instructions, battle, faces, forced: Vec::new() }.lines();
    let choices = gathered(active.map(choice)).into_iter().map(line);
    // Whoever takes a seat over from the bot did not give this order, and may not know of it.
    let asks = force.at(battle.hex).any(|it| instructions.of(it.id).stance == Stance::Ask);
    let way_out = asks.then(|| END_THE_ASKING.to_owned());
    [facing].into_iter().chain(choices).chain(odds).chain(way_out).collect()
}

fn quarters(board: &Board, force: &Force, plan: &Plan) -> Vec<String> {
    let setup = &*board.setup;
    let fates =
        winter::fates(board, force, &plan.wishes, &supply::share_out(board, force, &plan.steps));
    let mut lines = steps(board, force, plan);
    for hex in setup.hexes() {
        let here = || fates.iter().filter(|(_, at, _)| *at == hex);
        let part = |(ids, fate): (Vec<BlockId>, Fate)| {
            let does = |one, many| verb(ids.len(), one, many);
            let does = match fate {
                Fate::Quartered => does("stays", "stay").into(),
                Fate::Gambles => format!("{} (lost on 1-{PERISHES_ON})", does("gambles", "gamble")),
                Fate::GoesHome(home) => {
                    format!("{} home to {}", does("goes", "go"), setup[home].name)
                }
                Fate::Disbands => format!("**{}**", does("disbands", "disband")),
            };
            format!("{} {does}", setup.names(ids))
        };
        let mut parts: Vec<String> = gathered(here().map(|(block, _, fate)| (block.id, *fate)))
            .into_iter()
            .map(part)
            .collect();
        if here().any(|&(block, _, fate)| {
            fate == Fate::Disbands && winter::may_gamble(setup, hex, block.strength)
        }) {
            parts.push("at strength 1 a block may `stay` and gamble".into());
        }
        lines.extend(
            (!parts.is_empty()).then(|| format!("{}: {}.", setup[hex].name, join(parts, "; "))),
        );
    }
    lines
}

/// All that differs from the default, if anything does.
pub fn instructions(setup: &Setup, force: &Force, instructions: &Instructions) -> Option<String> {
    let conduct = |Conduct { stance, shield, leaves, retreat_to, regroup_to }| {
        let parts = [
            match stance {
                _ if leaves == Some(true) => Some("retreat at the first chance".into()),
                Stance::Fight => None,
                Stance::Pass => Some("hold fire".into()),
                Stance::RetreatAt(strength) => Some(format!("retreat at strength {strength}")),
                Stance::RetreatRound(round) => Some(format!("retreat in round {round}")),
                Stance::Ask => Some("ask each round".into()),
            },
            shield.then(|| "take tied hits".into()),
            retreat_to.map(|hex| format!("fall back on {}", setup[hex].name)),
            regroup_to.map(|hex| format!("regroup to {}", setup[hex].name)),
        ];
        list(parts.into_iter().flatten(), "and")
    };
    let said = force.blocks.iter().map(|block| (block.id, conduct(instructions.of(block.id))));
    let blocks = gathered(said.filter(|(_, said)| !said.is_empty())).into_iter();
    let who = |ids: Vec<BlockId>| match ids.len() > 3
        && force.on_map().all(|(block, _)| ids.contains(&block.id))
    {
        true => "every block on the map".to_owned(),
        false => setup.names(ids),
    };
    let mut parts: Vec<String> =
        blocks.map(|(ids, said)| format!("{} will {said}", who(ids))).collect();
    parts.extend(instructions.mains.iter().map(|(&hex, from)| {
        format!(
            "the main attack on {} comes from {}",
            setup[hex].name,
            from.map_or("the sea", |from| &setup[from].name)
        )
    }));
    let regroups = instructions.regroups.iter().filter(|(hex, to)| hex != to);
    parts.extend(regroups.map(|(&hex, &to)| {
        format!("winners at {} regroup to {}", setup[hex].name, setup[to].name)
    }));
    parts.extend(
        instructions.first.first().map(|&hex| format!("{} is fought first", setup[hex].name)),
    );
    (!parts.is_empty()).then(|| format!("**In battle:** {}.", join(parts, "; ")))
}
