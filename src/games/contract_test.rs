//! What every game promises the referee, checked over seeded random play.
//!
//! A game implements [`Probe`] and takes a line in `games_under_contract!`. Its first scenario is
//! played to the end, as it stands and with its options, and the others for a few steps.
//! `ADJUTANT_SOAK=20 cargo test contract` plays each of them to the end 20 times.

use super::panel_test::{self, Visit};
use crate::dice::{Dice, Seed};
use crate::engine::words::strip_done;
use crate::engine::{
    Awaiting, Draft, Erased, Position, Presentation, Scenario, Seat, SeatId, Shortcut, Snapshot,
    Then, View, Viewer,
};

#[cfg(test)]
macro_rules! games_under_contract {
    ($($test:ident: $game:ty,)*) => {
        $(#[test]
        fn $test() {
            honours_the_contract::<$game>();
        })*

        #[test]
        fn every_game_is_under_contract() {
            use std::collections::BTreeSet;

            use crate::engine::Game;
            let covered = BTreeSet::from([$(<$game>::ID),*]);
            // A game that only its GM can decide has no end for random play to reach.
            let has_rules = |game: &&&dyn crate::engine::Rules| {
                game.scenarios().iter().any(|text| !game.read_scenario(text).unwrap().briefing().is_umpired())
            };
            assert_eq!(super::GAMES.iter().filter(has_rules).map(|game| game.id()).collect::<BTreeSet<_>>(), covered);
        }
    };
}

#[cfg(test)]
games_under_contract! {
    flying_colors_honours_the_contract: super::flying_colors::FlyingColors,
    a_sail_campaign_honours_the_contract: super::flying_colors::SailCampaign,
    liberty_honours_the_contract: super::liberty::Liberty,
    black_flag_honours_the_contract: super::black_flag::BlackFlag,
    grand_manoeuvre_honours_the_contract: super::grand_manoeuvre::GrandManoeuvre,
}

/// What the contract test cannot do without knowing the game.
pub trait Probe: Presentation<Order: PartialEq> {
    /// If so, [`Probe::change_secrets`] must change the state at some point.
    const HAS_SECRETS: bool = true;

    /// One order as a player might type it. It need not be legal, but some must be.
    fn random_order(view: &Self::View, chance: &mut Chance) -> String;

    /// Changes what only `seat` may know, and nothing else.
    fn change_secrets(state: &mut Self::State, seat: SeatId, chance: &mut Chance);

    /// Whether `other` may see the secrets of `owner`, as a team-mate might.
    fn confides(_owner: &Seat, _other: &Seat) -> bool {
        false
    }
}

/// The test's own luck, apart from the game's dice.
pub struct Chance {
    seed: Seed,
    next: u64,
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self { seed: Seed::numbered(u64::MAX, seed), next: 0 }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.next += 1;
        self.seed.draw(self.next, bound as u32) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.below(options.len())).cloned()
    }
}

/// A game that is still going after this many steps has stalled.
const MOST_STEPS: usize = 3000;
/// So many steps are examined in full. After them, one in [`LATER_ODDS`] is.
const FIRST_STEPS: usize = 3;
const LATER_ODDS: usize = 3;
const GARBAGE: &[&str] = &[
    ":",
    ";",
    ",",
    "+",
    " to ",
    " and ",
    "0",
    "-1",
    "255",
    "99999999999999999999",
    "é",
    "⚓",
    "\u{202e}",
    "\0",
    "`",
    "@everyone",
    "\n",
    "/",
    "İß",
    "1.5",
    "-",
];

/// The number of games that `ADJUTANT_SOAK` asks for.
pub fn soak() -> Option<u64> {
    std::env::var("ADJUTANT_SOAK").ok().map(|games| games.parse().expect("a number of games"))
}

pub fn honours_the_contract<G: Probe>() {
    let soak = soak();
    let mut coverage = Coverage::default();
    for (place, text) in G::SCENARIOS.iter().enumerate() {
        let in_full = place == 0 || soak.is_some();
        for nth in 0..soak.unwrap_or(if in_full { 2 } else { 1 }) {
            let scenario = Erased::<G>::RULES.read_scenario(text).unwrap();
            let scenario = if nth % 2 == 1 { with_every_option(scenario) } else { scenario };
            let mut run = Run::<G>::start(&*scenario, 1000 * place as u64 + nth, &mut coverage);
            let ended =
                run.play(if in_full { MOST_STEPS } else { FIRST_STEPS }, place == 0 && nth == 0);
            assert!(ended || !in_full, "no result after {MOST_STEPS} steps");
        }
    }
    assert!(coverage.random_orders > 0, "no random order was ever legal");
    assert!(coverage.suggestions > 0, "nothing was ever suggested");
    assert_eq!(coverage.picks > 0, G::PARTS.panel.is_some(), "whether the panel had any order");
    assert_eq!(coverage.secrets_changed > 0, G::HAS_SECRETS, "whether any secret was changed");
}

