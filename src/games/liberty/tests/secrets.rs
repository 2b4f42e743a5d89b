//! Twin games that differ only in one side's secrets must look the same to everyone else.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::whole_games::{BOT, RANDOM, games, play};
use super::*;
use crate::games::contract_test::{Chance, Probe};
use crate::games::liberty::force::{Conduct, Instructions, Stance, View};

/// The same game with `army`'s hidden blocks swapped about at new strengths, its piles in a new
/// order, and a new hand and standing orders.
fn twin(state: &State, army: Army, chance: &mut Chance) -> State {
    let (mut twin, setup) = (state.clone(), &*state.board.setup);
    let mut pick = |n: usize| chance.below(n);
    let public = state.view(None);
    let shown = [public.shown, public.laid_open.iter().map(|&(_, face)| face).collect()].concat();
    let hidden = |block: &Block| {
        block.post != Post::Prisoner && shown.iter().all(|shown| shown.id != block.id)
    };
    let force = &mut twin.forces[army];
    let mut ids: Vec<BlockId> =
        force.blocks.iter().filter(|block| hidden(block)).map(|block| block.id).collect();
    force.instructions = Instructions::default();
    for block in force.blocks.iter_mut().filter(|block| hidden(block)) {
        block.id = ids.swap_remove(pick(ids.len()));
        block.strength = 1 + pick(setup[block.id].max.into()) as u8;
        let stance = [Stance::Fight, Stance::Ask, Stance::RetreatAt(2)][pick(3)];
        force.instructions.blocks.insert(block.id, Conduct { stance, ..Conduct::default() });
    }
    force.blocks.sort_by_key(|block| block.id);
    force.hand.iter_mut().for_each(|card| *card = setup.deck[pick(setup.deck.len())]);
    force.hand.sort();
    twin.recount();
    twin
}

impl Probe for Liberty {
    fn random_order(view: &View, chance: &mut Chance) -> String {
        let setup = &view.board.setup;
        let own = view.own.iter().flat_map(|own| own.on_map());
        let own: Vec<_> = own.map(|(block, hex)| (block.id, hex)).collect();
        let (id, hex) = chance.pick(&own).unwrap_or((BlockId(0), Hex(0)));
        let who = if chance.one_in(3) { &setup[hex].name } else { &setup[id].name };
        let mut onward = |hex: Hex| chance.pick(&setup[hex].sides).map_or(hex, |(next, _)| next);
        let next = onward(hex);
        let (far, near, n) = (&setup[onward(next)].name, &setup[next].name, 1 + chance.below(3));
        let orders = [
            format!("{who} {near}"),
            format!("{who}: {far} via {near}, forced"),
            format!("{who}: quebec by sea"),
            format!("{who}: retreat at {n} to {near}, take hits"),
            format!("{who}: ask, regroup {near}"),
            format!("{who}: add {n}"),
            format!("{who}: stay"),
            format!("{near}: main from {}, first", setup[hex].name),
            format!("disband {who}"),
            format!("play {n}"),
            format!("draw {n}"),
            format!("atlantic: draw at {near}"),
            format!("offer peters for {who}"),
        ];
        chance.pick(&orders).unwrap_or_default()
    }

    fn change_secrets(state: &mut State, seat: crate::engine::SeatId, chance: &mut Chance) {
        *state = twin(state, Army::of(seat).unwrap(), chance);
    }
}

/// Every word that the viewer can get, and the bytes of every picture.
fn all_that_is_seen(state: &State, viewer: Viewer) -> (Vec<String>, Vec<Vec<u8>>) {
    let (position, empty) = (position(state), Draft::default());
    let view = position.view(viewer);
    let (names, draft) = (view.unit_names(), view.autopilot());
    let mut seen = vec![
        view.status(),
        view.read_back(&empty),
        view.read_back(&draft),
        draft.text(),
        join(&names, ","),
    ];
    seen.push(format!("{:?} {:?}", position.standing(), view.shortcuts()));
    seen.extend(
        ["", "g", "all: ", "prisoners"]
            .map(|typed| format!("{:?}", view.suggest(&empty, typed, 500))),
    );
    seen.extend(names.iter().map(|name| format!("{:?}", view.unit(name))));
    for (nth, name) in names.iter().enumerate().skip(state.board.phase as usize % 3).step_by(3) {
        let other = &names[(nth * 7 + state.board.phase as usize) % names.len()];
        let orders = [
            format!("{name}: {other}, forced"),
            format!("{name}: retreat"),
            format!("offer {name} for {other}"),
        ];
        seen.extend(orders.map(|order| format!("{:?}", view.check(&empty, &order))));
    }
    let mut pictures = Vec::new();
    // Drawing is slow, so close-ups are kept for battles, where asking for a block could find it.
    let close_ups = ["Carleton", "Gates"].into_iter().filter(|_| state.board.fighting().is_some());
    for (focus, preview) in close_ups.map(|name| (Some(name), None)).chain([(None, Some(&draft))]) {
        match view.draw(focus, preview) {
            Ok(drawn) => pictures.extend(
                drawn
                    .into_iter()
                    .flat_map(|picture| [picture.name.into(), picture.alt.into(), picture.png]),
            ),
            Err(refusal) => seen.push(refusal.to_string()),
        }
    }
    (seen, pictures)
}

