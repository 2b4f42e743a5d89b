//! A gateway that stalls.

use super::*;
use crate::standin::{Fault, Route};

impl Club {
    /// Its bot gives up on a gateway that has been silent for so long.
    fn launch_with_patience(&self, silence: Duration) -> Running {
        let mut api = self.api(TOKEN);
        api.timing.silence = silence;
        self.discord.set_heartbeat(Duration::from_millis(400));
        self.launch(api)
    }

    /// A game on a clock, and its first report.
    async fn timed_battle(&self) -> (Table, Message) {
        let (table, first) = self.battle().await;
        table.ann.types("/gm clock deadline:2 days").answer().await;
        (table, first)
    }
}

/// Many heartbeats, and longer than serenity waits between two logins.
const PATIENCE: Duration = Duration::from_secs(8);

#[tokio::test(flavor = "multi_thread")]
async fn a_stalled_resume_is_replaced_by_a_new_connection_and_the_clocks_run_on() {
    let mut club = Club::without_bot().await;
    club.see_online(club.launch_with_patience(PATIENCE)).await;
    let (table, first) = club.timed_battle().await;
    club.discord.stall_gateway(1);
    club.discord.close_gateway(4000);

    club.discord.online(true).await;
    assert_eq!(club.discord.logins_left(), 998);
    says(&table.ann.types("/game status").answer().await, "Due");
    club.make_overdue(table.channel).await;
    club.report(&table, first.id).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn while_every_reconnect_stalls_no_deadline_falls_and_then_the_bot_gives_up() {
    let mut club = Club::without_bot().await;
    club.see_online(club.launch_with_patience(PATIENCE)).await;
    let (table, first) = club.timed_battle().await;
    let asked = club.discord.tries(Route::GatewayAddress);
    club.discord.stall_gateway(usize::MAX);
    club.discord.close_gateway(4000);
    club.discord.tried(Route::GatewayAddress, asked + 1).await;
    club.make_overdue(table.channel).await;

    let ended = club.running.take().unwrap();
    assert!(matches!(ended.ended.await.unwrap(), Err(BotError::Stalled)));
    assert_eq!(club.reports(&table), 1);
    club.discord.stall_gateway(0);
    club.start().await;
    club.report(&table, first.id).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_bot_waits_out_a_lost_network_but_not_a_first_connection_that_stalls() {
    let club = Club::without_bot().await;
    club.discord.stall_gateway(usize::MAX);
    club.discord.inject(Route::GatewayAddress, usize::MAX, Fault::Cut);
    let running = club.launch_with_patience(Duration::from_millis(10));
    club.discord.tried(Route::GatewayAddress, 10).await;
    assert!(!running.ended.is_finished());
    club.discord.mend();
    assert!(matches!(running.ended.await.unwrap(), Err(BotError::Stalled)));
}