/// An option that rules out a later one is taken in its place.
fn with_every_option(scenario: Box<dyn Scenario>) -> Box<dyn Scenario> {
    scenario
        .variants()
        .iter()
        .fold(scenario, |scenario, variant| scenario.vary(&variant.id).unwrap_or(scenario))
}

/// Counts that show that the checks had something to bite on.
#[derive(Default)]
struct Coverage {
    random_orders: usize,
    suggestions: usize,
    picks: usize,
    secrets_changed: usize,
}

struct Run<'a, G: Probe> {
    /// It is never reloaded, so that whatever a save leaves out comes to light.
    position: Box<dyn Position>,
    seats: Vec<Seat>,
    seed: Seed,
    drawn: u64,
    chance: Chance,
    coverage: &'a mut Coverage,
    game: std::marker::PhantomData<G>,
}

impl<'a, G: Probe> Run<'a, G> {
    fn start(scenario: &dyn Scenario, number: u64, coverage: &'a mut Coverage) -> Self {
        let briefing = scenario.briefing();
        println!("{}, game {number}", briefing.id);
        let full_house = matches!(number % 4, 1 | 2);
        let seats: Vec<Seat> =
            briefing.seats.into_iter().filter(|seat| full_house || !seat.optional).collect();
        let seed = Seed::numbered(2, number);
        let mut dice = Dice::new(seed, 0);
        let (position, _) =
            scenario.start(&seats.iter().map(|seat| seat.id).collect::<Vec<_>>(), &mut dice);
        let (drawn, chance) = (dice.drawn() as u64, Chance::new(number));
        Self { position, seats, seed, drawn, chance, coverage, game: std::marker::PhantomData }
    }

    /// Whether the game ended within `steps`.
    fn play(&mut self, steps: usize, thorough: bool) -> bool {
        for step in 0..steps {
            let before = self.position.standing();
            let ended = before.awaiting.outcome().is_some();
            if ended || step < FIRST_STEPS || self.chance.one_in(LATER_ODDS) {
                self.examine(thorough && step == FIRST_STEPS - 1);
            }
            let acting = match &before.awaiting {
                Awaiting::Together(seats) => seats.clone(),
                Awaiting::AsTheyCome(seats) => self.chance.pick(seats).into_iter().collect(),
                Awaiting::Nobody(_) => return true,
            };
            assert!(!acting.is_empty(), "the game goes on, but nobody is awaited");
            let taken = |id: &SeatId| self.seats.iter().any(|seat| seat.id == *id);
            assert!(before.awaiting.seats().iter().all(taken), "an empty seat is awaited");
            self.give_orders_out_of_turn();
            let sent: Vec<_> = acting.into_iter().map(|seat| (seat, self.draft(seat))).collect();
            self.apply(&sent);
            let after = self.position.standing();
            let fewer = after.phase == before.phase
                && after.awaiting.seats().len() < before.awaiting.seats().len();
            assert!(after.phase > before.phase || fewer, "{sent:?} left the game at {after:?}");
        }
        false
    }

    fn give_orders_out_of_turn(&mut self) {
        let before = self.position.standing();
        let idle = self
            .seats
            .iter()
            .map(|seat| seat.id)
            .filter(|seat| !before.awaiting.seats().contains(seat));
        let Some(seat) =
            self.chance.pick(&idle.collect::<Vec<_>>()).filter(|_| self.chance.one_in(3))
        else {
            return;
        };
        let draft = self.random_draft(seat, Draft::default());
        if !draft.is_empty() {
            self.apply(&[(seat, draft)]);
            assert_eq!(self.position.standing(), before, "orders out of turn moved the game on");
        }
    }

    /// Plays the drafts, and again on a copy that has been saved and loaded.
    fn apply(&mut self, sent: &[(SeatId, Draft)]) {
        let mut copy = load::<G>(&self.snapshot());
        let [mut dice, mut same_dice] = [(); 2].map(|()| Dice::new(self.seed, self.drawn));
        assert_eq!(
            self.position.apply(sent, &mut dice),
            copy.apply(sent, &mut same_dice),
            "a load changed the result"
        );
        self.drawn += dice.drawn() as u64;
        assert_eq!(dice.take_draws(), same_dice.take_draws(), "a load changed the dice");
        assert!(self.snapshot() == copy.save().unwrap(), "a load changed the next position");
    }

