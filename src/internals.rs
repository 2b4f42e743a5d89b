//! The library's insides, for its own tests and benches. Nothing here is promised to last.

pub mod dice {
    pub use crate::dice::*;
}

pub mod discord {
    pub use crate::discord::internals::*;
    pub use crate::discord::*;
}

pub mod engine {
    pub use crate::engine::*;
}

pub mod games {
    pub use crate::games::*;
}

pub mod map {
    pub use crate::map::*;
}

pub mod referee {
    pub use crate::referee::internals::*;
    pub use crate::referee::*;
}

pub mod store {
    pub use crate::store::*;
}

pub mod tables {
    pub use crate::tables::*;
}

pub mod text {
    pub use crate::text::*;
}
