//! What the engine's planner needs to know to play this game forward, and to offer plans.

use super::super::battle::{Battle, Outlook};
use super::super::field::{Cause, Field};
use super::super::orders::Order;
use super::super::troops::Morale;
use super::super::unit::ArmyId;
use super::super::{GrandManoeuvre, army_of, chart, seat_of, wording};
use super::guess;
use super::idea::Idea;
use super::survey::Survey;
use super::tactic::{Duty, Tactic};
use crate::dice::Dice;
use crate::engine::SeatId;
use crate::engine::par::Par;
use crate::engine::planner::{Advises, Effort, Intent, Level, Plannable, Sketch, Worth};
use crate::map::{DrawError, Picture};

/// The steps of a decision: for the first choice, and for each refinement of it. A million take
/// about a quarter of a second.
const NORMAL: u32 = 420_000;
const HARD: (u32, u32) = (2_200_000, 900_000);
/// A trial plays to the end if that is within so many turns, and costs no more than so many steps.
const FURTHEST: (u32, u32) = (21, 40_000);
/// The turns of a usual bound, and of the shortest trial.
const BOUND: u32 = 3;
/// Only so many tactics are tried that each can have this many trials, on average.
const TRIALS_EACH: u32 = 6;
/// The variations in each refinement, the ways to each plan, and the likely replies.
const VARIATIONS: usize = 7;
const WAYS: usize = 4;
const REPLIES: usize = 6;
/// What a shaken unit counts for, beside a broken one.
const SHAKEN: f64 = 0.3;

/// The work of one turn, which grows a little faster than the number of units.
fn steps(field: &Field) -> u32 {
    let units = field.units.iter().filter(|unit| unit.is_in_play()).count() as u32;
    units * (units + 100) / 3 + 1
}

/// The last turn of a trial that begins here.
fn horizon(field: &Field) -> u32 {
    let turns = (FURTHEST.1 / steps(field)).clamp(BOUND, FURTHEST.0);
    let turns = turns - turns % field.terms.bound.clamp(1, BOUND);
    (field.turn + turns - 1).min(field.terms.turns)
}

fn trial_turns(field: &Field) -> u32 {
    (horizon(field) + 1).saturating_sub(field.turn).max(1)
}

fn trial_steps(field: &Field) -> u32 {
    steps(field) * trial_turns(field)
}

fn survey(view: &Outlook) -> Option<Survey<'_>> {
    let staff = view.staff.as_ref().filter(|_| view.field.ending.is_none())?;
    Some(Survey::new(&view.field, staff))
}

/// How good a position is for an army. Points count for most where they turn the result.
fn value(field: &Field, army: ArmyId) -> f64 {
    let shaken =
        |army| field.troops(army).filter(|it| it.morale() == Morale::Shaken).count() as f64;
    let lead = f64::from(field.merit(army) - field.merit(army.enemy()));
    let handicap = f64::from(army.sign()) * f64::from(Par::handicap(field.terms.par));
    let result = match field.ending {
        Some(end) if end.cause == Cause::Collapse && !field.par_decides() => {
            end.winner.map_or(0.0, |winner| if winner == army { 1.0 } else { -1.0 })
        }
        _ => ((lead - handicap) / 3.0).tanh(),
    };
    0.5 * (lead + SHAKEN * (shaken(army.enemy()) - shaken(army))) + 3.0 * result
}

impl Plannable for GrandManoeuvre {
    type Tactic = Tactic;

    fn seat(view: &Outlook) -> Option<SeatId> {
        view.army().map(seat_of)
    }

    fn effort(view: &Outlook, level: Level) -> Effort {
        // Near the end trials are short, and only so many are worth making.
        let trial = trial_steps(&view.field);
        if level == Level::Hard {
            let (steps, each) = (HARD.0.min(500 * trial), HARD.1.min(300 * trial));
            return Effort { steps, refinements: 3, steps_per_refinement: each };
        }
        let steps = NORMAL.min(90 * trial);
        let rest = (NORMAL - steps).min(50 * trial);
        Effort { steps, refinements: (rest >= 40 * trial).into(), steps_per_refinement: rest }
    }

    fn steps(state: &Battle) -> u32 {
        steps(&state.field)
    }