    fn snapshot(&self) -> Snapshot {
        self.position.save().unwrap()
    }

    fn state(&self) -> G::State {
        serde_json::from_str(&self.snapshot().json).unwrap()
    }

    /// Carrying on, the autopilot's orders, random ones, or both. The autopilot brings the sides to
    /// blows.
    fn draft(&mut self, seat: SeatId) -> Draft {
        let view = self.position.view(Viewer::Seat(seat));
        let autopilot =
            accepted(&*view, &Draft::default(), &view.autopilot().text(), "the autopilot");
        match self.chance.below(8) {
            0 => Draft::default(),
            1 => autopilot,
            2 => self.random_draft(seat, Draft::default()),
            _ => self.random_draft(seat, autopilot),
        }
    }

    fn random_draft(&mut self, seat: SeatId, mut draft: Draft) -> Draft {
        let view = self.position.view(Viewer::Seat(seat));
        let typed_view = G::view(&self.state(), Viewer::Seat(seat));
        for _ in 0..=self.chance.below(6) {
            let own = !self.chance.one_in(4);
            let text = if own {
                G::random_order(&typed_view, &mut self.chance)
            } else if let Some(order) =
                self.tapped(&*view, &draft).filter(|_| self.chance.one_in(2))
            {
                order
            } else {
                self.chance
                    .pick(&view.suggest(&draft, "", 25))
                    .map(|offer| offer.order)
                    .unwrap_or_default()
            };
            reads_back_the_same::<G>(&typed_view, &text);
            let (longer, as_typed) = try_order(&*view, &draft, &text);
            self.coverage.random_orders += usize::from(own && as_typed);
            draft = longer;
        }
        draft
    }

    /// An order from the panel, by one way down it.
    fn tapped(&mut self, view: &dyn View, draft: &Draft) -> Option<String> {
        let visits = panel_test::walk(view, draft, &mut |groups| Some(self.chance.below(groups)));
        let orders: Vec<_> = visits.iter().flat_map(Visit::orders).collect();
        self.chance.pick(&orders).map(|(.., order)| order.to_owned())
    }

    /// Every page of the panel, or those on one way down it, is the same in both views, and holds
    /// only orders that are accepted.
    fn check_the_panel(&mut self, views: [&dyn View; 2], draft: &Draft, whole: bool) -> Vec<Visit> {
        let luck = self.chance.below(1 << 30) as u64;
        let [ours, theirs] = views.map(|view| {
            let mut chance = Chance::new(luck);
            panel_test::walk(view, draft, &mut |groups| (!whole).then(|| chance.below(groups)))
        });
        assert_eq!(ours, theirs, "a secret or a load shows in the panel");
        ours.iter().for_each(|visit| panel_test::check(views[0], draft, visit));
        self.coverage.picks += ours.iter().flat_map(Visit::orders).count();
        ours
    }

    /// One of the panel's orders must change what is read back, or else what is played.
    fn check_an_effect(&mut self, seat: SeatId, draft: &Draft, visits: &[Visit]) {
        let orders: Vec<_> = visits.iter().flat_map(Visit::orders).collect();
        let Some((_, pick, order)) = self.chance.pick(&orders) else { return };
        let view = self.position.view(Viewer::Seat(seat));
        let longer = accepted(&*view, draft, order, "the panel");
        let played = |own: &Draft| {
            let mut copy = load::<G>(&self.snapshot());
            let mut sent = vec![(seat, own.clone())];
            if let Awaiting::Together(seats) = copy.standing().awaiting {
                sent.extend(
                    seats.into_iter().filter(|&it| it != seat).map(|it| (it, Draft::default())),
                );
            }
            copy.apply(&sent, &mut Dice::new(self.seed, self.drawn));
            copy.save().unwrap()
        };
        let sends = matches!(pick.order, Some((_, Then::Send)));
        assert!(
            sends
                || view.read_back(draft) != view.read_back(&longer)
                || played(draft) != played(&longer),
            "`{order}`, from the panel, does nothing after {draft:?}"
        );
    }

