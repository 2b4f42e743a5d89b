//! A game's scenario files, and its orders, plain words and edits.

use std::collections::HashSet;

use adjutant::internals::engine::{
    Awaiting, Draft, Position, Rules, Scenario, SeatId, Snapshot, View, Viewer,
};
use adjutant::internals::games::{Catalogue, GAMES};

use super::{Target, dice, quoted, texts, typed};

/// Orders are tried after so many steps of play.
const STAGES: [usize; 4] = [0, 1, 2, 6];

fn start(scenario: &dyn Scenario) -> Box<dyn Position> {
    let seats: Vec<SeatId> = scenario.briefing().seats.iter().map(|seat| seat.id).collect();
    scenario.start(&seats, &mut dice()).0
}

/// The autopilots play a step, but for a seat whose draft is given.
fn step(position: &mut dyn Position, given: Option<(SeatId, Draft)>) {
    let seats = match (position.standing().awaiting, &given) {
        (Awaiting::Nobody(_), _) => return,
        (Awaiting::Together(seats), _) => seats,
        (Awaiting::AsTheyCome(_), Some((seat, _))) => vec![*seat],
        (Awaiting::AsTheyCome(seats), None) => vec![seats[0]],
    };
    let plan = |seat| {
        let given = given.clone().filter(|(own, _)| *own == seat);
        given.unwrap_or_else(|| (seat, position.view(Viewer::Seat(seat)).autopilot()))
    };
    let sent: Vec<_> = seats.into_iter().map(plan).collect();
    position.apply(&sent, &mut dice());
}

/// A position that does not load again would be a game lost.
fn play_on(rules: &dyn Rules, position: &dyn Position, steps: usize) -> Box<dyn View> {
    for engagement in position.engagements() {
        let game = *GAMES.iter().find(|game| game.id() == engagement.rules).unwrap();
        let battle = start(&*game.stage(&engagement).unwrap().scenario);
        battle.fates(&engagement, Some(0));
        play_on(game, &*battle, 1);
    }
    let mut position = rules.load(&position.save().unwrap()).unwrap();
    (0..steps).for_each(|_| step(&mut *position, None));
    let view = position.view(Viewer::Spectator);
    assert!(!view.status().is_empty());
    view.rosters();
    view
}

/// Picks the inputs that get a costly check, such as a map.
fn is_one_in(many: usize, input: &[u8]) -> bool {
    input.iter().map(|&byte| usize::from(byte)).sum::<usize>().is_multiple_of(many)
}

pub fn scenarios(rules: &'static dyn Rules) -> Target {
    // A change to a comment would test nothing.
    let uncommented = |file: &&str| {
        file.split_inclusive('\n').filter(|line| !line.trim_start().starts_with('#')).collect()
    };
    let catalogue = Catalogue::built_in().unwrap();
    let take = move |file: &[u8]| {
        let read = Catalogue::text_of(file).and_then(|text| catalogue.read_scenario(&text));
        let Ok(mut scenario) = read else { return false };
        scenario.remarks();
        let options = scenario.variants();
        if let Some(option) = options.get(file.len() % (2 * options.len() + 1)) {
            scenario = scenario.vary(&option.id).unwrap_or(scenario);
        }
        let view = play_on(scenario.rules(), &*start(&*scenario), 3);
        if is_one_in(8, file) {
            view.draw(None, None).unwrap();
        }
        true
    };
    Target {
        samples: rules.scenarios().iter().map(uncommented).collect(),
        manual: texts("docs/gms", &[".md"]) + rules.manual(),
        take: Box::new(take),
    }
}

/// A seat that is asked for orders.
struct Moment {
    snapshot: Snapshot,
    seat: SeatId,
    view: Box<dyn View>,
}

