//! Bills, interest and the shop.

use super::sketch::{Mission, has, scenario};
use crate::engine::{Career, CareerData, SeatId};
use crate::games::black_flag::career::{Logbook, Slip};

/// An unscathed Fighter's win, begun with the buyout as it stands.
pub fn slip(book: &Logbook, earned: i64) -> Slip {
    let buyout_at_launch = book.launch().unwrap().1;
    Slip {
        earned,
        won: true,
        kills: 0,
        tier: 4,
        hull_lost: 0,
        destroyed: false,
        fired_missiles: false,
        buyout_at_launch,
        contract: None,
    }
}

fn with_balance(credits: i64) -> Logbook {
    let mut book = Logbook::begin();
    book.settle(slip(&book, credits)).unwrap();
    book
}

#[track_caller]
fn refuses(book: &Logbook, item: &str, why: &str) {
    has(&book.clone().buy(item).unwrap_err().to_string(), why);
}

#[test]
fn repairs_and_missiles_come_out_of_the_pay() {
    let mut book = Logbook::begin();
    let account =
        book.settle(Slip { hull_lost: 7, fired_missiles: true, ..slip(&book, 25_000) }).unwrap();
    has(
        &account,
        "less 1,400 cR for repairs and 1,000 cR for missiles. Balance **22,600 cR**, buyout \
         1,000,000 cR.",
    );
}

#[test]
fn a_lost_ship_is_replaced_instead_on_borrowed_money_and_interest_follows() {
    let mut book = Logbook::begin();
    let account =
        book.settle(Slip { destroyed: true, hull_lost: 15, ..slip(&book, 6000) }).unwrap();
    has(
        &account,
        "8,000 cR for a new ship. Borrowed: 2,000 cR. Balance **0 cR**, buyout 1,002,000 cR.",
    );
    for buyout in ["1,002,500 cR", "1,003,125 cR", "1,003,906 cR"] {
        has(&book.settle(slip(&book, 0)).unwrap(), buyout);
    }
    for _ in 0..500 {
        book.settle(slip(&book, 0)).unwrap();
    }
    has(&book.sheet(), "buyout 1,000,000,000,000 cR");
}

#[test]
fn the_first_ship_is_a_free_scout_or_fighter_and_later_ones_go_by_tier() {
    let mut book = Logbook::begin();
    has(&book.buy("scout").unwrap(), "costs nothing");
    book.settle(slip(&book, 70_000)).unwrap();
    has(&book.buy("fighter").unwrap(), "It costs 60,000 cR.\nBalance **10,000 cR**");
    has(&book.buy("scout").unwrap(), "out of the hangar");
    assert_eq!(&*book.launch().unwrap().0.build.name, "Scout");
}

#[test]
fn a_heavy_needs_ten_kills_in_tier_four() {
    let mut book = with_balance(75_000);
    book.settle(Slip { kills: 20, tier: 3, ..slip(&book, 0) }).unwrap();
    book.settle(Slip { kills: 9, ..slip(&book, 0) }).unwrap();
    refuses(&book, "heavy", "needs 10 kills made in a tier 4 ship, and you have 9");
    book.settle(Slip { kills: 1, ..slip(&book, 0) }).unwrap();
    has(&book.buy("heavy").unwrap(), "Balance **0 cR**, buyout 1,000,000 cR");
}

#[test]
fn a_part_replaces_one_of_its_slot_and_armour_goes_on_twice() {
    let mut book = with_balance(50_000);
    has(&book.buy("burner").unwrap(), "in place of its jump");
    refuses(&book, "laser", "takes the place of your cannon, pod or fins");
    refuses(&book, "laser for wings", "Try `laser for fins`");
    refuses(&book, "lazer", "Did you mean laser?");
    refuses(&book, "cannon", "already");
    book.buy("laser for pod").unwrap();
    book.buy("armour").unwrap();
    has(&book.buy("armor").unwrap(), "Balance **10,000 cR**");
    refuses(&book, "armour", "all the armour");
    has(&book.sheet(), "**Fighter** with Hull 19: targeter, burner, wings, cannon, laser, fins.");
}

#[test]
fn the_shop_lends_up_to_a_limit() {
    let mut book = with_balance(10_000);
    has(&book.buy("gunship").unwrap(), "**50,000 cR of that is borrowed.**");
    book.buy("scout").unwrap();
    refuses(&book, "armour", "up to a buyout of 1,100,000 cR");
}

#[test]
fn paying_off_the_buyout_retires_a_pilot_to_the_top_of_the_board() {
    let (mut book, richer) = (with_balance(1_000_500), with_balance(2_000_000));
    for sum in ["pay 0", "pay 1000001", "pay lots", "pay"] {
        refuses(&book, sum, "from 1 to 1,000,000 cR");
    }
    has(&book.buy("pay 1,000 cR").unwrap(), "buyout 999,000 cR");
    assert!(book.merit().score < richer.merit().score);
    has(&book.buy("pay all").unwrap(), "you retire free.**\nBalance **500 cR**, buyout 0 cR.");
    assert!(book.merit().score > richer.merit().score);
}

#[test]
fn a_sum_to_pay_is_never_taken_for_another() {
    let book = with_balance(200_000);
    for sum in ["pay 1.5", "pay 1000.50", "pay -500", "pay 10 20", "pay 1,5"] {
        refuses(&book, sum, "from 1 to 200,000 cR");
    }
    for sum in ["pay 15000", "Pay 15,000 cR.", "pay 15 000"] {
        has(&book.clone().buy(sum).unwrap(), "15,000 cR off the buyout");
    }
}

#[test]
fn everything_on_the_menu_can_be_bought_or_says_what_it_needs() {
    let book = with_balance(100_000);
    let wares = book.wares("");
    assert!((10..=25).contains(&wares.len()));
    for ware in wares.iter().filter(|ware| ware.item != "heavy") {
        let exact = book.wares(&ware.item).pop().unwrap_or(ware.clone());
        book.clone().buy(&exact.item).unwrap();
    }
}

#[test]
fn a_pilot_flies_their_own_ship_and_a_borrowed_one_is_not_paid_for() {
    let mut book = Logbook::begin();
    book.buy("scout").unwrap();
    let career = CareerData::of(&book);
    assert!(super::super::enlist(&scenario("heavy"), SeatId(0), &career).is_none());
    let board = super::super::enlist(&scenario("two-ships"), SeatId(0), &career)
        .unwrap()
        .set_up(&[SeatId(0)]);
    assert!(board.pilots.iter().map(|pilot| &*pilot.ship.build.name).eq(["Scout", "Fighter"]));

    let mut mission = Mission::of("solo");
    mission.board = board;
    mission.edit("anvil 1 hull 4; anvil 2 hull 1; f1 escaped; f2 escaped; f3 captured");
    let slip: Slip = super::super::pay_slip(&mission.board, SeatId(0)).unwrap().read().unwrap();
    assert_eq!((slip.earned, slip.hull_lost, slip.tier), (25_000, 6, 3));
}
