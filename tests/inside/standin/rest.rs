//! The REST side: reads a request, applies faults and rate limits, and routes it.

use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::faults::{Allowance, Buckets, Fault, Route};
use super::world::{World, snowflake};
use super::{APPLICATION, GUILD, Shared, TOKEN, decorated, items, openapi, tree};

/// One of Discord's error answers.
#[derive(Debug)]
pub struct Refusal {
    status: u16,
    code: u32,
    message: String,
}

impl Refusal {
    pub fn new(status: u16, code: u32, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into() }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = Json(json!({"code": self.code, "message": self.message}));
        (StatusCode::from_u16(self.status).unwrap(), body).into_response()
    }
}

/// A request's JSON and the files that came with it.
#[derive(Default)]
pub struct Body {
    pub json: Value,
    pub files: Vec<Upload>,
}

pub struct Upload {
    /// `files[0]`.
    pub field: String,
    pub name: String,
    pub bytes: Vec<u8>,
}

enum Call {
    GatewayAddress,
    Gateway,
    Application,
    Register,
    Guild,
    Callback { id: u64, token: String },
    FollowUp { token: String },
    EditOriginal { token: String },
    DeleteOriginal { token: String },
    Post { channel: u64 },
    OpenThread { parent: u64 },
    EditThread { thread: u64 },
    Member { thread: u64, user: u64, inside: bool },
    Download { id: u64 },
}

impl Call {
    fn read(method: &str, path: &str) -> Option<Self> {
        let ours = |id: &str| id.parse() == Ok(APPLICATION);
        let parts: Vec<&str> = path.split('/').skip(1).collect();
        let call = match parts[..] {
            ["ephemeral-attachments", _, id, _] if method == "GET" => {
                return Some(Self::Download { id: id.parse().ok()? });
            }
            ["api", "v10", ref call @ ..] => call,
            _ => return None,
        };
        Some(match (method, call) {
            ("GET", ["gateway"]) => Self::GatewayAddress,
            ("GET", ["gateway", "bot"]) => Self::Gateway,
            ("GET", ["oauth2", "applications", "@me"]) => Self::Application,
            ("GET", ["guilds", id]) if id.parse() == Ok(GUILD) => Self::Guild,
            ("PATCH", ["channels", id]) => Self::EditThread { thread: id.parse().ok()? },
            ("PUT", ["applications", app, "commands"]) if ours(app) => Self::Register,
            ("POST", ["interactions", id, token, "callback"]) => {
                Self::Callback { id: id.parse().ok()?, token: token.to_string() }
            }
            ("POST", ["webhooks", app, token]) if ours(app) => {
                Self::FollowUp { token: token.to_string() }
            }
            ("PATCH", ["webhooks", app, token, "messages", "@original"]) if ours(app) => {
                Self::EditOriginal { token: token.to_string() }
            }
            ("DELETE", ["webhooks", app, token, "messages", "@original"]) if ours(app) => {
                Self::DeleteOriginal { token: token.to_string() }
            }
            ("POST", ["channels", id, "threads"]) => Self::OpenThread { parent: id.parse().ok()? },
            ("PUT" | "DELETE", ["channels", id, "thread-members", user]) => Self::Member {
                thread: id.parse().ok()?,
                user: user.parse().ok()?,
                inside: method == "PUT",
            },
            ("POST", ["channels", id, "messages"]) => Self::Post { channel: id.parse().ok()? },
            _ => return None,
        })
    }

    fn route(&self) -> Route {
        match self {
            Self::GatewayAddress => Route::GatewayAddress,
            Self::Gateway => Route::Gateway,
            Self::Guild => Route::Guild,
            Self::Application => Route::Application,
            Self::Register => Route::Register,
            Self::Callback { .. } => Route::Callback,
            Self::FollowUp { .. } | Self::EditOriginal { .. } | Self::DeleteOriginal { .. } => {
                Route::Webhook
            }
            Self::Post { channel } => Route::Post(*channel),
            Self::OpenThread { .. } | Self::EditThread { .. } | Self::Member { .. } => {
                Route::Thread
            }
            Self::Download { .. } => Route::Download,
        }
    }

    fn needs_token(&self) -> bool {
        matches!(
            self,
            Self::Gateway | Self::Application | Self::Register | Self::Guild | Self::Post { .. }
        ) || self.route() == Route::Thread
    }

