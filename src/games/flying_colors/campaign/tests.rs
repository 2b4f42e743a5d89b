//! Each campaign rule, from the source's "Campaigning" and the specification's section 16.

use super::turn::{Entry, Stage, War};
use super::{Plan, SailCampaign, View};
use crate::dice::{Dice, Seed};
use crate::engine::{Game, Presentation, Seat, SeatId, Viewer};
use crate::games::contract_test::{Chance, Probe};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::names::fold;
use crate::games::flying_colors::ship::{Colours, FleetId, Health, Presence, Ship};
use crate::games::flying_colors::tests::helpers::add_orders;
use crate::text::join;

const BRITISH: FleetId = FleetId::First;
const FRENCH: FleetId = FleetId::Second;

impl Probe for SailCampaign {
    /// Conceding often keeps five battles short.
    fn random_order(view: &View, chance: &mut Chance) -> String {
        if !view.is_in_port() {
            return if chance.one_in(4) {
                "concede".to_owned()
            } else {
                FlyingColors::random_order(&view.lookout, chance)
            };
        }
        let ships: Vec<_> = view
            .record
            .squadrons
            .iter()
            .flat_map(|it| it.ships.iter().chain(&it.expected))
            .collect();
        let orders = [
            "bank #",
            "roll #",
            "SHIP: repair",
            "SHIP hull #",
            "scuttle SHIP",
            "want SHIP",
            "leave gaps",
            "hughes: aboard SHIP",
        ];
        let ship = chance.pick(&ships).map_or("", |ship| &ship.name);
        chance
            .pick(&orders)
            .unwrap()
            .replace("SHIP", ship)
            .replace('#', &chance.below(5).to_string())
    }

    fn change_secrets(war: &mut War, seat: SeatId, chance: &mut Chance) {
        FlyingColors::change_secrets(&mut war.battle, seat, chance);
    }

    fn confides(owner: &Seat, other: &Seat) -> bool {
        FlyingColors::confides(owner, other)
    }
}

struct Campaign {
    war: War,
    /// The last report, and then its log.
    said: String,
}

impl Campaign {
    fn with(options: &[&str]) -> Self {
        let first = SailCampaign::read_scenario(SailCampaign::SCENARIOS[0]).unwrap();
        let scenario =
            options.iter().fold(first, |scenario, option| scenario.vary(option).unwrap());
        let seats: Vec<_> =
            SailCampaign::briefing(&scenario).seats.iter().map(|seat| seat.id).collect();
        Self {
            war: SailCampaign::start(&scenario, &seats, &mut Dice::loaded([9, 0])).0,
            said: String::new(),
        }
    }

    fn new() -> Self {
        Self::with(&[])
    }

    fn board(&self) -> &Board {
        &self.war.battle.board
    }

    fn find(&self, name: &str) -> Option<&Ship> {
        self.board().ships.iter().find(|ship| fold(&ship.name) == fold(name))
    }

    #[track_caller]
    fn ship(&self, name: &str) -> &Ship {
        self.find(name).expect(name)
    }

    fn change(mut self, name: &str, change: impl FnOnce(&mut Ship)) -> Self {
        let id = self.ship(name).id;
        change(&mut self.war.battle.board[id]);
        self
    }

    fn hit(self, name: &str, hull: u8, rigging: u8) -> Self {
        self.change(name, |ship| {
            (ship.hull_hits, ship.rigging_hits, ship.dismasted) = (hull, rigging, rigging == 15)
        })
    }

    fn sink(self, name: &str) -> Self {
        self.change(name, |ship| ship.presence = Presence::Sunk { turn: 1 })
    }

    fn plan(&self, seat: SeatId, text: &str) -> Result<Plan, String> {
        let view = SailCampaign::view(&self.war, Viewer::Seat(seat));
        add_orders::<SailCampaign>(&view, Plan::default(), text).map_err(|refusal| refusal.why)
    }