    fn guess(view: &Outlook, dice: &mut Dice) -> Battle {
        let own = |army| view.staff.clone().filter(|staff| staff.army == army);
        let staff = |army| own(army).unwrap_or_else(|| guess::staff(&view.field, army, dice));
        Battle { staffs: ArmyId::BOTH.map(staff), field: view.field.clone(), luck: 0.0 }
    }

    fn tactics(view: &Outlook, level: Level) -> Vec<Tactic> {
        let trials = (Self::effort(view, level).steps / trial_steps(&view.field)).max(1);
        let mut tactics = survey(view).map(|it| it.distinct(it.all())).unwrap_or_default();
        tactics.truncate((trials / TRIALS_EACH).max(2) as usize);
        // The fewer and longer its trials, the more that luck can make of a rash tactic.
        let noise = (f64::from(trial_turns(&view.field)) / f64::from(trials)).sqrt();
        tactics.iter_mut().for_each(|it| it.doubt *= (3.0 * noise).min(2.0));
        tactics
    }

    fn variations(view: &Outlook, best: &Tactic, dice: &mut Dice) -> Vec<Tactic> {
        survey(view).map(|it| it.variations(best, VARIATIONS, dice)).unwrap_or_default()
    }

    fn reply(state: &Battle, seat: SeatId, dice: &mut Dice) -> Tactic {
        match (dice.draw(8, "reply"), army_of(seat)) {
            (0..3, _) if state.field.turn > 1 => Tactic::new(Idea::CarryOn, Duty::Keep),
            (6.., Some(army)) => {
                let mut all = Survey::new(&state.field, &state.staffs[army.index()]).all();
                all.swap_remove(dice.draw(all.len().min(REPLIES) as u32, "reply") as usize)
            }
            _ => Tactic::new(Idea::Usual, Duty::Free),
        }
    }

    fn orders(view: &Outlook, tactic: &Tactic, asked: u32) -> Vec<Order> {
        // A duty is counted in bounds of three turns, however often orders are asked for.
        let bounds = (asked * view.field.terms.bound).div_ceil(BOUND);
        view.staff.as_ref().map(|it| tactic.orders(&view.field, it, bounds)).unwrap_or_default()
    }

    fn is_far_enough(view: &Outlook, state: &Battle, _: Level) -> bool {
        state.field.turn > horizon(&view.field)
    }

    fn worth(view: &Outlook, Battle { field, luck, .. }: &Battle) -> Worth {
        let Some(army) = view.army() else { return Worth::default() };
        let change = |army| f64::from(field.merit(army) - view.field.merit(army));
        let [ours, theirs] = [army, army.enemy()].map(change);
        // What one side gives up is the other's gain.
        let gain = |ours: f64, theirs: f64| ours.max(0.0) - theirs.min(0.0);
        // Luck is nought on average, so taking it out steadies the value and does not bias it.
        let luck = f64::from(luck * army.sign());
        Worth {
            value: value(field, army) - luck,
            gain: gain(ours, theirs),
            loss: gain(theirs, ours),
        }
    }

    fn preference(_: &Outlook, tactic: &Tactic) -> f64 {
        -tactic.doubt
    }
}

impl Advises for GrandManoeuvre {
    fn intents(view: &Outlook) -> Vec<Intent<Tactic>> {
        let Some(survey) = survey(view) else { return Vec::new() };
        let kinds = [
            ("Attack", survey.attacks()),
            ("Outflank", survey.flank_marches()),
            ("Caution", survey.defences()),
            ("Withdraw", survey.retreats()),
        ];
        let kinds = kinds.into_iter().filter(|(_, tactics)| !tactics.is_empty());
        let likeliest = |tactics| survey.ranked(tactics).into_iter().take(WAYS).collect();
        kinds.map(|(name, tactics)| Intent { name, tactics: likeliest(tactics) }).collect()
    }

    fn title(view: &Outlook, tactic: &Tactic) -> String {
        tactic.idea.title(&view.field)
    }

    fn span(view: &Outlook) -> String {
        match horizon(&view.field) {
            last if last == view.field.terms.turns => "the rest of the battle".into(),
            last => wording::turns(view.field.turn, last),
        }
    }

    fn draw_plans(view: &Outlook, plans: &[Sketch<Self>]) -> Result<Vec<Picture>, DrawError> {
        chart::draw_plans(view, plans).map(|picture| vec![picture])
    }
}