    fn bucket(&self) -> Option<String> {
        match self {
            Self::Post { channel } => Some(channel.to_string()),
            Self::FollowUp { token }
            | Self::EditOriginal { token }
            | Self::DeleteOriginal { token } => Some(token.clone()),
            _ => None,
        }
    }

    fn operation(&self) -> Option<&'static openapi::Operation> {
        match self {
            Self::Register => Some(&openapi::REGISTER),
            Self::Callback { .. } => Some(&openapi::CALLBACK),
            Self::FollowUp { .. } => Some(&openapi::FOLLOW_UP),
            Self::EditOriginal { .. } => Some(&openapi::EDIT_ORIGINAL),
            Self::OpenThread { .. } => Some(&openapi::OPEN_THREAD),
            Self::EditThread { .. } => Some(&openapi::EDIT_THREAD),
            Self::Post { .. } => Some(&openapi::POST),
            _ => None,
        }
    }
}

pub async fn serve(State(shared): State<Shared>, request: Request) -> Response {
    let line = format!("{} {}", request.method(), request.uri().path());
    let call = Call::read(request.method().as_str(), request.uri().path());
    let authorised = request
        .headers()
        .get("authorization")
        .is_some_and(|given| *given == format!("Bot {TOKEN}"));
    let Some(call) = call else {
        return shared
            .change(|world| world.violation(404, 0, format!("no such route: {line}")))
            .into_response();
    };
    // A bot that is stopped in mid-request leaves half a body, which is no fault of its own.
    let Some(body) = read(request).await else {
        return Refusal::new(400, 50109, "The request body contains invalid JSON.").into_response();
    };
    let (fault, mended) = shared.change(|world| {
        world.requests.push(call.route());
        (world.faults.take(call.route()), world.faults.mended)
    });
    match fault {
        Some(Fault::Refuse(status, code)) => {
            return Refusal::new(status, code, "Injected fault").into_response();
        }
        Some(Fault::BadField) => return bad_field(),
        Some(Fault::Limit(wait)) => return too_many(wait),
        // Unwinding ends this connection's task, and so the connection, without a panic's noise.
        Some(Fault::Cut) => std::panic::resume_unwind(Box::new(())),
        Some(Fault::Hold) => {
            shared.until("a mend", |world| (world.faults.mended > mended).then_some(())).await
        }
        Some(Fault::LoseAnswer) | None => {}
    }
    if call.needs_token() && !authorised {
        return Refusal::new(401, 0, "401: Unauthorized").into_response();
    }
    let allowance = call.bucket().map(|bucket| shared.change(|world| world.buckets.draw(&bucket)));
    if let Some(Allowance { remaining: None, reset_after }) = allowance {
        return too_many(reset_after);
    }
    let off_spec =
        call.operation().map(|operation| operation.faults(&body.json)).unwrap_or_default();
    let lost = fault == Some(Fault::LoseAnswer);
    let answer = shared.change(|world| {
        let answer = perform(world, &call, &body, lost);
        // The stand-in's own checks say more plainly what is wrong, so they speak first.
        if answer.is_ok() {
            world.require(off_spec)?;
        }
        answer
    });
    if lost {
        return (StatusCode::GATEWAY_TIMEOUT, "upstream request timeout").into_response();
    }
    (allowance.map(|allowance| headers(&allowance)).unwrap_or_default(), answer).into_response()
}

