//! A position in a few lines, played through the real parser with loaded dice.

use super::super::battle::Battle;
use super::super::geometry::{Spot, spot};
use super::super::orders::Plan;
use super::super::scenario::Scenario;
use super::super::unit::{ArmyId, Base, Unit};
use super::super::{GrandManoeuvre, orders, wording};
use crate::dice::Dice;
use crate::engine::{Audience, Draft, Game, Position, Refusal, SeatId, View, Viewer};
use crate::games::contract_test::position_of;
use crate::map::Vector;

pub struct Sketch {
    pub battle: Battle,
    plans: [Plan; 2],
    /// Of the last turn played.
    pub log: String,
    pub report: String,
}

/// `69th, kind="light", class="B"` as a scenario file has it.
fn units(line: &str) -> String {
    let entry = |unit: &str| {
        let (name, keys) = unit
            .split_once(',')
            .map_or((unit, String::new()), |(name, keys)| (name, format!(",{keys}")));
        format!("{{ name = '{}'{keys} }},", name.trim())
    };
    line.split(';').filter(|unit| !unit.trim().is_empty()).map(entry).collect()
}

/// `Ney 100/60 0: 69th; 76th | 39th`: a good brigadier, his place and facing, and two lines.
fn brigade(text: &str) -> String {
    let (head, lines) = text.split_once(':').unwrap();
    let [name, at, facing] = head.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{head}")
    };
    let (first, second) = lines.split_once('|').unwrap_or((lines, ""));
    let (at, first, second) = (at.replace('/', ", "), units(first), units(second));
    format!(
        "[[army.brigade]]\nname = '{name}'\nrating = 'good'\nat = [{at}]\nfacing = {facing}\n\
         first = [{first}]\nsecond = [{second}]\n"
    )
}

impl Sketch {
    /// Two armies on a table of 200 cm, the first with the south edge: a nation, then a brigade to
    /// each line. Each has its commander and some spare battalions in a far corner. A bound is one
    /// turn.
    pub fn new(south: &str, north: &str) -> Self {
        Self::with("", south, north)
    }

    /// `extra` is more of the scenario file: keys, then terrain.
    pub fn with(extra: &str, south: &str, north: &str) -> Self {
        let army = |text: &str, edge: &str, y: u8| {
            let (nation, brigades) = text.split_once('\n').unwrap();
            let spares = format!("Spare-{edge} 180/{y} 0: {}", format!("{edge} depot;").repeat(4));
            let brigades: String = brigades.lines().chain([&*spares]).map(brigade).collect();
            let commander =
                format!("{{ name = 'Chief-{edge}', rating = 'excellent', at = [5, {y}] }}");
            format!(
                "[[army]]\nnation = '{nation}'\nedge = '{edge}'\ncommander = {commander}\n\
                 maddened_on = 6\n{brigades}"
            )
        };
        let year = if extra.contains("year") { "" } else { "year = 1805" };
        let defender = north.lines().next().unwrap();
        let head = "game = 'grand-manoeuvre'\nid = 'sketch'\ntitle = 'Sketch'\nstory = ''\ntable \
             = [200, 200]\nturns = 30\nrifles = true";
        let text = format!(
            "{head}\ndefender = '{defender}'\n{year}\n{extra}\n{}{}",
            army(south, "south", 5),
            army(north, "north", 195)
        );
        Self::of(&Scenario::read(&text).unwrap().vary("single-turns").unwrap())
    }

    pub fn of(scenario: &Scenario) -> Self {
        let mut battle = scenario.opening.clone();
        battle.open();
        Self { battle, plans: Default::default(), log: String::new(), report: String::new() }
    }

    pub fn scenario(id: &str) -> Scenario {
        GrandManoeuvre::SCENARIOS
            .iter()
            .map(|text| Scenario::read(text).unwrap())
            .find(|it| it.id == id)
            .unwrap()
    }

    pub fn vimeiro() -> Self {
        Self::of(&Self::scenario("vimeiro"))
    }

    /// Gives orders, each to whichever army has the brigade that it names.
    pub fn order(&mut self, text: &str) -> &mut Self {
        for text in text.split(';') {
            let field = &self.battle.field;
            let parsed = ArmyId::BOTH.map(|army| orders::parse(field, army, text));
            let army = parsed
                .iter()
                .position(Result::is_ok)
                .unwrap_or_else(|| panic!("`{text}` cannot be read"));
            let checked = parsed
                .into_iter()
                .flatten()
                .next()
                .map(|order| orders::check(field, &self.plans[army], &order));
            self.plans[army] =
                checked.unwrap().unwrap_or_else(|refused| panic!("`{text}`: {}", refused.fault));
        }
        self
    }