    /// Each side's senior sends his orders, and any other seat carries on.
    #[track_caller]
    fn send(mut self, british: &str, french: &str, dice: &[u32]) -> Self {
        let seniors = super::seniors(&self.war);
        let orders = |seat| {
            [british, french]
                .into_iter()
                .zip(seniors)
                .find(|it| it.1 == Some(seat))
                .map_or("", |it| it.0)
        };
        let seats = SailCampaign::standing(&self.war).awaiting.seats().to_vec();
        let sent =
            seats.into_iter().map(|seat| (seat, self.plan(seat, orders(seat)).unwrap())).collect();
        let news =
            SailCampaign::apply(&mut self.war, sent, &mut Dice::loaded(dice.iter().copied()));
        let report = SailCampaign::report(
            &SailCampaign::view(&self.war, Viewer::Spectator),
            &news.iter().collect::<Vec<_>>(),
        );
        let log = news.iter().filter_map(|told| SailCampaign::explain(&told.event));
        self.said = join(
            [report.headline]
                .into_iter()
                .chain(report.lines.into_iter().map(|line| line.text))
                .chain(log),
            "\n",
        );
        self
    }

    /// The French concede at once, so that the British are the victors.
    fn british_win(self) -> Self {
        self.send("all: hold fire", "all: hold fire; concede", &[])
    }

    fn bank_all(self) -> Self {
        self.send("bank all", "bank all", &[])
    }

    fn entry(&self, battle: usize, fleet: FleetId) -> Entry {
        self.war.record.accounts[battle].entries[fleet.index()]
    }

    fn hits(&self, name: &str) -> (u8, u8) {
        (self.ship(name).hull_hits, self.ship(name).rigging_hits)
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.said.contains(words), "“{words}” is not in:\n{}", self.said);
        self
    }
}

#[test]
fn five_battles_follow_the_schedule_and_the_banked_points_decide() {
    let (mut campaign, mut fought) = (Campaign::new(), Vec::new());
    for battle in 0..5 {
        fought.push(campaign.board().terms.title.to_string());
        campaign = if battle < 3 {
            campaign.british_win()
        } else {
            campaign.send("concede; all: hold fire", "all: hold fire", &[])
        };
        // Two of the first 10 points are spent, and the last battle's all count.
        campaign = match battle {
            0 => campaign.send("roll 2", "", &[0, 0]),
            4 => campaign,
            _ => campaign.bank_all(),
        };
    }
    assert_eq!(fought, ["Sadras", "Providien", "Negapatam", "Trincomalee", "Cuddalore"]);
    let standing = SailCampaign::standing(&campaign.war);
    assert_eq!(
        standing.awaiting.outcome().unwrap().summary,
        "The British win the campaign, by 28 points to 20."
    );
    assert_eq!(standing.turn, 5);
}

#[test]
fn a_battle_has_no_break_checks_and_no_turn_limit() {
    let mut campaign = ["Monmouth", "Burford", "Eagle", "Worcester", "Hero", "Isis"]
        .into_iter()
        .fold(Campaign::new(), Campaign::sink);
    campaign.war.battle.board.turn = 12;
    assert_eq!(campaign.send("", "", &[]).board().turn, 13);
}

#[test]
fn a_turn_cap_or_fleets_that_never_meet_leave_no_victor() {
    let capped =
        Campaign::with(&["turn-cap=1"]).send("", "", &[]).says("neither side is the victor");
    assert_eq!((capped.war.record.stage, capped.entry(0, BRITISH).earned), (Stage::Refitting, 0));
    assert_eq!(capped.bank_all().board().terms.turns, Some(1));
    let mut idle = Campaign::new();
    idle.war.battle.board.turn = 20;
    idle.send("", "", &[]).says("The guns have fallen silent");
}

#[test]
fn a_ship_withdraws_from_more_than_ten_hexes_and_not_from_ten() {
    let off_heros = |column: u8| {
        let adrift = Campaign::new()
            .change("Exeter", |ship| ship.anchored = true)
            .change("Héros", |ship| ship.anchored = true);
        let far = adrift.change("Exeter", |ship| {
            ship.berth = format!("B{column}20-{column}19").parse().unwrap()
        });
        let far = far.change("Héros", |ship| ship.berth = "B5220-5219".parse().unwrap());
        far.send("exeter: withdraw", "", &[]).ship("Exeter").presence
    };
    assert_eq!(off_heros(40), Presence::Exited);
    assert_eq!(off_heros(43), Presence::OnMap);
}

#[test]
fn the_side_that_is_left_is_the_victor_and_adds_ten_and_only_cripples_that_withdrew_score() {
    // Exeter is worth 4, and half of that once damaged.
    let campaign =
        Campaign::new().hit("Exeter", 10, 0).hit("Isis", 1, 0).send("all: withdraw", "", &[]);
    assert_eq!([BRITISH, FRENCH].map(|fleet| campaign.entry(0, fleet).earned), [0, 12]);
    assert_eq!(campaign.board().admirals[0].health, Health::Withdrawn);
    let next = campaign.says("The French hold the sea").bank_all();
    assert_eq!(
        (next.board().roster(BRITISH).count(), next.board().by_seniority(BRITISH)[0].quality),
        (9, 3)
    );
}

