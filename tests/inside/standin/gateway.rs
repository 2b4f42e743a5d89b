//! The gateway: hello, heartbeats, logging in, resuming and dispatches.

use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::world::World;
use super::{APPLICATION, Shared, TOKEN, text};

pub struct Gateway {
    pub url: String,
    /// Of the day's 1000.
    pub logins_left: u32,
    pub heartbeat: Duration,
    /// How many connections to come will be left hanging.
    pub stalls: usize,
    /// Every dispatch of the session, kept to be replayed on a resume.
    session: Vec<Value>,
    line: Option<UnboundedSender<Frame>>,
}

impl Default for Gateway {
    fn default() -> Self {
        let heartbeat = Duration::from_millis(41_250);
        Self {
            url: String::new(),
            logins_left: 1000,
            heartbeat,
            stalls: 0,
            session: Vec::new(),
            line: None,
        }
    }
}

impl Gateway {
    pub fn is_online(&self) -> bool {
        self.line.as_ref().is_some_and(|line| !line.is_closed())
    }

    pub fn dispatch(&mut self, kind: &str, data: Value) {
        let event = json!({"op": 0, "s": self.session.len() + 1, "t": kind, "d": data});
        if let Some(line) = &self.line {
            send(line, &event);
        }
        self.session.push(event);
    }

    pub fn garble(&self, frame: &str) {
        self.line.iter().for_each(|line| drop(line.send(Frame::text(frame))));
    }

    pub fn close(&mut self, code: u16) {
        if let Some(line) = self.line.take() {
            close(&line, code);
        }
    }
}

pub async fn serve(State(shared): State<Shared>, upgrade: WebSocketUpgrade) -> Response {
    let stalls = shared.change(|world| {
        world.gateway.stalls.checked_sub(1).map(|left| world.gateway.stalls = left)
    });
    if stalls.is_some() {
        std::future::pending::<()>().await;
    }
    upgrade.on_upgrade(move |socket| async move {
        converse(&shared, socket).await;
        // The line is closed now, which somebody may be waiting for.
        shared.change(|_| ());
    })
}

async fn converse(shared: &Shared, mut socket: WebSocket) {
    let (line, mut outgoing) = unbounded_channel();
    let interval = shared.look().gateway.heartbeat.as_millis() as u64;
    send(&line, &json!({"op": 10, "d": {"heartbeat_interval": interval}}));
    loop {
        tokio::select! {
            Some(frame) = outgoing.recv() => drop(socket.send(frame).await),
            frame = socket.recv() => match frame {
                Some(Ok(Frame::Text(frame))) => {
                    shared.change(|world| hear(world, &line, &serde_json::from_str(&frame).unwrap_or_default()));
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return,
            },
        }
    }
}

fn hear(world: &mut World, line: &UnboundedSender<Frame>, frame: &Value) {
    let data = &frame["d"];
    let gateway = &mut world.gateway;
    match frame["op"].as_u64() {
        Some(1) => send(line, &json!({"op": 11})),
        Some(2 | 6) if text(&data["token"]).trim_start_matches("Bot ") != TOKEN => {
            close(line, 4004)
        }
        Some(2) if gateway.logins_left == 0 => {
            world
                .violations
                .push("logged in over 1000 times in a day, which resets the token".into());
            close(line, 4004);
        }
        Some(2) => {
            if data["intents"] != 0 {
                world.violations.push(format!(
                    "asked for intents {}, but interactions need none",
                    data["intents"]
                ));
            }
            gateway.logins_left -= 1;
            gateway.session.clear();
            gateway.line = Some(line.clone());
            let ready = json!({
                "v": 10, "user": bot(), "guilds": [], "session_id": "session", "resume_gateway_url": gateway.url,
                "application": {"id": APPLICATION.to_string(), "flags": 0},
            });
            gateway.dispatch("READY", ready);
        }
        Some(6) => {
            let seen = data["seq"].as_u64().unwrap_or(0) as usize;
            gateway.session.iter().skip(seen).for_each(|missed| send(line, missed));
            gateway.line = Some(line.clone());
            gateway.dispatch("RESUMED", json!({}));
        }
        Some(3) => {}
        _ => {
            world.violations.push(format!("unknown gateway opcode {}", frame["op"]));
            close(line, 4001);
        }
    }
}

pub fn bot() -> Value {
    json!({"id": APPLICATION.to_string(), "username": "Adjutant", "bot": true})
}

fn send(line: &UnboundedSender<Frame>, frame: &Value) {
    drop(line.send(Frame::text(frame.to_string())));
}

fn close(line: &UnboundedSender<Frame>, code: u16) {
    drop(line.send(Frame::Close(Some(CloseFrame { code, reason: "".into() }))));
}