/// Each awaited seat at each stage of the game's first scenario and its last.
fn moments(rules: &dyn Rules) -> Vec<Moment> {
    let mut files = rules.scenarios().to_vec();
    files.drain(1..files.len().max(2) - 1);
    let mut moments = Vec::new();
    for file in files {
        let mut position = start(&*rules.read_scenario(file).unwrap());
        for stage in 0..=STAGES[STAGES.len() - 1] {
            let awaiting = position.standing().awaiting;
            for &seat in awaiting.seats().iter().take(2).filter(|_| STAGES.contains(&stage)) {
                let view = position.view(Viewer::Seat(seat));
                moments.push(Moment { snapshot: position.save().unwrap(), seat, view });
            }
            step(&mut *position, None);
        }
    }
    moments
}

/// An input is a moment's number, a space, and what is typed then.
pub fn orders(rules: &'static dyn Rules) -> Target {
    let (moments, empty) = (moments(rules), Draft::default());
    let mut samples = Vec::new();
    for (nth, Moment { view, .. }) in moments.iter().enumerate() {
        let offered = view.suggest(&empty, "", 6).into_iter().chain(view.edits());
        let own = offered.map(|it| it.order).chain([view.autopilot().text()]);
        samples.extend(own.map(|text| format!("{nth} {text}")));
    }

    let (phrasings, manual) = (texts("tests/plain_orders", &[".tsv"]), rules.manual());
    let id = rules.read_scenario(rules.scenarios()[0]).unwrap().briefing().id;
    let rows = phrasings.lines().filter(|row| row.starts_with(&id));
    let plain = rows.filter_map(|row| row.split('\t').nth(2)).step_by(4);
    let scripts = texts("tests/inside/discord", &[".txt"]);
    let scripted = scripts.lines().filter_map(|line| Some(line.split_once("/o ")?.1));
    let examples = quoted(manual).map(|it| it.trim_start_matches("/o ")).chain(scripted);
    for (first, text) in plain.chain(examples).enumerate() {
        let mut numbers = (first..first + moments.len()).map(|nth| nth % moments.len());
        let fits = numbers.find(|&nth| moments[nth].view.check(&empty, text).is_ok());
        samples.extend(fits.map(|nth| format!("{nth} {text}")));
    }

    // Most mutants that are accepted are other spellings of a draft that has been played.
    let mut played = HashSet::new();
    let take = move |input: &str| {
        let Some((number, text)) = input.split_once(' ') else { return false };
        let nth = number.parse().unwrap_or(0) % moments.len();
        let moment = &moments[nth];
        let text = moment.view.split_done(text).0;
        drop(moment.view.unit(text));
        let Some(draft) = read(moment, text) else { return edit(rules, moment, text) };
        if played.insert((nth, draft.text())) {
            play(rules, moment, draft);
        }
        true
    };
    Target { samples, manual: manual.into(), take: typed(take) }
}

fn read(Moment { view, .. }: &Moment, text: &str) -> Option<Draft> {
    let empty = Draft::default();
    if is_one_in(4, text.as_bytes()) {
        view.suggest(&empty, text, 3);
        for reading in
            view.check_or_offer(&empty, text).err().into_iter().flat_map(|it| it.readings)
        {
            assert!(view.check(&empty, &reading).is_ok(), "{reading:?} is offered, and refused");
        }
    }
    view.check(&empty, text).ok()
}

fn play(rules: &dyn Rules, Moment { snapshot, seat, view }: &Moment, draft: Draft) {
    // A draft is stored in the game's own spelling, and read again when it is played.
    let account = view.read_back(&draft);
    assert!(!account.contains("no longer possible, and is left out"), "{account}");
    let mut position = rules.load(snapshot).unwrap();
    step(&mut *position, Some((*seat, draft.clone())));
    play_on(rules, &*position, 1);
    if is_one_in(32, draft.text().as_bytes()) {
        view.draw(None, Some(&draft)).unwrap();
    }
}

fn edit(rules: &dyn Rules, moment: &Moment, text: &str) -> bool {
    let mut position = rules.load(&moment.snapshot).unwrap();
    if position.edit(text).is_err() {
        return false;
    }
    let view = play_on(rules, &*position, 2);
    if is_one_in(32, text.as_bytes()) {
        view.draw(None, None).unwrap();
    }
    true
}