    /// Plays a bound with these dice, and the last of them for every die after.
    pub fn roll(&mut self, dice: &[u32]) -> &mut Self {
        let faces = dice.iter().chain(std::iter::repeat_n(dice.last().unwrap(), 2000));
        self.play(&mut Dice::loaded(faces.map(|face| face - 1)))
    }

    pub fn play(&mut self, dice: &mut Dice) -> &mut Self {
        let events = self.battle.play(std::mem::take(&mut self.plans), dice);
        self.log = events
            .iter()
            .filter_map(|told| wording::explain(&told.event))
            .collect::<Vec<_>>()
            .join("\n");
        let public: Vec<_> = events.iter().filter(|told| told.audience == Audience::All).collect();
        let report = wording::report(&self.battle.field, &public);
        self.report = report
            .lines
            .into_iter()
            .fold(report.headline, |text, line| format!("{text}\n{}", line.text));
        self
    }

    /// Plays on with 4s, which pass most tests and tie an even fight.
    pub fn turns(&mut self, turns: usize) -> &mut Self {
        (0..turns).for_each(|_| _ = self.roll(&[4]));
        self
    }

    pub fn edit(&mut self, text: &str) -> &mut Self {
        for text in text.split(';') {
            crate::engine::edit::<GrandManoeuvre>(&mut self.battle, text).unwrap();
        }
        self
    }

    #[track_caller]
    pub fn logs(&mut self, words: &str) -> &mut Self {
        assert!(self.log.contains(words), "no “{words}” in:\n{}", self.log);
        self
    }

    #[track_caller]
    pub fn never_logs(&mut self, words: &str) -> &mut Self {
        assert!(!self.log.contains(words), "“{words}” in:\n{}", self.log);
        self
    }

    pub fn unit(&self, name: &str) -> &Unit {
        self.battle
            .field
            .units
            .iter()
            .find(|unit| &*unit.name == name)
            .unwrap_or_else(|| panic!("no {name}"))
    }

    #[track_caller]
    pub fn is(&mut self, name: &str, condition: &str) -> &mut Self {
        assert_eq!(self.unit(name).condition.to_string(), condition, "{name}:\n{}", self.log);
        self
    }

    #[track_caller]
    pub fn stands(&mut self, name: &str, x: f32, y: f32) -> &mut Self {
        let at: Spot = self.unit(name).pose.at;
        assert!(at.distance(spot(x, y)) < 0.3, "{name} is at {at:?}, not {x}/{y}:\n{}", self.log);
        self
    }

    pub fn gap(&self, a: &str, b: &str) -> f32 {
        self.unit(a).footprint().gap(&self.unit(b).footprint())
    }

    pub fn bases(&self, owner: &str) -> Vec<&Base> {
        let mut bases: Vec<&Base> = self
            .battle
            .field
            .screen
            .iter()
            .filter(|base| base.owner == self.unit(owner).id)
            .collect();
        bases.sort_by_key(|base| base.nth);
        bases
    }

    /// A unit's bases, each as its class and modifier: "C C-1", or "reserve".
    pub fn screen(&self, owner: &str) -> String {
        let word = |base: &&Base| match (base.reserve, base.source.modifier()) {
            (true, _) => "reserve".to_owned(),
            (_, 0) => base.class.to_string(),
            (_, modifier) => format!("{}{modifier}", base.class),
        };
        self.bases(owner).iter().map(word).collect::<Vec<_>>().join(" ")
    }

    pub fn position(&self) -> Box<dyn Position> {
        position_of::<GrandManoeuvre>(&self.battle)
    }

    pub fn view(&self, seat: u8) -> Box<dyn View> {
        self.position().view(Viewer::Seat(SeatId(seat)))
    }

    pub fn read_back(&self, seat: u8, text: &str) -> String {
        let view = self.view(seat);
        view.read_back(&view.check(&Draft::default(), text).unwrap())
    }

    pub fn refusal(&self, seat: u8, text: &str) -> Refusal {
        self.view(seat).check(&Draft::default(), text).expect_err(text)
    }
}

#[track_caller]
pub fn says(text: impl ToString, words: &str) {
    assert!(text.to_string().contains(words), "no “{words}” in:\n{}", text.to_string());
}
