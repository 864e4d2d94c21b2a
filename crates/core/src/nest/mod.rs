//! Engineer nests: where the front is, each nest's verdict, and which nest an engineer gets.

mod entities;
mod explain;
mod front;
mod policy;
mod stock_rule;
mod upkeep;
mod verdict;
mod what_if;

pub(crate) use entities::Nests;
pub use entities::{Hint, HintKind, Nest, NestState};
pub use front::Front;
pub use policy::NoNest;
pub(crate) use stock_rule::StockRule;
pub use verdict::{Engineer, NestReport, Verdict};
pub(crate) use verdict::{NestContext, STOCK_NO_DISTANCE};
pub(crate) use what_if::what_if;
pub use what_if::{Mark, MarkKind};