#[test]
fn if_both_sides_leave_together_neither_is_the_victor() {
    let campaign =
        Campaign::new().send("all: withdraw", "all: withdraw", &[]).says("neither is the victor");
    assert_eq!([BRITISH, FRENCH].map(|fleet| campaign.entry(0, fleet).earned), [0, 0]);
}

#[test]
fn at_the_alternating_pace_the_sides_withdraw_by_turns_and_a_pass_stops_it() {
    let gone = |british: &str, french: &str| {
        let mut campaign = Campaign::with(&["alternating"]);
        // One roll gives the initiative, for this turn and the next.
        while campaign.board().turn == 1 && campaign.board().ending.is_none() {
            campaign = campaign.send(british, french, &[9, 0]);
        }
        let gone = |fleet| campaign.board().roster(fleet).filter(|it| it.has_withdrawn()).count();
        [BRITISH, FRENCH].map(gone)
    };
    // The French have the lower Audacity, and so the first option.
    assert_eq!(gone("all: withdraw", ""), [0, 0]);
    assert_eq!(gone("", "all: withdraw"), [0, 1]);
    assert_eq!(gone("exeter: withdraw", "all: withdraw"), [1, 2]);
    assert_eq!(gone("all: withdraw", "sphinx: withdraw"), [1, 1]);
}

#[test]
fn a_ship_that_cannot_run_strikes_when_her_fleet_concedes_and_becomes_a_prize() {
    let caught = Campaign::new()
        .hit("Sphinx", 3, 15)
        .change("Sphinx", |ship| ship.berth = "A3328-3327".parse().unwrap());
    // A 64 is worth 4, and half as much again as a prize.
    let campaign = caught.british_win().says("Prizes: Sphinx");
    assert_eq!(campaign.entry(0, BRITISH).earned, 16);
    let next = campaign.bank_all();
    let prize = next.ship("Sphinx");
    assert_eq!(
        (prize.fleet, prize.colours, next.hits("Sphinx"), prize.dismasted),
        (BRITISH, Colours::Own, (3, 15), true)
    );
    assert_eq!(next.board().roster(FRENCH).count(), 11);
}

#[test]
fn a_struck_ship_goes_home_as_a_cripple_unless_the_enemy_is_the_victor() {
    let struck =
        || Campaign::with(&["turn-cap=1"]).change("Exeter", |ship| ship.colours = Colours::Struck);
    for campaign in [struck().british_win(), struck().send("", "", &[])] {
        assert_eq!(campaign.entry(0, FRENCH).earned, 2);
        assert_eq!(campaign.bank_all().ship("Exeter").fleet, BRITISH);
    }
}

#[test]
fn hull_and_rigging_hits_carry_over_but_marines_and_fires_mend() {
    let hurt = Campaign::new()
        .hit("Exeter", 10, 4)
        .change("Exeter", |ship| ship.marine_hits = 1)
        .british_win()
        .bank_all();
    assert_eq!(
        (hurt.hits("Exeter"), hurt.ship("Exeter").marine_hits, hurt.ship("Exeter").is_damaged()),
        ((10, 4), 0, true)
    );
}

#[test]
fn a_point_mends_eight_hull_or_ten_rigging_shared_among_ships() {
    let in_port = || Campaign::new().hit("Exeter", 5, 6).hit("Isis", 4, 4).british_win();
    let exact =
        in_port().send("exeter: hull 5, rigging 6; isis: hull 3, rigging 4; bank 8", "", &[]);
    assert_eq!(
        (exact.hits("Exeter"), exact.hits("Isis"), exact.entry(0, BRITISH).repairs),
        ((0, 0), (1, 0), 2)
    );
    let refusal = in_port().plan(SeatId(0), "exeter: repair; isis: repair; bank 8").err().unwrap();
    assert_eq!(refusal, "That would take 11 points in all, and you have 10.");
}

