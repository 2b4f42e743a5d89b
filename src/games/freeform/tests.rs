//! Freeform's orders and secrets, played through the engine as the referee plays them.

use super::Freeform;
use crate::dice::Dice;
use crate::engine::{Cast, Draft, Erased, Position, Resolution, Seat, SeatId, View, Viewer};

const RED: SeatId = SeatId(0);
const BLUE: SeatId = SeatId(1);
const GREEN: SeatId = SeatId(2);
const GM: SeatId = SeatId(3);

struct Table {
    position: Box<dyn Position>,
    seats: Vec<Seat>,
}

impl Table {
    fn new(umpired: bool) -> Self {
        let cast = Cast { names: ["Red", "Blue", "Green"].map(String::from).into(), umpired };
        let scenario = Erased::<Freeform>::RULES.read_scenario("").unwrap().recast(&cast).unwrap();
        Self { position: scenario.start(&[], &mut Dice::loaded([])).0, seats: scenario.briefing().seats }
    }

    fn view(&self, seat: SeatId) -> Box<dyn View> {
        self.position.view(Viewer::Seat(seat))
    }

    #[track_caller]
    fn draft(&self, seat: SeatId, text: &str) -> Draft {
        self.view(seat).check(&Draft::default(), text).unwrap()
    }

    #[track_caller]
    fn send(&mut self, seat: SeatId, text: &str) -> Resolution {
        let sent = [(seat, self.draft(seat, text))];
        self.position.apply(&sent, &mut Dice::loaded([]))
    }
}

#[test]
fn a_seat_that_resigned_comes_back_to_its_counters_and_letters() {
    let mut table = Table::new(true);
    table.send(GM, "grid hex 9x9; place Spy at B2 for Green hidden; tell Green: Wait");
    let (green, status) = (table.seats[2].clone(), table.view(GREEN).status());
    assert_eq!(table.position.reinstate(&green).unwrap_err().why, "Green has not resigned.");
    table.position.resign(GREEN);
    assert_eq!(table.position.standing().awaiting.seats(), [RED, BLUE]);
    table.position.reinstate(&green).unwrap();
    assert_eq!(table.position.standing().awaiting.seats(), [RED, BLUE, GREEN]);
    assert_eq!(table.view(GREEN).status(), status);

    table.position.resign(GREEN);
    table.position.resign(BLUE);
    assert_eq!(table.position.reinstate(&green).unwrap_err().why, "The game has ended.");
}