/// The report and log that `viewer` gets when these drafts are played.
fn news(state: &State, sent: &[(Army, Draft)], viewer: Viewer) -> String {
    let sent: Vec<_> = sent.iter().map(|(army, draft)| (army.seat(), draft.clone())).collect();
    let mut position = position(state);
    let mut resolution = position.apply(&sent, &mut Dice::new(Seed::numbered(3, 0), 0));
    resolution.log.retain(|entry| entry.audience.includes(viewer));
    format!("{resolution:?} {:?} {}", position.standing(), position.view(viewer).status())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: games(3) as u32, rng_seed: RngSeed::Fixed(4), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn one_sides_secrets_change_nothing_that_another_can_see(seed: u64, moment: prop::sample::Index, british: bool) {
        let (army, mut states) = (if british { British } else { American }, Vec::new());
        play(seed, Both::from_fn(|side| if side == army { RANDOM } else { BOT }), |state| states.push(state.clone()));
        let mut chance = Chance::new(seed);
        let (enemy, own) = (Viewer::Seat(army.enemy().seat()), Viewer::Seat(army.seat()));

        // One moment at random, and the first in mid-battle, when some blocks are face up and some
        // are not.
        for state in [moment.get(&states)].into_iter().chain(states.iter().find(|state| state.board.fighting().is_some())) {
            let other = twin(state, army, &mut chance);
            prop_assert_ne!(position(state).view(own).status(), position(&other).view(own).status());
            for viewer in [enemy, Viewer::Spectator] {
                let (one, two) = (all_that_is_seen(state, viewer), all_that_is_seen(&other, viewer));
                prop_assert_eq!(one.0, two.0);
                prop_assert!(one.1 == two.1, "a picture differs");
            }
        }

        // While the enemy acts first no rule turns a block over, whatever this side sends out of
        // turn.
        let enemys = |state: &&State| {
            let refits = matches!(state.board.card(army), Some(Card::Supply(_)));
            state.board.stage == Stage::Actions(army.enemy()) && state.board.first() != army && !refits
        };
        for state in states.iter().filter(enemys) {
            let (other, moves) = (twin(state, army, &mut chance), position(state).view(enemy).autopilot());
            let aside = |text: &str| (army, Draft { lines: vec![text.into()] });
            for viewer in [enemy, Viewer::Spectator] {
                prop_assert_eq!(news(state, &[aside("all: ask")], viewer), news(&other, &[aside("all: retreat")], viewer));
                let sent = [(army.enemy(), moves.clone())];
                prop_assert_eq!(news(state, &sent, viewer), news(&other, &sent, viewer));
            }
        }
    }
}

#[test]
fn which_blocks_move_gain_steps_disband_or_are_drawn_is_not_told() {
    let told = |campaign: &Campaign, sent: &[(Army, &str)], die: u32| {
        let mut campaign = campaign.clone();
        let log = campaign.with_dice([die]).send(sent);
        (log, all_that_is_seen(&campaign.state, Viewer::Seat(British.seat())))
    };
    let acting = Campaign::opening().in_turn(5).acting(American);
    let (mut supplied, mut wintering) = (acting.clone(), Campaign::opening().in_turn(4));
    supplied.state.board.cards = Some(Both { british: Card::Action(1), american: Card::Supply(1) });
    wintering.state.board.stage = Stage::Winter(None);
    for (campaign, one, two, other_die) in [
        (&acting, "ward: albany; washington: boston", "putnam: boston; washington: albany", 1),
        (&acting, "ward: stanwix, forced", "putnam: stanwix, forced", 1),
        (&acting, "pool: draw", "pool: draw", 2),
        (&acting, "pool: draw at albany", "pool: draw at albany", 3),
        (&supplied, "ward: add 1", "washington: add 1", 1),
        (&wintering, "ward: disband", "putnam: disband", 1),
    ] {
        assert!(
            told(campaign, &[(American, one)], 1) == told(campaign, &[(American, two)], other_die),
            "{one}"
        );
    }
}

#[test]
fn the_last_map_turns_every_block_face_up() {
    let mut state = Campaign::opening().state;
    let alt = |state: &State| position(state).view(Viewer::Spectator).draw(None, None).unwrap();
    assert!(!alt(&state)[0].alt.contains("Washington"));
    state.resign(British);
    let last = &alt(&state)[0].alt;
    assert!(last.contains("Washington 2") && last.contains("Carleton"), "{last}");
}

#[test]
fn once_the_game_is_over_a_blocks_card_agrees_with_the_last_map() {
    let mut state = Campaign::opening().state;
    let card = |state: &State, name| position(state).view(Viewer::Spectator).unit(name).unwrap();
    says(&card(&state, "Carleton"), "hidden from you");
    state.resign(British);
    says(&card(&state, "Carleton"), "At Montreal, strength 2.");
    says(&card(&state, "Fraser"), "Not on the map.");
}

#[test]
fn a_film_shows_the_march_and_then_each_block_that_fired() {
    let mut states = Vec::new();
    play(1, Both::from_fn(|_| BOT), |state| states.push(state.view(None)));
    let fought = states.iter().position(|view| !view.board.volleys.is_empty()).unwrap();
    let (board, turn) = (&states[fought].board, states[fought - 1].board.turn);
    let start = states.iter().position(|view| view.board.turn == turn).unwrap();
    let story = crate::games::liberty::chart::film(&states[start..=fought]).unwrap().unwrap().alt;
    let first = &board.volleys[0];
    let marched = story.find(&format!(" to {}", board.setup[first.hex].name)).unwrap();
    assert!(story[marched..].contains(&board.setup[first.firer].name), "{story}");
}