#[test]
fn a_refit_order_is_read_as_it_was_meant_or_refused_with_its_cause() {
    let in_port = Campaign::new().hit("Exeter", 5, 1).british_win();
    for (typed, why) in [
        ("bank 0.5", "needs a whole number"),
        ("exeter: hull 0.3", "needs a whole number"),
        ("exeter: rigging 2", "Exeter has only 1 rigging hit."),
        ("isis: hull 3", "Isis has no hull hits."),
        ("all: repair", "one ship in each order"),
        ("exeter + isis: scuttle", "one ship in each order"),
    ] {
        let refusal = in_port.plan(SeatId(0), typed).err().unwrap();
        assert!(refusal.contains(why), "{typed}: {refusal}");
    }
    assert_eq!(in_port.send("repair exeter hull 3; bank 9", "", &[]).hits("Exeter"), (2, 1));
}

#[test]
fn a_refit_is_read_back_as_it_will_be_carried_out() {
    let in_port = Campaign::new().british_win();
    let orders = "want sultan; want sultan; hughes: aboard exeter; exeter: scuttle";
    let view = SailCampaign::view(&in_port.war, Viewer::Seat(SeatId(0)));
    let read_back = SailCampaign::read_back(&view, &in_port.plan(SeatId(0), orders).unwrap());
    assert!(read_back.contains("First choice: Sultan.\n"), "{read_back}");
    assert!(read_back.contains("**Hughes** cannot have Exeter"), "{read_back}");
}

#[test]
fn the_ready_plan_mends_what_is_worth_a_point_rolls_for_what_is_promised_and_banks_the_rest() {
    let campaign =
        Campaign::new().hit("Exeter", 8, 0).hit("Isis", 1, 2).british_win().send("", "", &[7]);
    // One roll of 7 brings both ships, so that the other rolls are banked.
    assert_eq!(campaign.entry(0, BRITISH), Entry { earned: 10, repairs: 1, rolls: 1 });
    assert_eq!(
        (campaign.hits("Exeter").0 + campaign.hits("Isis").0, campaign.hits("Isis").1),
        (1, 2)
    );
    campaign.says("1 on repairs, 1 on rolls, 8 banked. Joined: Sultan and Magnanime.");
}

#[test]
fn a_ship_with_no_hull_left_is_mended_or_scuttled() {
    // She has 18 hull in all, and does not sink on a die of 0.
    let wreck = || Campaign::new().hit("Exeter", 19, 0).send("", "concede", &[9, 0, 0]);
    assert!(wreck().send("roll 0", "", &[]).ship("Exeter").hull_left() > 0);
    assert!(wreck().bank_all().says("Scuttled: Exeter").find("Exeter").is_none());
}

#[test]
fn banked_points_cannot_be_spent_later() {
    let campaign = Campaign::with(&["turn-cap=1"]).british_win().bank_all().send("", "", &[]);
    assert_eq!(campaign.war.record.banked(BRITISH), 10);
    assert!(campaign.plan(SeatId(0), "roll 1").err().unwrap().contains("you have 0"));
}

#[test]
fn both_reinforcement_tables_give_what_is_printed() {
    let mut trincomalee = Campaign::new();
    for _ in 0..3 {
        trincomalee = trincomalee.british_win().bank_all();
    }
    let saved = serde_json::to_string(&trincomalee.british_win().war).unwrap();
    let brings = |dice: &[u32]| {
        let campaign = Campaign { war: serde_json::from_str(&saved).unwrap(), said: String::new() };
        campaign.send("roll 1", "", dice).board().roster(BRITISH).count() - 9
    };
    assert_eq!((0..9).map(|die| brings(&[die])).collect::<Vec<_>>(), [0, 0, 0, 0, 1, 1, 1, 2, 2]);
    assert_eq!(
        (0..10).map(|die| brings(&[9, die])).collect::<Vec<_>>(),
        [0, 1, 1, 1, 2, 2, 2, 3, 3, 1]
    );
}

#[test]
fn a_double_nine_brings_any_second_or_third_rate_even_with_none_promised() {
    let in_port = || Campaign::new().send("concede", "", &[]);
    assert!(in_port().send("", "roll 1", &[8]).find("Illustre").is_none());
    let lucky = in_port().send("", "roll 1; want citoyen", &[9, 9]);
    assert_eq!(lucky.ship("Citoyen").fleet, FRENCH);
    // A 1st rate and a 64 are not to be had.
    for ship in ["bretagne", "hardi"] {
        assert!(
            in_port()
                .plan(SeatId(1), &format!("want {ship}"))
                .err()
                .unwrap()
                .contains("No roll can bring")
        );
    }
}