    /// Only a `thorough` look draws the maps and opens every page of the panel.
    fn examine(&mut self, thorough: bool) {
        let saved = self.snapshot();
        let loaded = load::<G>(&saved);
        assert!(loaded.save().unwrap() == saved, "a load changed the snapshot");
        assert_eq!(loaded.standing(), self.position.standing());
        self.check_the_public_shortcuts();

        let Some(owner) = self.chance.pick(&self.seats) else { return };
        let mut state = self.state();
        G::change_secrets(&mut state, owner.id, &mut self.chance);
        let altered = position_of::<G>(&state);
        self.coverage.secrets_changed += usize::from(altered.save().unwrap() != saved);
        assert_eq!(altered.standing(), self.position.standing(), "a secret shows in the standing");

        for seat in self.seats.clone().into_iter().map(Some).chain([None]) {
            let viewer = seat.as_ref().map_or(Viewer::Spectator, |seat| Viewer::Seat(seat.id));
            let draft = seat
                .as_ref()
                .map(|seat| self.random_draft(seat.id, Draft::default()))
                .unwrap_or_default();
            let typed = self.typing(viewer);
            self.check_the_offers(viewer, &draft, &typed);
            // An outsider is shown the altered game, and the others the game as loaded.
            let outsider =
                seat.is_none_or(|seat| seat.id != owner.id && !G::confides(&owner, &seat));
            let (other, fault) =
                if outsider { (&altered, "a secret shows") } else { (&loaded, "a load shows") };
            let (view, other) = (self.position.view(viewer), other.view(viewer));
            for (ours, theirs) in
                replies(&*view, &draft, &typed).iter().zip(&replies(&*other, &draft, &typed))
            {
                assert_eq!(ours, theirs, "{fault} to {viewer:?}");
            }
            let visits = self.check_the_panel([&*view, &*other], &draft, thorough);
            match viewer {
                Viewer::Seat(seat) => self.check_an_effect(seat, &draft, &visits),
                _ => assert!(visits.iter().all(|it| it.page.picks.is_empty()), "{visits:?}"),
            }
            if thorough && outsider {
                let draw = |view: &dyn View| {
                    view.draw(None, (!draft.is_empty()).then_some(&draft)).unwrap()
                };
                assert!(draw(&*view) == draw(&*other), "{fault} on the map of {viewer:?}");
            }
        }
        assert!(self.snapshot() == saved, "looking changed the game");
        self.check_resigning(loaded, &owner);
    }

    /// Whole orders, the starts of orders, mangled orders and garbage.
    fn typing(&mut self, viewer: Viewer) -> Vec<String> {
        let view = G::view(&self.state(), viewer);
        let mut typed = vec![String::new()];
        for _ in 0..3 {
            let [order, other] = [(); 2].map(|()| G::random_order(&view, &mut self.chance));
            let start = order.chars().take(self.chance.below(order.len())).collect();
            let garbage = (0..4).filter_map(|_| self.chance.pick(GARBAGE)).collect();
            typed.extend([mangled(&order, &other, &mut self.chance), order, start, garbage]);
        }
        typed.iter().for_each(|text| reads_back_the_same::<G>(&view, text));
        typed
    }

    fn check_the_offers(&mut self, viewer: Viewer, draft: &Draft, typed: &[String]) {
        let view = self.position.view(viewer);
        let nothing = Draft::default();
        assert_eq!(accepted(&*view, &nothing, "", "an empty draft"), nothing);
        for text in typed {
            try_order(&*view, draft, text);
            for offer in view.suggest(draft, text, if text.is_empty() { 25 } else { 5 }) {
                accepted(&*view, draft, &offer.order, "a suggestion");
                self.coverage.suggestions += 1;
            }
        }
        if matches!(viewer, Viewer::Seat(seat) if self.position.standing().awaiting.seats().contains(&seat))
        {
            for shortcut in shortcuts(&*view) {
                accepted(&*view, &nothing, strip_done(&shortcut.orders).0, "a shortcut");
            }
        }
    }

    /// The channel's buttons act for whoever presses them, so each must suit somebody.
    fn check_the_public_shortcuts(&self) {
        let views: Vec<_> =
            self.seats.iter().map(|seat| self.position.view(Viewer::Seat(seat.id))).collect();
        for Shortcut { orders, .. } in shortcuts(&*self.position.view(Viewer::Spectator)) {
            let suits = views
                .iter()
                .any(|view| view.check(&Draft::default(), strip_done(&orders).0).is_ok());
            assert!(
                suits || self.position.standing().awaiting.outcome().is_some(),
                "nobody can use `{orders}`"
            );
        }
    }

