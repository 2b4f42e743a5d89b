//! How a command is declared: the `command!` macro, and the types that it fills in.

use std::pin::Pin;
use std::sync::Arc;

use super::command::{CommandError, Options, Spec};
use super::context::Context;
use super::error::{Answer, Result};
use super::load::Load;
use super::message::{Button, Choice, Message, Reply};
use crate::store::Store;

/// Declares a command as a struct of its options, whose `DEFINITION` goes in `commands::BUILT_IN`.
/// `docs/architecture.md` has an example, and [`Handler`] says what each part means.
macro_rules! command {
    (
        $name:ident [$($word:literal),+] $about:literal {
            $($field:ident: $type:ty = $kind:expr, $help:expr $(, suggest: $suggest:expr)?;)*
        }
        scope: $scope:ident, access: $access:expr, private: $private:expr,
        loads: $data:ty, run: $mode:ident($($run:expr),+),
        $(form: $opens:expr, submit: $submit:expr,)?
        $(refused: $refused:expr,)?
        $(in_place: $in_place:expr,)?
    ) => {
        #[doc = $about]
        #[derive(Clone)]
        pub struct $name { $(pub $field: $type),* }

        #[allow(unused_imports, unused_variables, reason = "some commands have no options")]
        const _: () = {
            use $crate::referee::command::*;
            use $crate::referee::context::Context;
            use $crate::referee::definition::*;
            use $crate::referee::error::Result;
            use $crate::referee::message::Message;

            static SPEC: Spec = Spec {
                path: &[$($word),+],
                description: $about,
                options: &[$(OptionSpec {
                    name: stringify!($field),
                    description: $help,
                    kind: $kind,
                    required: <$type as Field>::REQUIRED,
                    autocomplete: !stringify!($($suggest)?).is_empty(),
                }),*],
                scope: Scope::$scope,
            };

            impl $name {
                pub const DEFINITION: Definition = Definition {
                    spec: &SPEC,
                    bind: bind::<Self>,
                    completers: &[$($((
                        stringify!($field),
                        |store, cx, typing| complete(store, cx, typing, $suggest),
                    ),)?)*],
                };
            }

            impl Handler for $name {
                type Data = $data;
                const ACCESS: fn(&Context, &$data) -> Result<()> = $access;
                const PRIVATE: fn(&Self) -> bool = $private;
                const RUN: Run<Self> = Run::<Self>::$mode($($run),+);
                $(const FORM: Option<FormHooks<Self>> = Some(($opens, $submit));)?
                $(const REFUSED: fn(&mut Context, &Self, Message) -> Message = $refused;)?
                $(const IN_PLACE: fn(&Self) -> bool = $in_place;)?

                fn read(options: &Options) -> Result<Self, CommandError> {
                    Ok(Self { $($field: Field::read(options.values.get(stringify!($field)))?),* })
                }

                fn write(&self) -> Options {
                    let values = [$((stringify!($field), self.$field.write())),*];
                    Options::of(&SPEC, values)
                }
            }
        };
    };
}
pub(super) use command;

/// A command's options as their own type, with all that is declared about running it.
pub trait Handler: Clone + Send + Sync + 'static {
    /// What it reads from the store, beyond the channel's game.
    type Data: Load<Self>;
    /// Who may use it.
    const ACCESS: fn(&Context, &Self::Data) -> Result<()>;
    /// Whether only its user sees the reply. What the channel must know goes in a post.
    const PRIVATE: fn(&Self) -> bool;
    const RUN: Run<Self>;
    const FORM: Option<FormHooks<Self>> = None;
    /// Adds to any refusal, so that text that was typed is not lost.
    const REFUSED: fn(&mut Context, &Self, Message) -> Message = |_, _, why| why;
    /// Whether the reply takes the place of the private message whose button was pressed.
    const IN_PLACE: fn(&Self) -> bool = |_| false;

    fn read(options: &Options) -> Result<Self, CommandError>;
    fn write(&self) -> Options;

    /// A button that runs it with these options, if one can carry them.
    fn button(&self, label: &str) -> Option<Button> {
        Button::carrying(label, &self.write())
    }
}

/// Whether these options ask for a form, and the options that its text then makes.
pub type FormHooks<A> = (fn(&A) -> bool, fn(&A, &str) -> Result<A, CommandError>);

type Writer<A> = fn(&mut Context, &A, <A as Handler>::Data) -> Answer;

/// A command's handler. Only one that waits for the channel's lock is given the means to write.
pub enum Run<A: Handler> {
    Reads(fn(&Context, &A, A::Data) -> Answer),
    Writes(Writer<A>),
    /// It would mean something else in a later phase, so is refused if the game has moved on.
    WritesInPhase(Writer<A>),
    /// It changes the game, and so waits for the lock, only if the first function says so.
    WritesIf(fn(&Context, &A) -> bool, Writer<A>),
}

pub fn anyone<D>(_: &Context, _: &D) -> Result<()> {
    Ok(())
}

/// Whoever has a seat in the game in play.
pub fn players<D>(cx: &Context, _: &D) -> Result<()> {
    cx.seated().map(drop)
}