#[test]
fn a_ship_that_was_missed_stays_promised_and_the_one_wanted_comes_first() {
    let campaign = Campaign::new().british_win().send("roll 1; want magnanime", "", &[4]);
    assert!(campaign.find("Magnanime").is_some() && campaign.find("Sultan").is_none());
    assert!(campaign.british_win().send("roll 1", "", &[4]).find("Sultan").is_some());
}

#[test]
fn a_fallen_admiral_is_replaced_by_a_lesser_one_and_his_subordinate_leads_the_next_battle() {
    let mut campaign = Campaign::new();
    campaign.war.battle.board.admirals[0].health = Health::Killed;
    let seniors = |campaign: &Campaign| {
        join(
            campaign
                .board()
                .by_seniority(BRITISH)
                .iter()
                .map(|it| format!("{} {}-{}", it.name, it.range, it.quality)),
            ", ",
        )
    };
    let providien = campaign.british_win().bank_all();
    assert_eq!(seniors(&providien), "King 4-2, Hughes 6-2");
    assert_eq!(seniors(&providien.british_win().bank_all()), "Hughes 6-2, King 4-2");
}

#[test]
fn an_admiral_boards_the_ship_asked_for_or_another_if_his_own_is_gone() {
    let campaign =
        Campaign::new().sink("Exeter").british_win().send("bank all; hughes: aboard hero", "", &[]);
    let flagships: Vec<_> = campaign
        .board()
        .by_seniority(BRITISH)
        .iter()
        .map(|it| &campaign.board()[it.aboard])
        .collect();
    assert_eq!(&*flagships[0].name, "Hero");
    assert!(flagships[1].is_fighting() && flagships[1].id != flagships[0].id);
}

#[test]
fn the_line_closes_up_for_missing_ships_unless_told_to_leave_gaps() {
    let eagle = |orders| {
        Campaign::new().british_win().send(orders, "", &[]).ship("Eagle").berth.bow.to_string()
    };
    // She is printed third, behind Sultan, who has not come.
    assert_eq!(eagle("bank all"), "B4505");
    assert_eq!(eagle("bank all; leave gaps"), "B4508");
}

#[test]
fn ships_with_no_printed_place_lie_clear_in_every_battle() {
    let mut campaign = Campaign::new();
    for _ in 0..4 {
        let before = campaign.war.record.squadrons[0].ships.len();
        campaign = campaign.british_win().send("roll 10", "", &[9; 20]);
        let board = campaign.board();
        assert_eq!(board.roster(BRITISH).count(), campaign.war.record.squadrons[0].ships.len());
        assert!(board.roster(BRITISH).count() >= before);
        for ship in board.on_map() {
            assert!(
                board.terms.sheets.contains(ship.berth.bow)
                    && board.in_the_way(ship.id, ship.berth).is_none(),
                "{}",
                ship.name
            );
        }
    }
    assert!(campaign.board().roster(BRITISH).count() > 20);
}

#[test]
fn ajaxs_rigging_hits_at_negapatam_add_to_her_own() {
    let campaign =
        Campaign::new().hit("Ajax", 0, 2).british_win().bank_all().british_win().bank_all();
    assert_eq!((campaign.hits("Ajax"), campaign.ship("Ajax").is_yet_to_enter()), ((0, 5), true));
}

#[test]
fn a_side_with_no_ship_forfeits_the_rest() {
    let names: Vec<_> =
        Campaign::new().board().roster(BRITISH).map(|ship| ship.name.clone()).collect();
    let sunk =
        names.iter().fold(Campaign::new(), |campaign, name| campaign.sink(name)).send("", "", &[]);
    let earned = sunk.entry(0, FRENCH).earned;
    assert_eq!(
        sunk.bank_all()
            .says("Only the French have a ship to send to Cuddalore")
            .war
            .record
            .banked(FRENCH),
        earned + 40
    );
}

#[test]
fn teams_options_and_house_tables_carry_through() {
    let mut campaign = Campaign::with(&["teams", "first-broadside"]);
    std::sync::Arc::make_mut(&mut campaign.war.battle.board.tables).damage.vulnerable_at = 7;
    assert!(campaign.plan(SeatId(1), "concede").err().unwrap().contains("Only the British centre"));
    let in_port = campaign.british_win();
    assert_eq!(SailCampaign::standing(&in_port.war).awaiting.seats(), [SeatId(0), SeatId(3)]);
    let next = in_port.bank_all();
    assert_eq!(&*next.board().officer_over(next.ship("Exeter").id).unwrap().name, "British van");
    assert!(next.board().terms.first_broadside && next.board().tables.damage.vulnerable_at == 7);
}