fn perform(
    world: &mut World,
    call: &Call,
    body: &Body,
    answer_lost: bool,
) -> Result<Response, Refusal> {
    let nothing = |()| StatusCode::NO_CONTENT.into_response();
    let json = match call {
        Call::GatewayAddress => json!({"url": world.gateway.url}),
        Call::Gateway => json!({
            "url": world.gateway.url,
            "shards": 1,
            "session_start_limit":
                {"total": 1000, "remaining": world.gateway.logins_left, "reset_after": 7_200_000, "max_concurrency": 1},
        }),
        Call::Application => json!({
            "id": APPLICATION.to_string(), "name": "Adjutant", "description": "", "verify_key": "",
            "redirect_uris": [null], "owner": decorated(json!({"id": "1", "username": "host"})),
            "team": {"id": "2", "name": "Club", "icon": null, "owner_user_id": "1", "members": [
                {"team_id": "2", "membership_state": 2, "role": "admin", "user": {"id": "1", "username": "host"}},
            ]},
            "bot_public": true, "bot_require_code_grant": false,
            "interactions_endpoint_url": world.portal.endpoint_url,
            "integration_types_config": if world.portal.servers_only { json!({"0": {}}) } else { json!({"0": {}, "1": {}}) },
        }),
        Call::Register => register(world, &body.json)?,
        Call::Guild if world.bot_absent => return Err(Refusal::new(404, 10004, "Unknown Guild")),
        Call::Guild => json!({"id": GUILD.to_string()}),
        Call::EditThread { thread } => world.edit_thread(*thread, &body.json)?,
        Call::Callback { id, token } => {
            return world.callback(*id, token, body, answer_lost).map(nothing);
        }
        Call::FollowUp { token } => world.follow_up(token, body)?,
        Call::EditOriginal { token } => world.edit_original(token, body)?,
        Call::DeleteOriginal { token } => return world.delete_original(token).map(nothing),
        Call::Post { channel } => world.post(*channel, body)?,
        Call::OpenThread { parent } => world.open_thread(*parent, &body.json)?,
        Call::Member { thread, user, inside } => {
            return world.set_member(*thread, *user, *inside).map(nothing);
        }
        Call::Download { id } => {
            return world
                .uploads
                .get(id)
                .cloned()
                .map(IntoResponse::into_response)
                .ok_or(Refusal::new(404, 0, "Gone"));
        }
    };
    Ok(Json(json).into_response())
}

fn register(world: &mut World, commands: &Value) -> Result<Value, Refusal> {
    world.require(tree::faults(commands))?;
    let for_users = items(commands)
        .iter()
        .any(|command| items(&command["integration_types"]).contains(&1.into()));
    if for_users && world.portal.servers_only {
        return Err(world.violation(400, 50035, "the application does not support user installs"));
    }
    world.commands = items(commands).to_vec();
    for command in &mut world.commands {
        command["id"] = snowflake().to_string().into();
        command["version"] = snowflake().to_string().into();
        command["application_id"] = APPLICATION.to_string().into();
        command["type"] = 1.into();
    }
    Ok(world.commands.clone().into())
}

async fn read(request: Request) -> Option<Body> {
    let kind = request
        .headers()
        .get("content-type")
        .and_then(|kind| kind.to_str().ok())
        .unwrap_or_default();
    let mut body = Body::default();
    if kind.starts_with("multipart/form-data") {
        let mut parts = Multipart::from_request(request, &()).await.ok()?;
        while let Some(part) = parts.next_field().await.ok()? {
            let (field, name) =
                (part.name()?.to_owned(), part.file_name().unwrap_or_default().to_owned());
            let bytes = part.bytes().await.ok()?.to_vec();
            if field == "payload_json" {
                body.json = serde_json::from_slice(&bytes).unwrap_or_default();
            } else {
                body.files.push(Upload { field, name, bytes });
            }
        }
    } else {
        body.json = serde_json::from_slice(&Bytes::from_request(request, &()).await.ok()?)
            .unwrap_or_default();
    }
    Some(body)
}

fn bad_field() -> Response {
    let fault = json!({"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Must be between 1 and 100 in length."}]});
    let body = json!({"code": 50035, "message": "Invalid Form Body", "errors": {"3": {"description": fault}}});
    (StatusCode::BAD_REQUEST, Json(body)).into_response()
}

fn too_many(wait: Duration) -> Response {
    let mut headers = headers(&Allowance { remaining: None, reset_after: wait });
    headers.insert("retry-after", headers["x-ratelimit-reset-after"].clone());
    let body = json!({"message": "You are being rate limited.", "retry_after": wait.as_secs_f64(), "global": false});
    (StatusCode::TOO_MANY_REQUESTS, headers, Json(body)).into_response()
}

fn headers(allowance: &Allowance) -> HeaderMap {
    let mut headers = HeaderMap::new();
    headers.insert("x-ratelimit-limit", Buckets::LIMIT.into());
    headers.insert("x-ratelimit-remaining", allowance.remaining.unwrap_or(0).into());
    headers.insert(
        "x-ratelimit-reset-after",
        format!("{:.3}", allowance.reset_after.as_secs_f64()).parse().unwrap(),
    );
    headers
}