    fn check_resigning(&self, mut copy: Box<dyn Position>, seat: &Seat) {
        let before = copy.standing();
        if before.awaiting.outcome().is_none() {
            copy.resign(seat.id);
            assert!(
                !copy.standing().awaiting.seats().contains(&seat.id),
                "a seat that resigned is awaited"
            );
            let resigned = copy.save().unwrap();
            match copy.reinstate(seat) {
                Ok(_) => {
                    assert_eq!(copy.standing(), before, "a seat that came back is not as it was")
                }
                Err(_) => assert!(copy.save().unwrap() == resigned, "a refusal changed the game"),
            }
        }
    }
}

/// A state as the referee would hold it.
pub fn position_of<G: Presentation>(state: &G::State) -> Box<dyn Position> {
    let json = serde_json::to_string(state).unwrap();
    load::<G>(&Snapshot { version: G::SNAPSHOT_VERSION, json })
}

fn load<G: Presentation>(snapshot: &Snapshot) -> Box<dyn Position> {
    Erased::<G>::RULES.load(snapshot).unwrap()
}

fn accepted(view: &dyn View, draft: &Draft, text: &str, source: &str) -> Draft {
    view.check(draft, text)
        .unwrap_or_else(|why| panic!("`{text}`, from {source}, is refused after {draft:?}: {why}"))
}

/// The draft with `text` in it, or else with the refusal's remedy; and whether `text` itself was
/// taken.
fn try_order(view: &dyn View, draft: &Draft, text: &str) -> (Draft, bool) {
    let refusal = match view.check(draft, text) {
        Ok(longer) => return (longer, true),
        Err(refusal) => refusal,
    };
    assert!(!refusal.why.is_empty(), "`{text}` is refused without a reason");
    // Among several orders, the remedy stands in for the faulty one and may lean on those before
    // it.
    let remedy = refusal.instead.filter(|_| !text.contains([';', '\n']));
    let source = format!("the refusal of `{text}`");
    (remedy.map_or_else(|| draft.clone(), |order| accepted(view, draft, &order, &source)), false)
}

fn reads_back_the_same<G: Probe>(view: &G::View, text: &str) {
    if let Ok(order) = G::parse(view, text) {
        let shown = order.to_string();
        match G::parse(view, &shown) {
            Ok(again) => assert!(
                again == order,
                "`{text}` is shown as `{shown}`, which is another order: `{again}`"
            ),
            Err(refused) => {
                panic!("`{text}` is shown as `{shown}`, which is refused: {}", refused.fault)
            }
        }
    }
}

fn shortcuts(view: &dyn View) -> Vec<Shortcut> {
    let all = view.shortcuts();
    assert!(all.len() <= 5, "too many shortcuts: {all:?}");
    assert!(
        all.iter().all(|shortcut| shortcut.orders.chars().count() <= 60),
        "a shortcut is too long: {all:?}"
    );
    all
}

/// Everything but the pictures that a viewer can get out of the game.
fn replies(view: &dyn View, draft: &Draft, typed: &[String]) -> Vec<String> {
    let names = view.unit_names();
    let mut replies = vec![view.status(), view.read_back(draft), view.read_back(&Draft::default())];
    replies.push(format!("{names:?} {:?} {:?}", view.shortcuts(), view.autopilot()));
    replies.push(format!("{:?}", view.rosters()));
    replies.extend(names.iter().chain(typed).map(|name| format!("{name}: {:?}", view.unit(name))));
    replies.extend(
        typed.iter().map(|it| {
            format!("{it}: {:?} {:?}", view.check(draft, it), view.suggest(draft, it, 5))
        }),
    );
    replies
}

/// `order` with a slip of the finger, a word lost or doubled, some garbage, or the end of `other`.
fn mangled(order: &str, other: &str, chance: &mut Chance) -> String {
    let mut words: Vec<String> = order.split(' ').map(str::to_owned).collect();
    let at = chance.below(words.len());
    match chance.below(5) {
        0 => drop(words.remove(at)),
        1 => words.insert(chance.below(words.len()), words[at].clone()),
        2 => words[at] = chance.pick(GARBAGE).unwrap_or_default().to_owned(),
        3 => drop(words.splice(at.., other.split(' ').skip(chance.below(3)).map(str::to_owned))),
        _ => {
            let slip = chance.below(words[at].len());
            words[at] = words[at]
                .chars()
                .enumerate()
                .filter(|&(place, _)| place != slip)
                .map(|(_, c)| c)
                .collect();
        }
    }
    words.join(" ")
}