#[test]
fn resigning_gives_up_the_whole_campaign() {
    for mut campaign in [Campaign::new(), Campaign::new().british_win()] {
        SailCampaign::resign(&mut campaign.war, SeatId(0));
        let standing = SailCampaign::standing(&campaign.war);
        assert_eq!(
            standing.awaiting.outcome().unwrap().summary,
            "The British resign. The French win the campaign."
        );
    }
}

#[test]
fn each_battle_that_has_ended_has_its_result() {
    let campaign = Campaign::new();
    assert!(super::chapter_results(&campaign.war).is_empty());
    let campaign = campaign.british_win().bank_all();
    assert_eq!(super::chapter_results(&campaign.war).len(), 1);
    let campaign = campaign.send("all: hold fire; concede", "all: hold fire", &[]);
    assert_eq!(
        super::chapter_results(&campaign.war),
        [
            "Sadras: the British win (points: British 10, French 0).",
            "Providien: the French win (points: British 0, French 10)."
        ]
    );
}

#[test]
fn a_seat_that_is_filled_again_in_a_later_battle_has_its_division() {
    let (mut left, stayed) =
        (Campaign::with(&["teams"]), Campaign::with(&["teams"]).british_win().bank_all());
    let van = left.board().officers[1].clone();
    SailCampaign::resign(&mut left.war, van.seat);
    let mut left = left.british_win().bank_all();
    let side = super::side(left.board(), BRITISH);
    let seat = Seat { id: van.seat, side, name: van.name.to_string(), optional: true };
    super::reinstate(&mut left.war, &seat).unwrap();
    let ships = |board: &Board| board.ids(|ship| board.is_under(ship.id, van.seat));
    assert!(!ships(left.board()).is_empty() && ships(left.board()) == ships(stayed.board()));
    assert_eq!(left.board().officers, stayed.board().officers);
}

#[test]
fn bots_finish_the_campaign() {
    let mut campaign = Campaign::new();
    let mut dice = Dice::new(Seed::numbered(9, 0), 0);
    while let [first, second] = *SailCampaign::standing(&campaign.war).awaiting.seats() {
        let orders = |seat| {
            join(
                SailCampaign::autopilot(&SailCampaign::view(&campaign.war, Viewer::Seat(seat))),
                ";",
            )
        };
        let sent = [first, second].map(|seat| (seat, campaign.plan(seat, &orders(seat)).unwrap()));
        SailCampaign::apply(&mut campaign.war, sent.into(), &mut dice);
        assert!(SailCampaign::standing(&campaign.war).turn < 300);
    }
    assert_eq!(campaign.war.record.accounts.len(), 5);
}

#[test]
fn a_mistake_in_a_campaigns_file_gets_its_line() {
    for (right, wrong, line, cause) in [
        ("\"providien\"", "\"provdien\"", 16, "did you mean providien?"),
        ("\"Sultan\"", "\"Sultn\"", 13, "did you mean Sultan?"),
        ("\"providien\"", "\"doggersbank\"", 15, "the French as its second"),
    ] {
        let error =
            SailCampaign::read_scenario(&SailCampaign::SCENARIOS[0].replacen(right, wrong, 1))
                .err()
                .unwrap();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_refit_takes_plain_words() {
    use crate::engine::{Draft, Erased, Snapshot};

    let port = Campaign::new().hit("Exeter", 5, 6).british_win();
    let json = serde_json::to_string(&port.war).unwrap();
    let snapshot = Snapshot { version: SailCampaign::SNAPSHOT_VERSION, json };
    let position = Erased::<SailCampaign>::RULES.load(&snapshot).unwrap();
    let view = position.view(Viewer::Seat(SeatId(0)));
    for (typed, meant) in [
        ("please fix the exeter's rigging and save two points", "exeter: rigging 6; bank 2"),
        ("don't repair exeter", "exeter: hull 0, rigging 0"),
        ("put hughes aboard the hero", "hughes: aboard hero"),
        ("carry on", ""),
    ] {
        assert_eq!(view.check(&Draft::default(), typed).map(|it| it.text()), Ok(meant.into()));
    }
}