/// The game's GM, the GM's deputy, and those who manage its channel.
pub fn the_gm<D>(cx: &Context, data: &D) -> Result<()> {
    if cx.game()?.is_run_by(&cx.caller.user) { Ok(()) } else { the_gm_alone(cx, data) }
}

/// As [`the_gm`], without the deputy.
pub fn the_gm_alone<D>(cx: &Context, _: &D) -> Result<()> {
    cx.only_for("the GM", &cx.game()?.gm)
}

pub fn always<A>(_: &A) -> bool {
    true
}

/// A command with its types erased, as the table of commands holds it.
pub struct Definition {
    pub spec: &'static Spec,
    pub bind: fn(&Options) -> Result<Arc<dyn Bound>, CommandError>,
    /// By option.
    pub completers: &'static [(&'static str, Completer)],
}

/// Work that has its data, and needs no more I/O.
pub type Job<T> = Box<dyn FnOnce(&mut Context) -> Result<T> + Send>;
type Loading<'a, T> = Pin<Box<dyn Future<Output = Result<Job<T>>> + Send + 'a>>;
type Completer = for<'a> fn(&'a Store, &'a Context, Typing) -> Loading<'a, Vec<Choice>>;

/// A [`Handler`] with its type erased.
pub trait Bound: Send + Sync {
    fn is_private(&self) -> bool;
    fn is_in_place(&self) -> bool;
    fn opens_form(&self) -> bool;
    fn submitted(&self, text: &str) -> Option<Result<Options, CommandError>>;
    fn only_reads(&self) -> bool;
    /// Without a context, whether it needs the lock whatever the game is like.
    fn needs_lock(&self, cx: Option<&Context>) -> bool;
    fn is_for_one_phase(&self) -> bool;
    fn load<'a>(self: Arc<Self>, store: &'a Store, cx: &'a Context) -> Loading<'a, Reply>;
    fn refused(&self, cx: &mut Context, why: Message) -> Message;
}

pub fn bind<A: Handler>(options: &Options) -> Result<Arc<dyn Bound>, CommandError> {
    Ok(Arc::new(A::read(options)?))
}

impl<A: Handler> Bound for A {
    fn is_private(&self) -> bool {
        A::PRIVATE(self)
    }

    fn is_in_place(&self) -> bool {
        A::IN_PLACE(self)
    }

    fn opens_form(&self) -> bool {
        A::FORM.is_some_and(|(opens, _)| opens(self))
    }

    fn submitted(&self, text: &str) -> Option<Result<Options, CommandError>> {
        A::FORM.map(|(_, submit)| Ok(submit(self, text)?.write()))
    }

    fn only_reads(&self) -> bool {
        matches!(A::RUN, Run::Reads(_))
    }

    fn needs_lock(&self, cx: Option<&Context>) -> bool {
        match A::RUN {
            Run::Reads(_) => false,
            // Discord cannot show a form after a defer, so opening one waits for nothing.
            Run::Writes(_) | Run::WritesInPhase(_) => !self.opens_form(),
            Run::WritesIf(changes_game, _) => cx.is_some_and(|cx| changes_game(cx, self)),
        }
    }

    fn is_for_one_phase(&self) -> bool {
        matches!(A::RUN, Run::WritesInPhase(_)) && !self.opens_form()
    }

    fn load<'a>(self: Arc<Self>, store: &'a Store, cx: &'a Context) -> Loading<'a, Reply> {
        Box::pin(async move {
            let data = A::Data::load(store, cx, &self).await?;
            Ok(Box::new(move |cx: &mut Context| {
                A::ACCESS(cx, &data)?;
                match A::RUN {
                    Run::Reads(run) => run(cx, &self, data),
                    Run::Writes(run) | Run::WritesInPhase(run) | Run::WritesIf(_, run) => {
                        run(cx, &self, data)
                    }
                }
            }) as Job<Reply>)
        })
    }

    fn refused(&self, cx: &mut Context, why: Message) -> Message {
        A::REFUSED(cx, self, why)
    }
}

/// An option that is being typed.
#[derive(Clone, Debug)]
pub struct Typing {
    pub spec: &'static Spec,
    pub option: String,
    pub typed: String,
    /// The command's other options so far, by name.
    pub others: Vec<(String, String)>,
}

impl Typing {
    pub fn other(&self, name: &str) -> Option<&str> {
        self.others.iter().find(|(given, _)| given == name).map(|(_, value)| value.trim())
    }
}

/// Loads what `suggest` asks for, and gives the job of running it.
pub fn complete<'a, D: Load<Typing>>(
    store: &'a Store,
    cx: &'a Context,
    typing: Typing,
    suggest: fn(&Context, &Typing, D) -> Result<Vec<Choice>>,
) -> Loading<'a, Vec<Choice>> {
    Box::pin(async move {
        let data = D::load(store, cx, &typing).await?;
        Ok(Box::new(move |cx: &mut Context| suggest(cx, &typing, data)) as Job<_>)
    })
}
